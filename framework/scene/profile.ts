/** A profile tells `scene` how one editor is built. */
import * as z from 'zod/mini'
import type { Locator } from '../page/locator.ts'
import type { Page } from '../page/page.ts'
import { globToRegExp } from '../page/urls.ts'
import { RidealongError } from '../protocol/errors.ts'
import type { ObjectRules, ProfileRules } from '../protocol/scene.ts'
import { toTextPattern } from '../protocol/text-pattern.ts'

/** What a profile's functions work with. */
export interface Editor {
  page: Page
  /** What the spec has given this step, in milliseconds. */
  timeout?: number
  /** Waits for one of the profile's `parts`, and gives all its matches. If it does not come, the error names it. */
  part(name: string): Promise<Locator>
}

export interface Slide {
  id: string
  /** From 1, as the editor counts. */
  number: number
}

export interface SlideActions {
  list(editor: Editor): Promise<Slide[]>
  /** The id of the slide that is open. */
  current(editor: Editor): Promise<string | undefined>
  goTo(editor: Editor, slide: Slide): Promise<void>
  /** Of the slide that is open. */
  notes(editor: Editor): Promise<string>
  /** A PNG. */
  render(editor: Editor, slide: Slide): Promise<Buffer>
}

export interface CellActions {
  current(editor: Editor): Promise<string>
  goTo(editor: Editor, cell: string): Promise<void>
}

export interface SceneProfile {
  name: string
  /** The profile is for pages whose URL fits this glob or RegExp, */
  url?: string | RegExp
  /** or that have an element which fits this CSS selector. */
  detect?: string
  /** Which elements are the objects. Without it, they are those of the page's canvases and SVG. */
  objects?: ObjectRules
  /** A CSS selector for the editor's own toolbars and panels, whose drawings are not of the scene. */
  ignore?: string
  /** The elements that the functions below need, by name. `in` names the part that is the iframe around one. */
  parts?: Record<string, string | { in: string; selector: string }>
  text?(editor: Editor): Promise<string>
  html?(editor: Editor): Promise<string>
  insert?(editor: Editor, text: string): Promise<void>
  slides?: SlideActions
  cells?: CellActions
}

/** These need no description: they are what `scene` does when no other profile fits. */
export const GENERIC_PROFILES: readonly string[] = ['canvas', 'svg', 'dom']

const text = z.string().check(z.minLength(1))
const action = z.custom((value) => typeof value === 'function', 'expected a function')
const schema = z.strictObject({
  name: text.check(z.refine((name) => name !== 'none' && !GENERIC_PROFILES.includes(name))),
  url: z.optional(z.union([text, z.instanceof(RegExp)])),
  detect: z.optional(text),
  objects: z.optional(
    z.strictObject({
      selector: text,
      roles: z.optional(z.record(text, text)),
      idAttribute: z.optional(text),
      selected: z.optional(text),
      selectionFrame: z.optional(text),
    }),
  ),
  ignore: z.optional(text),
  parts: z.optional(z.record(text, z.union([text, z.strictObject({ in: text, selector: text })]))),
  text: z.optional(action),
  html: z.optional(action),
  insert: z.optional(action),
  slides: z.optional(z.strictObject({ list: action, current: action, goTo: action, notes: action, render: action })),
  cells: z.optional(z.strictObject({ current: action, goTo: action })),
})

/** Checks a profile of your own. Give it to `test.override({ sceneProfiles })` or to `scene.use()`. */
export function defineSceneProfile(profile: SceneProfile): SceneProfile {
  const [issue] = schema.safeParse(profile).error?.issues ?? []
  if (!issue) return profile
  const field = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])].join('.')
  const fault =
    issue.code === 'unrecognized_keys'
      ? `has no field \`${field}\``
      : field
        ? `has a wrong or missing \`${field}\``
        : 'is an object'
  throw new RidealongError('InvalidArgument', `a scene profile ${fault}`, 'docs/scene.md lists the fields.')
}

export function rulesOf({ name, url, detect, objects, ignore }: SceneProfile): ProfileRules {
  const pattern = url && toTextPattern(typeof url === 'string' ? globToRegExp(url) : url, { whole: true })
  return { name, url: pattern || undefined, detect, objects, ignore }
}
