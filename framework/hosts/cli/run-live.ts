import { once } from 'node:events'
import { DEFAULT_TIMEOUT } from '../../core/options/page-options.ts'
import { fromWireError, RidealongError } from '../../shared/errors.ts'
import { Queue } from '../../shared/queue.ts'
import type { LiveCommand, Output } from './command-line/command.ts'
import type { Call, Shown } from './live/messages.ts'
import type { LiveSession } from './live/session.ts'
import { show, shownError } from './output.ts'
import { COMMANDS } from './table/index.ts'

function outdated(): RidealongError {
  return new RidealongError(
    'VersionMismatch',
    'the package has changed since the live session began',
    'Run `ridealong stop`.',
  )
}

/** Runs commands in a live session, one at a time and in the order in which they came. */
export class LiveRunner {
  readonly #queue = new Queue()

  constructor(private readonly session: LiveSession) {}

  async run(call: Call, onPart: (part: Shown) => void, signal: AbortSignal): Promise<Shown> {
    const { session } = this
    const { cwd, reveal = false } = call
    try {
      const command = COMMANDS.find((entry): entry is LiveCommand => entry.name === call.command && 'live' in entry)
      if (!command) throw outdated()
      session.assertStartedWith(call.start ?? {})
      const emit = (output: Output): void => onPart(show(output, reveal))
      const perform = async (): Promise<Output> =>
        (await command.live())(call.input, { session, cwd, reveal, signal, emit })
      return show(await (command.streams ? perform() : this.#inTurn(perform, call.timeout, signal)), reveal)
    } catch (error) {
      // Handlers are imported on first use, from files that an update has replaced since.
      if ((error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND') throw outdated()
      throw fromWireError(shownError(error))
    }
  }

  #inTurn(perform: () => Promise<Output>, timeout: number | undefined, signal: AbortSignal): Promise<Output> {
    const { scope } = this.session.testSession
    return new Promise((resolve, reject) => {
      const run = async (): Promise<void> => {
        // Whoever has given up waiting does not expect a click later.
        signal.throwIfAborted()
        scope.timeout = timeout ?? this.session.options.timeout ?? DEFAULT_TIMEOUT
        // A command with no time limit must not hold up the others once its caller has gone.
        await Promise.race([perform().then(resolve, reject), once(signal, 'abort')])
      }
      this.#queue.run(run).catch(reject)
    })
  }
}
