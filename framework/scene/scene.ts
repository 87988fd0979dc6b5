import { Finder } from '../locators/finder.ts'
import { PAGES, type BrowserContext } from '../page/context.ts'
import { checkedNumber, checkedText } from '../page/input/gestures.ts'
import type { DragOptions, HoverOptions } from '../page/input/options.ts'
import { pointAt } from '../page/input/pointing.ts'
import type { FrameLocator, Locator } from '../page/locator.ts'
import type { TimeoutOptions } from '../page/page-options.ts'
import type { Page } from '../page/page.ts'
import { TARGET, type Target } from '../page/target.ts'
import { RidealongError } from '../protocol/errors.ts'
import type { QueryStep } from '../protocol/query.ts'
import { pointStep, SELECTED_STEP, type DrawOperation, type SceneCanvas, type SceneObject } from '../protocol/scene.ts'
import type { ScreenshotOptions } from '../screenshot/options.ts'
import { PICTURED } from '../screenshot/pictured.ts'
import { ASSERTABLE } from '../steps/assertable.ts'
import type { Box } from '../tree/node.ts'
import { didYouMean } from '../tree/similarity.ts'
import { Cells, Editing, Slides } from './editing.ts'
import { editorOf } from './editor.ts'
import { readPixels, type Pixels } from './pixels.ts'
import { defineSceneProfile, GENERIC_PROFILES, rulesOf, type SceneProfile } from './profile.ts'
import { BUILT_IN_PROFILES } from './profiles/index.ts'
import { dragBy, SceneLocator } from './scene-locator.ts'
import { SceneTarget } from './target.ts'

/** What Chrome reports for one notch of a mouse wheel. */
const NOTCH = 120

/** What a page's canvases and drawings show, as objects that can be found, acted on and asserted. */
export class Scene extends Finder<SceneLocator> {
  readonly slides: Slides
  readonly cells: Cells
  readonly #target: SceneTarget
  readonly #root: SceneLocator
  readonly #editing: Editing

