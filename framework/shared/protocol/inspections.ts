import type { Query, QueryStep } from '../query.ts'
/** What the reader, a script that is injected on first use, finds out about one document. */
import type { Point, TreeNode } from '../tree/node.ts'

/** An element as its document knows it. Node turns the key into a short ref, and the query into a spec's text. */
export interface Spot {
  key: string
  query: Query
}

/** An element as a caller gets it. */
export interface Located {
  /** For `page.locator('aria-ref=e5')`, or a command. */
  ref: string
  /** What a spec would write: `page.getByRole('button', { name: 'Order' })`. */
  locator: string
}

export interface Control {
  role: string
  name: string
  /** Of an `<input>`. */
  type?: string
  href?: string
  /** Masked if the field is secret. */
  value?: string
  checked?: boolean
  disabled?: boolean
}

export interface Field extends Control {
  /** Its `name` attribute. */
  field?: string
  placeholder?: string
  required?: boolean
  /** The labels of a `<select>`'s options. */
  options?: string[]
  /** Why the page has marked it as invalid. */
  error?: string
}

export interface Captcha {
  /** `reCAPTCHA`, `hCaptcha`, `Cloudflare Turnstile`, … */
  name: string
  solved: boolean
}

export interface Overlay {
  kind: 'consent' | 'dialog' | 'banner'
  name: string
}

export interface Survey<At> {
  url: string
  title: string
  /** `lang`, `canonical`, and the descriptive `<meta>` tags. */
  meta: Record<string, string>
  headings: { level: number; text: string }[]
  navigation: { text: string; href: string; section: string }[]
  /** What can be acted on. */
  elements: (Control & At)[]
  /** How many further elements were left out, for the limit or for lack of time. */
  omitted: number
  /** Fields outside any `<form>` are in a last one, which has no `method`. */
  forms: { name: string; action?: string; method?: string; fields: (Field & At)[]; submit?: Control & At }[]
  landmarks: ({ role: string; name: string } & At)[]
  overlays: (Overlay & At)[]
  captchas: Captcha[]
  frames: ({ name: string; src: string } & At)[]
}

export interface Table {
  name: string
  headers: string[]
  /** A cell that spans several rows or columns is in each of them. */
  rows: string[][]
}

export interface Notice {
  role: string
  text: string
}

export type Block =
  | { is: 'heading'; level: number; text: string }
  | { is: 'text'; text: string }
  | { is: 'table'; table: Table }
  | { is: 'frame'; key: string }

export type Outcome = 'declined' | 'closed' | 'accepted'

/** One overlay, and the next thing to do about it. */
export interface OverlayPlan extends Overlay {
  key: string
  /** To be clicked in this order. */
  clicks: { key: string; name: string }[]
  /** Absent if the clicks only lead on, as to the settings. */
  outcome?: Outcome
  /** An iframe that holds its content. */
  frame?: string
  /** Whether it is only an overlay if that frame asks for consent. */
  doubtful?: boolean
}

export interface Identity extends Spot {
  role: string
  name: string
  /** How a person would give it text. */
  takes: 'text' | 'option' | 'tick' | 'nothing'
  secret: boolean
  /** It holds no text. */
  empty: boolean
  checked?: boolean
  inForm: boolean
  /** The key of its form's submit button. */
  submit?: string
}

export const DIRECTIONS = ['up', 'down', 'left', 'right', 'top', 'bottom'] as const
export type Direction = (typeof DIRECTIONS)[number]

export interface ShownText {
  /** The kind of element, a bar, and the text. It is the same in another run. */
  id: string
  key: string
  /** It is all of its element's text. */
  whole: boolean
  /** `frame` is what surrounds a site's pages. */
  kind?: 'notice' | 'frame' | 'heading' | 'control'
}

export interface FieldState {
  name: string
  type?: string
  values: string[]
}

/** An element, and how a person would tell it from others. */
export interface Labelled {
  key: string
  label: string
}

/** Each inspection's argument and result. */
export interface Inspections {
  tree: [{ boxes?: boolean }, TreeNode]
  read: [object, { url: string; title: string; blocks: Block[]; notifications: Notice[] }]
  /** After `budget` milliseconds it lists no further element. */
  recon: [{ limit: number; budget: number; testIdAttribute: string }, Survey<Spot>]
  /** With `whole`, the document is the inside of an overlay. The keys in `tried` are not clicked again. */
  overlays: [{ whole: boolean; accept: boolean; tried: string[] }, OverlayPlan[]]
  identify: [{ testIdAttribute: string }, Identity]
  /** The keys of the document's iframes. */
  frames: [object, { url: string; title: string; frames: string[] }]
  /** The short texts that show, and the fields by their keys. */
  shown: [object, { texts: ShownText[]; fields: Record<string, FieldState> }]
  /** How an assertion finds a text that shows. With `byText`, the query says the text itself. */
  result: [
    { key: string; text: string; whole: boolean; testIdAttribute: string },
    { query: Query; byText: boolean } | null,
  ]
  /** What each query finds, if that is one element. */
  findEach: [{ queries: Query[] }, ({ key: string; visible: boolean } | null)[]]
  /** Outlines what `query` finds, in the place of the earlier marks. `matches` are the first few. */
  mark: [{ query?: Query; scroll?: boolean }, { count: number; matches: Labelled[] }]
  /** While it is `on`, a person's click chooses an element. `frames` are the keys of the document's iframes. */
  pick: [{ on: boolean; testIdAttribute: string }, { key?: string; cancelled?: boolean; frames: string[] }]
  /** What `query` may have meant, given that it goes wrong at its step `at`. */
  nearMisses: [{ query: Query; at: number }, Labelled[]]
  /** Steps that find the element with `key`, and no other, between `before` and `after`. If `nested`, they may hold locators. */
  respell: [
    { key: string; before: Query; old: QueryStep; after: Query; nested: boolean; testIdAttribute: string },
    Query | null,
  ]
  html: [object, string]
  storage: [object, Record<'localStorage' | 'sessionStorage', Record<string, string>>]
  /** With no names, the properties that most often explain how an element looks. */
  style: [{ names: string[] }, Record<string, string>]
  /** Scrolls what holds the element, or for a page its main area. `scroller` is absent if that is the window. */
  scroll: [
    { direction: Direction; amount?: number; testIdAttribute: string },
    Point & { atEnd: boolean; scroller?: Query },
  ]
}

export type InspectionName = keyof Inspections

export interface Inspected<N extends InspectionName = InspectionName> {
  found: Inspections[N][1]
  /** What the document's secret fields hold, for the redactor. */
  secrets: string[]
}
