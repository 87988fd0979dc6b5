import type { TimeoutOptions } from '../page/page-options.ts'
import type { Scope } from '../steps/scope.ts'
import { Bridge } from './bridge.ts'
import { runCommand, type Command } from './system-commands.ts'
import type { Method, Params, Result } from './wire.ts'

const A_DAY = 86_400_000

/** One scope's line to its own bridge, which starts at the first call and closes with the scope. */
export class Link {
  #bridge: Promise<Bridge> | undefined

  constructor(
    readonly scope: Scope,
    private readonly allow: string[],
    private readonly executable: () => Promise<string>,
  ) {}

  bridge(): Promise<Bridge> {
    this.scope.signal.throwIfAborted()
    if (!this.#bridge) {
      const starting = this.executable().then((path) => Bridge.start(path, this.allow))
      this.#bridge = starting
      // A bridge that never started has nothing to close, and the step that wanted it has the error.
      this.scope.defer(async () => (await starting.catch(() => undefined))?.close())
    }
    return this.#bridge
  }

  timeout(options?: TimeoutOptions): number {
    return Math.min(this.scope.timeoutOf(options), A_DAY)
  }

  /** One of macOS's own commands as one step of the test. */
  command(title: string, command: () => Command, options?: TimeoutOptions): Promise<string> {
    return this.scope.step(title, () => runCommand(command(), title, this.timeout(options), this.scope.signal))
  }

  /** One call as one step of the test. */
  step<M extends Method>(
    title: string,
    method: M,
    params: Params<M>,
    options: TimeoutOptions & { pid?: number } = {},
  ): Promise<Result<M>> {
    return this.scope.step(title, async () => {
      const timeout = this.timeout(options)
      return (await this.bridge()).call(method, params, { title, timeout, pid: options.pid })
    })
  }
}

/** The same line, for the calls about one app. */
export class AppLink {
  constructor(
    readonly link: Link,
    readonly id: string,
    readonly pid: number,
    /** The default for this app's keys. */
    readonly requireFrontmost: boolean,
  ) {}

  get scope(): Scope {
    return this.link.scope
  }

  step<M extends Method>(title: string, method: M, params: Params<M>, options?: TimeoutOptions): Promise<Result<M>> {
    return this.link.step(title, method, params, { timeout: options?.timeout, pid: this.pid })
  }
}
