import { Chain } from '../locators/chain.ts'
import { checkedNumber, checkedText, clicks } from '../page/input/gestures.ts'
import type { ClickOptions, DragOptions, HoverOptions } from '../page/input/options.ts'
import { Player } from '../page/input/player.ts'
import { drag, pointAt, type Aimable } from '../page/input/pointing.ts'
import type { Locator } from '../page/locator.ts'
import type { TimeoutOptions } from '../page/page-options.ts'
import { TARGET } from '../page/target.ts'
import { formatDuration, RidealongError } from '../protocol/errors.ts'
import type { QueryStep } from '../protocol/query.ts'
import { colourStep, idStep, type SceneObject } from '../protocol/scene.ts'
import type { ScreenshotOptions } from '../screenshot/options.ts'
import { PICTURED } from '../screenshot/pictured.ts'
import { REGIONS, type Region } from '../screenshot/take.ts'
import { ASSERTABLE } from '../steps/assertable.ts'
import type { Box, Point } from '../tree/node.ts'
import { renderTree } from '../tree/render.ts'
import type { SceneTarget } from './target.ts'

/** A canvas library sees a drag only as a series of moves. */
const DRAG_STEPS = 4

/** Drags from the target by a distance. */
export function dragBy(target: SceneTarget, x: number, y: number, options: DragOptions): Promise<void> {
  const { devices } = Player.of(target.tab)
  checkedNumber('x', x)
  checkedNumber('y', y)
  const aim = (): Promise<Point> => Promise.resolve({ x: devices.position.x + x, y: devices.position.y + y })
  return drag(target.aimable(), { tab: target.tab, description: 'there', aim }, { steps: DRAG_STEPS, ...options })
}

/** A way to find objects of a scene, which is followed anew at each use. */
export class SceneLocator extends Chain<SceneLocator> {
  readonly #target: SceneTarget

  /** @internal */
  constructor(target: SceneTarget) {
    super(target.query)
    this.#target = target
  }

  /** @internal */
  get [ASSERTABLE](): SceneTarget {
    return this.#target
  }

  /** @internal */
  get [PICTURED](): SceneTarget {
    return this.#target
  }

  /** @internal */
  [REGIONS](): Promise<Region[]> {
    return this.#target.regions()
  }

  protected extend(...steps: QueryStep[]): SceneLocator {
    return new SceneLocator(this.#target.extend(...steps))
  }

  getById(id: string): SceneLocator {
    return this.extend(idStep(checkedText('getById', id)))
  }

  getByColor(color: string): SceneLocator {
    return this.extend(colourStep(checkedText('getByColor', color)))
  }

  click(options: ClickOptions = {}): Promise<void> {
    return this.#click('click', options)
  }

  dblclick(options: Omit<ClickOptions, 'clickCount'> = {}): Promise<void> {
    return this.#click('double-click', { ...options, clickCount: 2 })
  }

  hover(options: HoverOptions = {}): Promise<void> {
    return this.#target.step('hover over', () => pointAt(this.#target.aimable(), 'hover over', undefined, options))
  }

  /** To another object, to an element of the page, or to a point of the viewport. */
  dragTo(destination: SceneLocator | Locator | Point, options: DragOptions = {}): Promise<void> {
    return this.#target.step('drag', () => {
      const to =
        destination instanceof SceneLocator
          ? destination.#target.aimable()
          : TARGET in Object(destination)
            ? (destination as Locator)[TARGET]
            : this.#fixed(destination as Point)
      return drag(this.#target.aimable(), to, { steps: DRAG_STEPS, ...options })
    })
  }

  dragBy(x: number, y: number, options: DragOptions = {}): Promise<void> {
    return this.#target.step('drag', () => dragBy(this.#target, x, y, options))
  }

  /** Waits for the one match, and gives what is known of it. */
  object(options?: TimeoutOptions): Promise<SceneObject> {
    return this.#target.read('read', 'object', options)
  }

  /** All matches, as they are now. */
  objects(): Promise<SceneObject[]> {
    return this.#target.read('read', 'objects')
  }

  async count(): Promise<number> {
    return (await this.objects()).length
  }

  async all(): Promise<SceneLocator[]> {
    return (await this.objects()).map((_, index) => this.nth(index))
  }

  async allTextContents(): Promise<string[]> {
    return (await this.objects()).map(({ text }) => text)
  }

  async textContent(options?: TimeoutOptions): Promise<string> {
    return (await this.object(options)).text
  }

  async boundingBox(options?: TimeoutOptions): Promise<Box> {
    return (await this.object(options)).box
  }

  /** Answers at once. To wait, use `expect(locator).toBeVisible()`. */
  async isVisible(): Promise<boolean> {
    return (await this.count()) > 0
  }

  async isHidden(): Promise<boolean> {
    return !(await this.isVisible())
  }

  /** The tree, as the YAML that `toMatchTree` takes. */
  async tree(options?: TimeoutOptions): Promise<string> {
    return renderTree(await this.#target.read('read the tree of', 'tree', options))
  }

  waitFor({ state = 'visible', ...options }: TimeoutOptions & { state?: 'visible' | 'hidden' } = {}): Promise<void> {
    const target = this.#target
    return target.step('wait for', async () => {
      const timeout = target.tab.timeoutOf(options)
      const { met, note } = await target.check(
        { is: 'state', state: 'visible' },
        { negate: /hidden|detached/.test(state), timeout },
      )
      if (met) return
      throw new RidealongError(
        'Timeout',
        `${target.description} was not ${state} within ${formatDuration(timeout)}`,
        note,
      )
    })
  }

  screenshot(options?: ScreenshotOptions): Promise<Buffer> {
    return this.#target.screenshot(options)
  }

  override toString(): string {
    return this.#target.description
  }

  #click(verb: string, options: ClickOptions): Promise<void> {
    const target = this.#target
    return target.step(verb, () => pointAt(target.aimable(), verb, (devices) => clicks(devices, options), options))
  }

  #fixed(destination: Point | undefined): Aimable {
    const point = { x: checkedNumber('x', destination?.x ?? NaN), y: checkedNumber('y', destination?.y ?? NaN) }
    return { tab: this.#target.tab, description: `${point.x}, ${point.y}`, aim: () => Promise.resolve(point) }
  }
}
