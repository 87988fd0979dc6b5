import type { Tab } from '../../driver/tab/tab.ts'
import type { Target } from '../../driver/tab/target.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { Point } from '../../shared/tree/node.ts'
import type { HoverOptions } from '../input/options.ts'
import { Player } from '../input/player.ts'

export type TapOptions = Omit<HoverOptions, 'input' | 'steps'>

/** A touch is always the debugger's, which `hasTouch` has attached already. */
async function touch(tab: Tab, title: string, options: TapOptions, aim: () => Promise<Point>): Promise<void> {
  if (!tab.options.hasTouch)
    throw new RidealongError(
      'InvalidOption',
      `could not ${title}: the page has no touchscreen`,
      'Set `hasTouch: true`.',
    )
  const player = Player.of(tab)
  const { devices } = player
  const input = { timeout: options.timeout, input: 'debugger' } as const
  await player.prepare(title, input)
  const point = await aim()
  if (options.trial) return
  const { x, y } = devices.position
  // This move is not played. It marks the place of the touch between the keys, and has their state.
  const events = devices.holding(options.modifiers ?? [], () => [devices.move(x, y)])
  for (const event of events) {
    if (event.type !== 'move') await player.play(title, [event], input)
    else await tab.send('tab.tap', { ...point, modifiers: event.modifiers, title, timeout: tab.timeoutOf(options) })
  }
}

export function tap(target: Target, options: TapOptions): Promise<void> {
  const { position, force, scroll } = options
  const aim = (): Promise<Point> => target.send('tap', 'element.aim', { aim: { position, force, scroll } }, options)
  return target.step('tap', () => touch(target.tab, `tap ${target.description}`, options, aim))
}

/** The touchscreen of a page with `hasTouch`. */
export class Touchscreen {
  readonly #tab: Tab

  /** @internal */
  constructor(tab: Tab) {
    this.#tab = tab
  }

  /** Taps a point, in CSS pixels from the top left of the viewport. Nothing is waited for or scrolled to. */
  tap(x: number, y: number): Promise<void> {
    const title = `tap at ${x}, ${y}`
    return this.#tab.scope.step(title, async () => {
      if (!Number.isFinite(x) || !Number.isFinite(y))
        throw new RidealongError('InvalidArgument', 'touchscreen.tap() takes two numbers')
      await touch(this.#tab, title, {}, () => Promise.resolve({ x, y }))
    })
  }
}
