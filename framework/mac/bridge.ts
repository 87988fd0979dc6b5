import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process'
import { createInterface } from 'node:readline'
import { formatDuration, RidealongError, type ErrorCode } from '../protocol/errors.ts'
import {
  incoming,
  methods,
  PROTOCOL_VERSION,
  type Holdings,
  type Method,
  type Notice,
  type Params,
  type Result,
} from './wire.ts'

/** The bridge keeps its own deadlines. This much later, it is the bridge that has hung. */
const GRACE = 3000
/** Enough for it to ask apps to quit, force them, and put the clipboard back. */
const CLOSE_TIMEOUT = 8000

export interface CallOptions {
  /** Completes "could not …" in an error. */
  title: string
  timeout: number
  pid?: number
}

interface Pending extends CallOptions {
  method: Method
  resolve(result: unknown): void
  reject(error: Error): void
}

interface Fault {
  code: ErrorCode
  detail: string
}

/** A running bridge: JSON-RPC, one message a line, over the pipes of a child process. */
export class Bridge {
  onNotice: (notice: Notice) => void = () => undefined
  /** Settles when the process has ended, for whatever reason. */
  readonly ended: Promise<void>
  readonly #child: ChildProcessWithoutNullStreams
  readonly #pending = new Map<number, Pending>()
  #lastId = 0
  #holdings: Holdings = { launched: [] }
  #stderr = ''
  #fault: Fault | undefined
  #watchdog: NodeJS.Timeout | undefined
  #busyUntil = 0

  private constructor(private readonly executable: string) {
    // In a process group of its own, it outlives a run that is killed for just long enough to tidy up.
    this.#child = spawn(executable, { detached: true })
    this.#child.stderr.on('data', (chunk: Buffer) => (this.#stderr = (this.#stderr + chunk.toString()).slice(0, 600)))
    // A broken pipe means that the process has gone, which `close` reports with its cause.
    this.#child.stdin.on('error', () => undefined)
    this.#child.on('error', (error) =>
      this.#fail('BridgeUnavailable', `${executable} does not start: ${error.message}`),
    )
    createInterface({ input: this.#child.stdout }).on('line', (line) => this.#receive(line))
    this.ended = new Promise((resolve) => {
      this.#child.once('close', (status, signal) => {
        const how = signal ? `was killed by ${signal}` : `exited with status ${status}`
        this.#fail('BridgeCrashed', `The native bridge ${how}. The next test starts a new one.\n${this.#stderr.trim()}`)
        resolve()
      })
    })
  }

  static async start(executable: string, allow: string[], inherit?: Holdings): Promise<Bridge> {
    const bridge = new Bridge(executable)
    try {
      const hello = { version: PROTOCOL_VERSION, allow, inherit }
      await bridge.call('hello', hello, { title: 'start the native bridge', timeout: 10_000 })
      return bridge
    } catch (error) {
      bridge.#child.kill('SIGKILL')
      throw error
    }
  }

  call<M extends Method>(method: M, params: Params<M>, options: CallOptions): Promise<Result<M>> {
    const { title, timeout, pid } = options
    if (this.#fault)
      return Promise.reject(new RidealongError(this.#fault.code, `could not ${title}`, this.#fault.detail))
    const id = ++this.#lastId
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { ...options, method, resolve: resolve as Pending['resolve'], reject })
      this.#child.stdin.write(
        `${JSON.stringify({ jsonrpc: '2.0', id, method, params: { ...params, pid, timeout } })}\n`,
      )
      // A call to a hung app holds up the others, so the bridge has until the last of their deadlines.
      this.#busyUntil = Math.max(this.#pending.size > 1 ? this.#busyUntil : 0, Date.now() + timeout + GRACE)
      clearTimeout(this.#watchdog)
      this.#watchdog = setTimeout(() => this.#giveUp(), this.#busyUntil - Date.now())
    })
  }

  /** The bridge undoes what it did as its pipe closes. If it has crashed, a new one does that for it. */
  async close(): Promise<void> {
    await this.#end()
    const left = this.#holdings
    if (left.launched.length === 0 && !left.clipboard) return
    this.#holdings = { launched: [] }
    await (await Bridge.start(this.executable, [], left)).#end()
  }

  async #end(): Promise<void> {
    this.#fail('TestEnded', 'The test ended first.')
    this.#child.stdin.end()
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), CLOSE_TIMEOUT)
    await this.ended
    clearTimeout(timer)
  }

  #receive(line: string): void {
    const message = incoming.safeParse(parseJson(line)).data
    if (message && 'method' in message) {
      if (message.method === 'holding') this.#holdings = message.params
      return this.onNotice(message)
    }
    if (!message || message.id === null) return this.#abandon('BadMessage', 'The native bridge sent a malformed line.')
    const call = this.#pending.get(message.id)
    if (!call) return
    this.#pending.delete(message.id)
    if (this.#pending.size === 0) clearTimeout(this.#watchdog)

    if ('error' in message) {
      const { code, timedOut } = message.error.data
      const within = timedOut ? ` within ${formatDuration(call.timeout)}` : ''
      return call.reject(new RidealongError(code, `could not ${call.title}${within}`, message.error.message))
    }
    const result = methods[call.method].result.safeParse(message.result)
    if (result.success) return call.resolve(result.data)
    const cause = `The native bridge's answer to "${call.method}" is malformed.`
    call.reject(new RidealongError('BadMessage', `could not ${call.title}`, cause))
  }

  #giveUp(): void {
    this.#abandon('BridgeCrashed', 'The native bridge stopped answering. The next test starts a new one.')
  }

  #abandon(code: ErrorCode, detail: string): void {
    this.#fail(code, detail)
    this.#child.kill('SIGKILL')
  }

  /** Fails every call, present and future. The first cause is the one that is kept. */
  #fail(code: ErrorCode, detail: string): void {
    const fault = (this.#fault ??= { code, detail: detail.trim() })
    clearTimeout(this.#watchdog)
    for (const call of this.#pending.values()) {
      call.reject(new RidealongError(fault.code, `could not ${call.title}`, fault.detail))
    }
    this.#pending.clear()
  }
}

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line)
  } catch {
    return undefined
  }
}
