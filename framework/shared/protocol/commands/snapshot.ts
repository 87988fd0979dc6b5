import * as z from 'zod/mini'
import type { Size, TreeNode } from '../../tree/node.ts'
import { command } from './command.ts'

/** A stylesheet's text and the URL that it is relative to, or only the URL if the page may not read it. */
export interface SnapshotSheet {
  css?: string
  url: string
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
  /** What an image or a canvas shows: a data URL, or the image's own URL if the page may not read it. */
  image?: string
  /** A field's present value. A secret field's is never here. */
  value?: string
  checked?: boolean
  scroll?: [left: number, top: number]
  /** It is in the top layer. */
  top?: 'modal' | 'popover'
  /** The command's query matches it. */
  target?: true
  /** An iframe's ref, and once it has been fetched, its document. */
  frame?: { ref: string; snapshot?: PageSnapshot }
}

export type SnapshotNode = SnapshotElement | string

/** A document as it looks now, without its scripts. */
export interface PageSnapshot extends SnapshotRoot {
  /** Tells this document from the others in its tab. */
  id: string
  viewport: Size
}

export const snapshotCommands = {
  /** Does not wait. `loaded` lists the styles, fonts and images that the document has fetched. */
  'frame.snapshot': command<{ snapshot: PageSnapshot; marked: boolean; loaded: string[]; tree?: TreeNode }>()({
    tree: z.boolean(),
  }),
}
