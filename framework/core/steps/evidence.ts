import type { TreeNode } from '../../shared/tree/node.ts'

/** Something that can show what it looked like when a test failed: a page, an app. It is asked before any clean-up. */
export interface EvidenceSource {
  /** A page's URL, an app's name. */
  readonly label: string
  tree(timeout: number): Promise<TreeNode>
  /** A PNG, with secret fields masked. */
  picture(timeout: number): Promise<Uint8Array>
}

/** The PNGs of a screenshot that did not match. Without a baseline there is only `actual`. */
export interface Comparison {
  name: string
  actual: Uint8Array
  expected?: Uint8Array
  diff?: Uint8Array
}
