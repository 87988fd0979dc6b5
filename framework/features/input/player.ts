import { setTimeout as sleep } from 'node:timers/promises'
import type { InputMode } from '../../core/options/page-options.ts'
import type { Tab } from '../../driver/tab/tab.ts'
import { RidealongError } from '../../shared/errors.ts'
import type { ActionResult } from '../../shared/protocol/commands/frame.ts'
import type { DeviceEvent } from '../../shared/protocol/device-events.ts'
import { Queue } from '../../shared/queue.ts'
import { BACKENDS, type InputBackend } from './backends.ts'
import { Devices } from './devices.ts'
import type { Gesture } from './gestures.ts'
import type { InputOptions, StepOptions } from './options.ts'

/** A step's time is for one command, so a long text goes in parts. */
const EVENTS_A_COMMAND = 64

type Options = InputOptions & StepOptions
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

/** One page's mouse and keyboard, and the playing of their events by whichever backend is asked for. */
export class Player {
  readonly devices = new Devices(process.platform === 'darwin')
  /** For gestures that take several commands, and must not mix with those of another step. */
  readonly turns = new Queue()

  readonly #backends: Record<InputMode, InputBackend>

  static of(tab: Tab): Player {
    return players.get(tab)!
  }

  static attach(tab: Tab, os: InputBackend): void {
    players.set(tab, new Player(tab, os))
  }

  private constructor(
    private readonly tab: Tab,
    os: InputBackend,
  ) {
    this.#backends = { ...BACKENDS, os }
  }

  modeOf({ input = this.tab.options.input }: InputOptions): InputMode {
    if (Object.hasOwn(this.#backends, input)) return input
    throw new RidealongError(
      'InvalidArgument',
      `input is 'synthetic', 'debugger' or 'os', not ${JSON.stringify(input)}`,
    )
  }

  /** The events of a gesture that can go along with its action, in the same round trip. */
  inOneCommand(gesture: Gesture, options: InputOptions): DeviceEvent[] | undefined {
    const mode = this.modeOf(options)
    const [first = { mode, events: [] }, ...more] = partsOf(gesture, mode)
    return mode === 'synthetic' && more.length === 0 && 'events' in first ? first.events : undefined
  }

  async prepare(title: string, options: Options): Promise<void> {
    await this.#backends[this.modeOf(options)].prepare?.(this.tab, { title, timeout: this.tab.timeoutOf(options) })
  }

  async play(title: string, gesture: Gesture, options: Options): Promise<ActionResult> {
    const { tab } = this
    const actionResult: ActionResult = {}
    for (const part of partsOf(gesture, this.modeOf(options))) {
      tab.scope.signal.throwIfAborted()
      if ('ms' in part) await sleep(part.ms)
      else {
        const { secret } = await this.#backends[part.mode].play(tab, part.events, {
          title,
          timeout: tab.timeoutOf(options),
          noWaitAfter: options.noWaitAfter,
        })
        actionResult.secret ||= secret
      }
    }
    return actionResult
  }
}
