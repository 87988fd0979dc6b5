import type { QueryStep } from '../query.ts'
import { quote, type TextPattern } from '../text-pattern.ts'
/** What a scene is made of, as it travels from the page to a spec. */
import type { Box } from '../tree/node.ts'

export const SHAPE_ROLES = ['rect', 'circle', 'ellipse', 'line', 'path'] as const
export type ShapeRole = (typeof SHAPE_ROLES)[number]

/** A text, a shape or an image that a scene shows. */
export interface SceneObject {
  /** `text`, `img`, `rect`, `circle`, `ellipse`, `line`, `path`, `canvas`, `group`, or a type that a profile gives. */
  role: string
  /** A text's words, the label on a shape, or an image's `alt` or file name. */
  name: string
  /** The text that it shows. */
  text: string
  /** In CSS pixels from the top left of the page's viewport, as `boundingBox()` and `page.mouse` have it. */
  box: Box
  /** Only elements have one: what is drawn on a canvas does not. */
  id?: string
  /** `#rrggbb`, `rgba(r, g, b, a)`, `gradient` or `pattern`. */
  fill?: string
  /** The colour of its outline, written as `fill` is. */
  stroke?: string
  /** A text's CSS font. */
  font?: string
  /** An image's URL. */
  src?: string
  /** Whether the editor shows it as selected. */
  selected?: boolean
  /** The index, in `canvases()`, of the canvas that it is drawn on. */
  canvas?: number
}

/** `blank` has no context yet. `unobserved` was drawn on before `scene` was there. */
export type CanvasKind = '2d' | 'webgl' | 'webgpu' | 'worker' | 'bitmap' | 'blank' | 'unobserved'

/** One canvas of the page. */
export interface SceneCanvas {
  /** Its position among the page's canvases, from 0. */
  index: number
  /** The element's id. */
  id?: string
  /** How it is drawn on. */
  kind: CanvasKind
  /** Where it is in the viewport. */
  box: Box
  /** Of its bitmap. */
  width: number
  /** The height of its bitmap. */
  height: number
  /** Why its objects cannot be read, or not all of them. */
  unreadable?: string
}

/** One call on a canvas. */
export interface DrawOperation {
  /** The index of the canvas in `canvases()`. */
  canvas: number
  /** The context's method, or `resize`. */
  op: string
  /** An object among them, such as an image, is given as its type's name. */
  args: unknown[]
  /** For a call that paints: the colour, and the transform at the time. */
  style?: string
  /** A text's CSS font. */
  font?: string
  /** The transform at the time, as six numbers. */
  transform?: readonly number[]
}

/** What the hooks in the page's world say of one canvas. Boxes are in the pixels of its bitmap. */
export interface CanvasReading {
  kind: CanvasKind
  /** Changes whenever something is drawn. */
  version: number
  /** Absent if the version is the one that was asked about. */
  objects?: Omit<SceneObject, 'name' | 'canvas'>[]
  problem?: string
}

/** Which elements are the objects of an editor. All strings but attribute names are CSS selectors. */
export interface ObjectRules {
  /** Matches each object. */
  selector: string
  /** Each object's role is the first whose selector fits it or something in it. Otherwise `text` or `shape`. */
  roles?: Record<string, string>
  /** By default `id`. */
  idAttribute?: string
  /** Fits an object that is selected. By default the usual attributes and class names do. */
  selected?: string
  /** Fits the candidates for a frame that the editor lays around the selection. */
  selectionFrame?: string
}

/** The part of a profile that the page needs. */
export interface ProfileRules {
  name: string
  url?: TextPattern
  detect?: string
  objects?: ObjectRules
  /** Parts of the editor that are not of the scene. */
  ignore?: string
}

/** The steps that only a scene follows. */
export function idStep(id: string): QueryStep {
  return { by: 'selector', selector: `id=${id}`, written: `getById(${quote(id)})` }
}

export function colourStep(colour: string): QueryStep {
  return { by: 'selector', selector: `color=${colour}`, written: `getByColor(${quote(colour)})` }
}

export function pointStep(x: number, y: number): QueryStep {
  return { by: 'selector', selector: `at=${x},${y}`, written: `at(${x}, ${y})` }
}

export const SELECTED_STEP: QueryStep = { by: 'selector', selector: 'selected', written: 'selected()' }
