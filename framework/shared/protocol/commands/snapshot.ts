import * as z from 'zod/mini'
import type { Size, TreeNode } from '../../tree/node.ts'
import { command } from './command.ts'

/** A stylesheet's text and the URL that it is relative to, or only the URL if the page may not read it. */
export interface SnapshotSheet {
  css?: string
  url: string
  /** The rules that it stands in, from the outside in, such as `@media print` and `@layer base`. */
  within?: string[]
  /** In the place of `within`, in the blobs of version 0.1.0. */
  media?: string
}

export interface SnapshotRoot {
  sheets: SnapshotSheet[]
  children: SnapshotNode[]
}

export interface SnapshotElement {
  tag: string
  svg?: true
  attributes: Record<string, string>
  children: SnapshotNode[]
  shadow?: SnapshotRoot
  /** Computed values that the text of the styles would not give, by pseudo-element. The element's own are under ''. */
  styles?: Record<string, string>
  /** What an image, a canvas, a video or a `<use>` shows: a data URL, or its own URL if the page may not read it. */
  image?: string
  /** A field's present value. A secret field's is never here. */
  value?: string
  checked?: boolean
  indeterminate?: true
  scroll?: [left: number, top: number]
  /** It is in the top layer. `front` is the modal dialog that is over all others. */
  top?: 'modal' | 'front' | 'popover'
  /** The command's query matches it. The text is the same in each snapshot of one element. */
  target?: string
  /** An iframe's ref, and once it has been fetched, its document. */
  frame?: { ref: string; snapshot?: PageSnapshot }
}

export type SnapshotNode = SnapshotElement | string

/** A document as it looks now, without its scripts. */
export interface PageSnapshot extends SnapshotRoot {
  /** Tells this document from the others in its tab. */
  id: string
  /** What its URLs are relative to. */
  url: string
  viewport: Size
  /** It is told that the user prefers dark colours. */
  dark?: true
  quirks?: true
}

export const snapshotCommands = {
  /** Does not wait. `loaded` lists the styles, fonts and images that the document has fetched. */
  'frame.snapshot': command<{ snapshot: PageSnapshot; loaded: string[]; userAgent: string; tree?: TreeNode }>()({
    tree: z.boolean(),
  }),
}
