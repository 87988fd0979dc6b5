/** Lets `ridealong read` and the other live commands reach the page of a test, for as long as it is stopped. */
import { TARGET } from '../../../driver/tab/target.ts'
import { STATE } from '../../../fixtures/page/context.ts'
import type { Page } from '../../../fixtures/page/page.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { publishAddress, withdrawAddress } from '../../cli/live/address.ts'
import { findSession } from '../../cli/live/client.ts'
import type { Call, Shown } from '../../cli/live/messages.ts'
import { listen } from '../../cli/live/server.ts'
import { LiveSession } from '../../cli/live/session.ts'
import { LiveRunner } from '../../cli/run-live.ts'
import { runSettings } from '../../vitest/test-session.ts'
import type { WorkerSettings } from '../channel.ts'

type Listening = Awaited<ReturnType<typeof listen>>

export class LiveCommands {
  readonly #runners = new WeakMap<object, { runner: LiveRunner; session: LiveSession }>()
  readonly #running = new Set<Promise<unknown>>()
  #listening: Promise<Listening> | undefined
  #stop: { page: Page; ending: AbortController } | undefined

  constructor(
    private readonly files: WorkerSettings['live'],
    private readonly quit: () => void,
  ) {}

  /** Gives what a command needs to reach the page: nothing, unless the project has a live session of its own. */
  async open(page: Page): Promise<string | undefined> {
    this.#stop = { page, ending: new AbortController() }
    this.#sessionFor(page).session.switchTo(page)
    const { address } = await (this.#listening ??= listen({ call: (...args) => this.#call(...args), stop: this.quit }))
    const publish = async (file: string): Promise<boolean> => {
      // This clears away what a killed session has left.
      ;(await findSession(file))?.socket.destroy()
      return publishAddress(file, address)
    }
    const [own, named] = await Promise.all([publish(this.files.own), publish(this.files.named)])
    return own ? '' : named ? ' --session debug' : undefined
  }

  async close(): Promise<void> {
    this.#stop?.ending.abort()
    this.#stop = undefined
    const { address } = (await this.#listening) ?? {}
    if (address) for (const file of Object.values(this.files)) withdrawAddress(file, address.token)
    await Promise.allSettled(this.#running)
  }

  #sessionFor(page: Page): { runner: LiveRunner; session: LiveSession } {
    const context = page.context()
    if (!this.#runners.has(context)) {
      const { root, options } = runSettings()
      const session = new LiveSession(root, options, {}, context)
      this.#runners.set(context, { session, runner: new LiveRunner(session) })
    }
    return this.#runners.get(context)!
  }

  async #call(call: Call, emit: (part: Shown) => void, signal: AbortSignal): Promise<Shown> {
    if (!this.#stop) throw new RidealongError('NoSession', 'the test is running', 'Press Pause in the panel.')
    const { page, ending } = this.#stop
    const { runner, session } = this.#sessionFor(page)
    const { scope } = page[TARGET]
    const { timeout } = scope
    const { events } = page.context()[STATE]
    // A test's own listener answers dialogs as it would. Without one, the command does, and says so.
    const stopAnswering = events.has('dialog') ? undefined : session.journal.answerDialogs(page.context())
    const running = scope
      .aside(() => runner.run(call, emit, AbortSignal.any([signal, ending.signal])))
      .finally(() => {
        this.#running.delete(running)
        scope.timeout = timeout
        stopAnswering?.()
      })
    this.#running.add(running)
    return running
  }
}