  /** @internal */
  constructor(page: Page, holder: Target, profiles: readonly SceneProfile[], forced?: string) {
    super()
    this.#target = new SceneTarget(holder, { objects: [], profiles: profiles.map(rulesOf), forced })
    this.#root = new SceneLocator(this.#target)
    this.#editing = new Editing(page, this.#target, profiles)
    this.slides = new Slides(this.#editing)
    this.cells = new Cells(this.#editing)
  }

  /** @internal */
  get [ASSERTABLE](): SceneTarget {
    return this.#target
  }

  /** @internal */
  get [PICTURED](): SceneTarget {
    return this.#target
  }

  protected extend(...steps: QueryStep[]): SceneLocator {
    return new SceneLocator(this.#target.extend(...steps))
  }

  /** The scene in one element, such as a canvas, in one iframe, or in another page such as a popup. */
  within(holder: Locator | FrameLocator | Page): Scene {
    const target = (holder as Partial<Locator> | undefined)?.[TARGET]
    const pages = this.#editing.page.context().pages()
    const page = pages.find((open) => open[TARGET].tab === target?.tab)
    if (target && page) return new Scene(page, target, this.#editing.profiles, this.#target.ask.forced)
    throw new RidealongError(
      'InvalidArgument',
      "within() takes a locator, a frame locator or an open page of the test's context",
    )
  }

  /** The scene as one profile reads it, whatever the page looks like. */
  use(profile: string | SceneProfile): Scene {
    const { page, profiles } = this.#editing
    const { holder } = this.#target
    if (typeof profile !== 'string')
      return new Scene(page, holder, [defineSceneProfile(profile), ...profiles], profile.name)
    const names = [...profiles.map(({ name }) => name), ...GENERIC_PROFILES]
    if (names.includes(profile)) return new Scene(page, holder, profiles, profile)
    const known = `The profiles are ${names.join(', ')}.`
    throw new RidealongError(
      'InvalidArgument',
      `there is no scene profile "${profile}"`,
      didYouMean(profile, names),
      known,
    )
  }

  /** The name of the profile that fits the page now, or `none`. */
  profile(): Promise<string> {
    return this.#target.read('find the profile of', 'profile')
  }

  /** An element of an SVG or an editor, or a canvas. What is drawn on a canvas has no id. */
  getById(id: string): SceneLocator {
    return this.#root.getById(id)
  }

  /** What is filled or stroked with a CSS colour. */
  getByColor(color: string): SceneLocator {
    return this.#root.getByColor(color)
  }

  /** The front object at a point of the viewport. Its actions go to that very point. */
  at(x: number, y: number): SceneLocator {
    return this.extend(pointStep(checkedNumber('x', x), checkedNumber('y', y)))
  }

  /** The objects that an editor shows as selected. */
  selected(): SceneLocator {
    return this.extend(SELECTED_STEP)
  }

  /** All that shows now, from the back to the front. */
  objects(): Promise<SceneObject[]> {
    return this.#root.objects()
  }

  /** The tree, as the YAML that `toMatchTree` takes. */
  tree(options?: TimeoutOptions): Promise<string> {
    return this.#root.tree(options)
  }

  /** An editor's document, or else all text that shows, a line for each object. */
  text(options?: TimeoutOptions): Promise<string> {
    return this.#target.step('read the text of', async () => {
      const profile = await this.#editing.current(options)
      if (profile?.text) return profile.text(editorOf(this.#editing.page, profile, options))
      await this.tree(options)
      return this.#root.textContent(options)
    })
  }

  html(options?: TimeoutOptions): Promise<string> {
    return this.#editing.with('html', 'read the HTML of', options, (html, editor) => html(editor))
  }

  /** Writes at an editor's caret, or into its current cell. */
  insert(text: string, options?: TimeoutOptions): Promise<void> {
    return this.#editing.with('insert', 'insert text into', options, (insert, editor) =>
      insert(editor, checkedText('insert', text)),
    )
  }

  /** An editor's zoom, where 1 is 100%. */
  zoom(options?: TimeoutOptions): Promise<number> {
    return this.#target.read('read the zoom of', 'zoom', options)
  }

  /** Turns the wheel over the middle of the scene, or over `position`. Positive notches zoom in. */
  zoomBy(notches: number, options: HoverOptions = {}): Promise<void> {
    return this.#target.step('zoom', () => {
      const total = Math.abs(checkedNumber('notches', notches))
      const turns = Array.from(
        { length: Math.ceil(total) },
        (_, done) => -Math.sign(notches) * NOTCH * Math.min(total - done, 1),
      )
      return pointAt(this.#target.aimable(), 'zoom', (devices) => turns.map((turn) => devices.wheel(0, turn)), options)
    })
  }

  /** Drags from the middle of the scene, or from `sourcePosition`, by a distance. */
  pan(x: number, y: number, options: DragOptions = {}): Promise<void> {
    return this.#target.step('pan', () => dragBy(this.#target, x, y, options))
  }

  /** The colour that shows at a point of the viewport, as `#rrggbb`. It works for any kind of canvas. */
  async pixel(x: number, y: number, options?: TimeoutOptions): Promise<string> {
    const box = { x: Math.floor(checkedNumber('x', x)), y: Math.floor(checkedNumber('y', y)), width: 1, height: 1 }
    return (await this.pixels(box, options)).at(0, 0)
  }

  /** The pixels that show in a box of the viewport, or by default those of the whole scene. */
  pixels(box?: Box, options?: TimeoutOptions): Promise<Pixels> {
    const whole = box ? this.#editing.page : this
    return this.#target.step('read the pixels of', async () =>
      readPixels(await whole.screenshot({ clip: box, scale: 'css', timeout: options?.timeout })),
    )
  }

  screenshot(options?: ScreenshotOptions): Promise<Buffer> {
    return this.#target.screenshot(options)
  }

  /** The canvases that show, readable or not. */
  canvases(): Promise<SceneCanvas[]> {
    return this.#target.read('list the canvases of', 'canvases')
  }

  /** The latest 5000 calls on each canvas, oldest first. */
  drawLog(): Promise<DrawOperation[]> {
    return this.#target.read('read the draw log of', 'drawLog')
  }
}

/** Has all pages of the context observe drawing from now on. */
export async function observeDrawing(context: BrowserContext): Promise<void> {
  if (!context[PAGES].settings.scene) await context[PAGES].configure({ scene: true })
}

/** What was drawn before this, or before `observeDrawing`, cannot be read. */
export async function sceneOf(page: Page, profiles: readonly SceneProfile[] = []): Promise<Scene> {
  if (!Array.isArray(profiles)) throw new RidealongError('InvalidOption', '`sceneProfiles` takes a list of profiles')
  const all = [...profiles.map(defineSceneProfile), ...BUILT_IN_PROFILES]
  await observeDrawing(page.context())
  return new Scene(page, page[TARGET], all)
}
