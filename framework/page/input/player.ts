import { setTimeout as sleep } from 'node:timers/promises'
import type { Acted } from '../../protocol/commands/frame.ts'
import type { DeviceEvent } from '../../protocol/device-events.ts'
import { RidealongError } from '../../protocol/errors.ts'
import type { InputMode, TimeoutOptions } from '../page-options.ts'
import type { Tab } from '../tab.ts'
import { Devices } from './devices.ts'
import type { Gesture } from './gestures.ts'
import type { InputOptions } from './options.ts'
import { ROUTES } from './routes.ts'

/** A step's time is for one command, so a long text goes in parts. */
const EVENTS_A_COMMAND = 64

type Options = InputOptions & TimeoutOptions
type Part = { mode: InputMode; events: DeviceEvent[] } | { ms: number }

const players = new WeakMap<Tab, Player>()

/** Real copy, cut and paste would use the user's clipboard. */
function usesClipboard(event: DeviceEvent): boolean {
  return event.type === 'keydown' && /^(?:Copy|Cut|Paste)/.test(event.command ?? '')
}

function partsOf(gesture: Gesture, wanted: InputMode): Part[] {
  const parts: Part[] = []
  for (const item of gesture) {
    const last = parts.at(-1)
    const mode = item.type !== 'pause' && usesClipboard(item) ? 'synthetic' : wanted
    if (item.type === 'pause') parts.push(item)
    else if (last && 'mode' in last && last.mode === mode && last.events.length < EVENTS_A_COMMAND)
      last.events.push(item)
    else parts.push({ mode, events: [item] })
  }
  return parts
}

/** One page's mouse and keyboard, and the playing of their events by whichever route is asked for. */
export class Player {
  readonly devices = new Devices(process.platform === 'darwin')

  static of(tab: Tab): Player {
    const player = players.get(tab) ?? new Player(tab)
    players.set(tab, player)
    return player
  }

  private constructor(private readonly tab: Tab) {}

  modeOf({ input = this.tab.options.input }: InputOptions): InputMode {
    if (Object.hasOwn(ROUTES, input)) return input
    throw new RidealongError(
      'InvalidArgument',
      `input is 'synthetic', 'debugger' or 'os', not ${JSON.stringify(input)}`,
    )
  }

  /** The events of a gesture that can go along with its action, in the same round trip. */
  inOneTrip(gesture: Gesture, options: InputOptions): DeviceEvent[] | undefined {
    const mode = this.modeOf(options)
    const [first = { mode, events: [] }, ...more] = partsOf(gesture, mode)
    return mode === 'synthetic' && more.length === 0 && 'events' in first ? first.events : undefined
  }

  async prepare(title: string, options: Options): Promise<void> {
    await ROUTES[this.modeOf(options)].prepare?.(this.tab, { title, timeout: this.tab.timeoutOf(options) })
  }

  async play(title: string, gesture: Gesture, options: Options): Promise<Acted> {
    const { tab } = this
    const acted: Acted = {}
    for (const part of partsOf(gesture, this.modeOf(options))) {
      tab.scope.signal.throwIfAborted()
      if ('ms' in part) await sleep(part.ms)
      else {
        const { secret } = await ROUTES[part.mode].play(tab, part.events, { title, timeout: tab.timeoutOf(options) })
        acted.secret ||= secret
      }
    }
    return acted
  }
}
