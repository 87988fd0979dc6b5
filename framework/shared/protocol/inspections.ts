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

/** An element that a person can act on. */
export interface Control {
  /** Its ARIA role. */
  role: string
  /** Its name, as a screen reader gets it. */
  name: string
  /** Of an `<input>`. */
  type?: string
  /** Where the link leads. */
  href?: string
  /** Masked if the field is secret. */
  value?: string
  /** Whether it is checked, if it can be. */
  checked?: boolean
  /** Whether it is disabled. */
  disabled?: boolean
}

/** A control in a form. */
export interface Field extends Control {
  /** Its `name` attribute. */
  field?: string
  /** Its placeholder text. */
  placeholder?: string
  /** Whether the form demands it. */
  required?: boolean
  /** The labels of a `<select>`'s options. */
  options?: string[]
  /** Why the page has marked it as invalid. */
  error?: string
}

/** A captcha that the page shows. */
export interface Captcha {
  /** `reCAPTCHA`, `hCaptcha`, `Cloudflare Turnstile`, … */
  name: string
  /** Whether a person has solved it. */
  solved: boolean
}

/** Something that lies over the page. */
export interface Overlay {
  /** A request for cookie consent, another dialog, or a floating banner. */
  kind: 'consent' | 'dialog' | 'banner'
  /** Its name, as a screen reader gets it. */
  name: string
}

export interface Survey<At> {
  /** The page's URL. */
  url: string
  /** The page's title. */
  title: string
  /** `lang`, `canonical`, and the descriptive `<meta>` tags. */
  meta: Record<string, string>
  /** The page's headings, in order. */
  headings: {
    /** The heading's level. */
    level: number
    /** Its text. */
    text: string
  }[]
  /** The links in navigation landmarks and in the banner. */
  navigation: {
    /** Its text. */
    text: string
    /** Where the link leads. */
    href: string
    /** The name of the landmark that holds it. */
    section: string
  }[]
  /** What can be acted on. */
  elements: (Control & At)[]
  /** How many further elements were left out, for the limit or for lack of time. */
  omitted: number
  /** Fields outside any `<form>` are in a last one, which has no `method`. */
  forms: {
    /** Its name, as a screen reader gets it. */
    name: string
    /** Where the form is sent. */
    action?: string
    /** The form's HTTP method. */
    method?: string
    /** The form's fields. */
    fields: (Field & At)[]
    /** The button that sends it. */
    submit?: Control & At
  }[]
  /** The page's regions, such as `main` and `navigation`. */
  landmarks: ({
    /** Its ARIA role. */
    role: string
    /** Its name, as a screen reader gets it. */
    name: string
  } & At)[]
  /** The dialogs and banners that lie over the page. */
  overlays: (Overlay & At)[]
  /** The captchas that the page shows. */
  captchas: Captcha[]
  /** The page's iframes. */
  frames: ({
    /** Its name, as a screen reader gets it. */
    name: string
    /** The iframe's URL. */
    src: string
  } & At)[]
}

/** A table or an ARIA grid. */
export interface Table {
  /** Its name, as a screen reader gets it. */
  name: string
  /** The texts of its column headers. */
  headers: string[]
  /** A cell that spans several rows or columns is in each of them. */
  rows: string[][]
}

/** An alert, a status or a toast. */
export interface Notice {
  /** Its ARIA role. */
  role: string
  /** Its text. */
  text: string
}

export type Block =
  | { is: 'heading'; level: number; text: string }
  | { is: 'text'; text: string }
  | { is: 'table'; table: Table }
  | { is: 'frame'; key: string }

/** How an overlay was answered. */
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
  /** `frame` is what surrounds a site's pages. A `field` has the text as its value, and an `editor` in its content. */
  kind?: 'notice' | 'frame' | 'heading' | 'control' | 'field' | 'editor'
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
  shown: [{ typed: string[] }, { texts: ShownText[]; fields: Record<string, FieldState> }]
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
