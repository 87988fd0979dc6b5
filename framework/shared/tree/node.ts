/** A rectangle. */
export interface Box {
  /** From the left. */
  x: number
  /** From the top. */
  y: number
  /** From side to side. */
  width: number
  /** From top to bottom. */
  height: number
}

/** A width and a height, in CSS pixels. */
export interface Size {
  /** From side to side. */
  width: number
  /** From top to bottom. */
  height: number
}

/** A position. */
export interface Point {
  /** From the left. */
  x: number
  /** From the top. */
  y: number
}

export interface NodeStates {
  /** The level of a heading, or of an item in a tree. */
  level?: number
  /** Whether it is checked. */
  checked?: boolean | 'mixed'
  /** Whether it is disabled. */
  disabled?: boolean
  /** Whether what it controls is open. */
  expanded?: boolean
  /** Whether the toggle button is pressed. */
  pressed?: boolean | 'mixed'
  /** Whether the tab, option or row is selected. */
  selected?: boolean
  /** Whether the page has marked its value as wrong. */
  invalid?: boolean | 'grammar' | 'spelling'
  /** It has to be filled in. */
  required?: boolean
  /** Has the keyboard focus. */
  active?: boolean
}

export const STATE_NAMES = [
  'level',
  'checked',
  'disabled',
  'expanded',
  'invalid',
  'pressed',
  'required',
  'selected',
  'active',
] as const

/**
 * One node of a page's accessibility tree, a canvas scene or a native window.
 * A string child is text, and a field's value is its only child. A root with the role `fragment` stands for its
 * children. Names and text have their white space normalised.
 */
export interface TreeNode extends NodeStates {
  role: string
  name: string
  children: (TreeNode | string)[]
  /** Further facts, written `- /url: /cart`. */
  props?: Record<string, string>
  /** Names this very node in a later command. */
  ref?: string
  box?: Box
}

/** Text in a template: matched whole, or searched with a regular expression. */
export type TemplateText = string | { regex: string }

/** What `toMatchTree` looks for. Whatever it leaves out may be anything. */
export interface TreeTemplate extends NodeStates {
  role: string
  name?: TemplateText
  props?: Record<string, TemplateText>
  children: (TreeTemplate | { text: TemplateText })[]
  /** By default the children are found in order among others. */
  mode?: 'contain' | 'equal' | 'deep-equal'
}
