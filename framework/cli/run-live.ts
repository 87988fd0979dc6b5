import type { Call, Shown } from '../live/messages.ts'
import type { LiveSession } from '../live/session.ts'
import { fromWireError, RidealongError } from '../protocol/errors.ts'
import type { LiveCommand, Output } from './command.ts'
import { show, shownError } from './output.ts'
import { COMMANDS } from './table/index.ts'

/** Runs commands in a live session, one at a time and in the order in which they came. */
export class LiveRunner {
  #queue: Promise<unknown> = Promise.resolve()

  constructor(private readonly session: LiveSession) {}

  async run(call: Call, onPart: (part: Shown) => void, signal: AbortSignal): Promise<Shown> {
    const { session } = this
    const { cwd, reveal = false } = call
    try {
      const command = COMMANDS.find((entry): entry is LiveCommand => entry.name === call.command && 'live' in entry)
      if (!command) throw new RidealongError('VersionMismatch', 'the live session is too old', 'Run `ridealong stop`.')
      session.assertStartedWith(call.start ?? {})
      const emit = (output: Output): void => onPart(show(output, reveal))
      const perform = async (): Promise<Output> =>
        (await command.live())(call.input, { session, cwd, reveal, signal, emit })
      return show(await (command.streams ? perform() : this.#inTurn(perform, call.timeout, signal)), reveal)
    } catch (error) {
      throw fromWireError(shownError(error))
    }
  }

  #inTurn(perform: () => Promise<Output>, timeout: number | undefined, signal: AbortSignal): Promise<Output> {
    const { scope } = this.session.ride
    const turn = this.#queue.then(async () => {
      // Whoever has given up waiting does not expect a click later.
      signal.throwIfAborted()
      const usual = scope.timeout
      scope.timeout = timeout ?? usual
      try {
        return await perform()
      } finally {
        scope.timeout = usual
      }
    })
    this.#queue = Promise.allSettled([turn])
    return turn
  }
}
