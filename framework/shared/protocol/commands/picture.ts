import * as z from 'zod/mini'
import type { Query } from '../../query.ts'
import type { Box, Size } from '../../tree/node.ts'
import { command, pointSchema, typed } from './command.ts'

/** What is changed in every frame for the time of one picture. */
export interface Staging {
  stopAnimations: boolean
  hideCaret: boolean
  /** Greys out secret fields, and the elements that show one of `secretTexts`. */
  maskSecrets: boolean
  secretTexts?: string[]
  style?: string
}

/** What a picture is of. `element` is the query's. */
export type PictureArea = 'viewport' | 'page' | 'element'

export interface PictureRequest {
  area: PictureArea
  /** A part of the area, from its top left. */
  clip?: Box
  mode: 'pixels' | 'dom'
  staging: Staging
  /** Whether a font or an image that is still loading at the deadline is an error. Otherwise they get a moment. */
  mustBeLoaded: boolean
  masks: { query: Query; frame?: number; clip?: Box }[]
  maskColor: string
  /** Image pixels for each CSS pixel. */
  scale: number | 'device'
  maxEdge?: number
  omitBackground?: boolean
  type: 'png' | 'jpeg' | 'webp'
  quality?: number
  allowDebugger: boolean
}

export interface TakenPicture {
  /** In base64. */
  data: string
  /** The window was covered, so the debugger was borrowed. */
  borrowed: boolean
}

/** Where the subject of a picture is in a frame's viewport, and the part of that viewport in which it can show. */
export interface View {
  box: Box
  clip: Box
}

export interface Screen extends Size {
  ratio: number
  /** Whether the page gets frames. One that is covered does not. */
  painting: boolean
}

const area = z.enum(['viewport', 'page', 'element'])

export const pictureCommands = {
  'tab.screenshot': command<TakenPicture>()({
    tab: z.int(),
    frame: z.optional(z.int()),
    query: typed<Query>(),
    title: z.string(),
    timeout: z.number(),
    request: typed<PictureRequest>(),
  }),
  /** The texts and field values of all frames, so that the redactor can say which of them to keep out of a picture. */
  'tab.texts': command<string[]>()({ tab: z.int(), timeout: z.number() }),
}

/** The worker sends these while it takes a picture. */
export const pictureFrameCommands = {
  /** Without `staging`, puts back all that was changed, scroll positions included. */
  'picture.stage': command()({ staging: z.optional(typed<Staging>()) }),
  /** Keeps the browser's focus events from the page, or lets them through again. */
  'picture.hush': command()({ on: z.boolean() }),
  /** Scrolls so that the subject shows from the point `from` on, which is given as a fraction of its size. */
  'picture.reveal': command<View>()({
    area,
    clip: z.optional(typed<Box>()),
    from: pointSchema,
  }),
  /** The same for the iframe that holds the subject. `inner` is the view inside it. */
  'picture.revealFrame': command<View>()({ inner: typed<View>(), from: pointSchema }),
  'picture.loaded': command()({ strict: z.boolean() }),
  /** Waits until what the DOM holds now has been drawn, or until it is plain that nothing is being drawn. */
  'picture.painted': command<Screen>()({ frames: z.int() }),
  /** The boxes of all matches, or of the part `clip` of each. */
  'picture.boxes': command<Box[]>()({ clip: z.optional(typed<Box>()), clipped: z.boolean() }),
  'picture.texts': command<string[]>()({}),
  /** Draws the subject from the DOM. `image` is a data URL. */
  'picture.render': command<{ image: string; box: Box }>()({
    area,
    clip: z.optional(typed<Box>()),
    scale: z.optional(z.number()),
    omitBackground: z.optional(z.boolean()),
  }),
}
