/** The `signal` option, which every step that has a `timeout` takes. */
import { messageOf, RidealongError } from '../../shared/errors.ts'

interface Running {
  fail(error: Error): void
  signal?: AbortSignal
  release?(): void
}

type Titled = { title: string }

const steps = new WeakMap<Titled, Running>()

/** Runs the step's body, and rejects as soon as a signal that the body has passed to `obeySignal` is aborted. */
export function abortable<T>(step: Titled, body: () => T | Promise<T>): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    steps.set(step, { fail: reject })
    Promise.resolve(body()).then(resolve, reject)
  }).finally(() => steps.get(step)?.release?.())
}

export function obeySignal(step: Titled | undefined, signal: AbortSignal): void {
  if (!(signal instanceof AbortSignal)) throw new RidealongError('InvalidArgument', '`signal` takes an AbortSignal')
  const running = step && steps.get(step)
  const error = (): Error =>
    Object.assign(
      new RidealongError('Aborted', `${step?.title ?? 'the step'} was aborted: ${messageOf(signal.reason)}`),
      { cause: signal.reason as unknown },
    )
  if (signal.aborted) throw error()
  if (!running || running.signal) return
  const abort = (): void => running.fail(error())
  signal.addEventListener('abort', abort)
  Object.assign(running, { signal, release: () => signal.removeEventListener('abort', abort) })
}

export function signalOf(step: Titled | undefined): AbortSignal | undefined {
  return step && steps.get(step)?.signal
}

/** For work that is no step. */
export function unlessAborted<T>(title: string, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  const step = { title }
  return abortable(step, () => {
    if (signal) obeySignal(step, signal)
    return work()
  })
}
