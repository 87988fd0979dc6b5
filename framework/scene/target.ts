import type { Aimable } from '../page/input/pointing.ts'
import type { TimeoutOptions } from '../page/page-options.ts'
import type { Tab } from '../page/tab.ts'
import { Target } from '../page/target.ts'
import type { Place, SceneAsk, SceneReadings } from '../protocol/commands/scene.ts'
import type { CheckOptions, Condition, Verdict } from '../protocol/conditions.ts'
import { describeQuery, type Query, type QueryStep } from '../protocol/query.ts'
import { checkPictureOptions, SCREENSHOT_RULES, type ScreenshotOptions } from '../screenshot/options.ts'
import type { Pictured } from '../screenshot/pictured.ts'
import { comparablePicture, takePicture, type Region } from '../screenshot/take.ts'
import type { Assertable } from '../steps/assertable.ts'
import type { Scope } from '../steps/scope.ts'
import { intersect, moved } from '../tree/box.ts'
import type { Point, TreeNode } from '../tree/node.ts'

/** A query in a scene: what a scene's locator, or with an empty query the scene, sends its commands to. */
export class SceneTarget implements Assertable, Pictured {
  constructor(
    /** The page, or the element that the scene is limited to. */
    readonly holder: Target,
    readonly ask: SceneAsk,
  ) {}

  get tab(): Tab {
    return this.holder.tab
  }

  get scope(): Scope {
    return this.holder.scope
  }

  get query(): Query {
    return this.ask.objects
  }

  get description(): string {
    const root = this.holder.query.length > 0 ? `scene.within(${this.holder.description})` : 'scene'
    return describeQuery(this.query, root)
  }

  extend(...steps: QueryStep[]): SceneTarget {
    return new SceneTarget(this.holder, { ...this.ask, objects: [...this.query, ...steps] })
  }

  step<T>(verb: string, body: () => Promise<T>): Promise<T> {
    return this.scope.step(`${verb} ${this.description}`, body)
  }

  read<R extends keyof SceneReadings>(verb: string, reading: R, options?: TimeoutOptions): Promise<SceneReadings[R]> {
    const answer = (): Promise<unknown> =>
      this.tab.inFrame('scene.read', this.#where(verb, options), { ask: this.ask, reading })
    return this.step(verb, answer) as Promise<SceneReadings[R]>
  }

  check(condition: Condition, { negate, timeout }: CheckOptions): Promise<Verdict> {
    return this.tab.inFrame('scene.check', this.#where('check', { timeout }), { ask: this.ask, condition, negate })
  }

  steadyTree(timeout: number): Promise<TreeNode> {
    return this.read('read the tree of', 'steadyTree', { timeout })
  }

  /** For one action. It aims only once, since hovering often changes what a locator finds, such as a bar's colour. */
  aimable(): Aimable {
    const { tab, description, ask } = this
    let point: Promise<Point> | undefined
    return {
      tab,
      description,
      aim: (verb, aim, options) => (point ??= tab.inFrame('scene.aim', this.#where(verb, options), { ask, aim })),
    }
  }

  async regions(): Promise<Region[]> {
    return (await this.read('find', 'places')).map((place) => this.#regionOf(place))
  }

  async picture(options: Parameters<Pictured['picture']>[0]): ReturnType<Pictured['picture']> {
    const { target, clip } = await this.#subject(options)
    return comparablePicture(target, { ...options, clip }, this.description)
  }

  screenshot(options: ScreenshotOptions = {}): Promise<Buffer> {
    return this.step('take a screenshot of', async () => {
      checkPictureOptions('screenshot()', options, SCREENSHOT_RULES)
      const { target, clip } = await this.#subject(options)
      return takePicture(target, { ...options, clip }, { description: this.description })
    })
  }

  async #subject({ clip, timeout }: ScreenshotOptions): Promise<Region> {
    const place = await this.read('take a screenshot of', 'place', { timeout })
    if (!place) return { target: this.holder, clip }
    return this.#regionOf(
      clip ? { ...place, clip: intersect(place.clip, moved(clip, place.clip.x, place.clip.y)) } : place,
    )
  }

  #regionOf({ ref, clip }: Place): Region {
    const { tab, query, frame } = this.holder
    const toFrame = query.slice(0, query.findLastIndex(({ by }) => by === 'frame') + 1)
    return { target: new Target(tab, [...toFrame, { by: 'ref', ref }], frame), clip }
  }

  #where(verb: string, options?: TimeoutOptions): Parameters<Tab['inFrame']>[1] {
    const { query, frame } = this.holder
    return { query, frame, title: `${verb} ${this.description}`, timeout: this.tab.timeoutOf(options) }
  }
}
