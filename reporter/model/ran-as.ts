import type { Attempt } from './model.ts'

export const VISITOR = 'a signed-out visitor'

/** Completes "ran as …". `undefined` if no attempt used a browser. */
export function ranAs(attempts: Pick<Attempt, 'ranAs'>[]): string | undefined {
  return [...new Set(attempts.flatMap((attempt) => attempt.ranAs ?? []))].join(' and ') || undefined
}

/** As `ranAs`, but silent about a test that began as nobody, which is what a reader assumes. */
export function ranAsSomeone(attempts: Pick<Attempt, 'ranAs'>[]): string | undefined {
  const who = ranAs(attempts)
  return who === VISITOR ? undefined : who
}
