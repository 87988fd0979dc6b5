import { redactor } from '../../core/secrets/redactor.ts'
/** The sessions of `beforeAll` hooks and of worker fixtures. Their pages outlive a test, and take part in each. */
import type { Scope } from '../../core/steps/scope.ts'
import type { TestSession } from '../../fixtures/page/browser.ts'
import { STATE, type BrowserContext } from '../../fixtures/page/context.ts'
import type { Identity } from '../../fixtures/page/identity.ts'
import { RidealongError } from '../../shared/errors.ts'

type Opened = [BrowserContext, Identity]

const shared = new Map<TestSession, { contexts: Opened[]; until: 'file' | 'worker' }>()

export function share(session: TestSession, until: 'file' | 'worker'): TestSession {
  const contexts: Opened[] = []
  session.contextHooks.add((...opened) => void contexts.push(opened))
  shared.set(session, { contexts, until })
  session.scope.defer(() => void shared.delete(session))
  return session
}

/** Until `test` ends, the steps of the shared pages are its steps, and `watch` is told of their contexts. */
export function lendSharedSessions(test: Scope, watch: (...opened: Opened) => void): void {
  for (const [{ scope, contextHooks }, { contexts }] of shared) {
    scope.borrower = test
    for (const [context, identity] of contexts) if (!context[STATE].closing) watch(context, identity)
    contextHooks.add(watch)
    test.defer(() => {
      scope.borrower = undefined
      contextHooks.delete(watch)
    })
  }
}

export async function endSuiteSessions(): Promise<void> {
  const ending = [...shared].filter(([, { until }]) => until === 'file')
  await Promise.all(ending.map(([{ scope }]) => scope.end()))
}

/** The error for the first assertion of `own` or of a shared session that nobody has taken up. */
export function notAwaited(...own: Scope[]): Error | undefined {
  const scopes = [...own, ...[...shared.keys()].map(({ scope }) => scope)]
  const [first] = scopes.flatMap(({ unawaited }) => [...unawaited])
  for (const { unawaited } of scopes) unawaited.clear()
  if (!first) return undefined
  const remedy = 'Put `await` before it. Without that, the test goes on before the outcome is known.'
  return first.site.blame(new RidealongError('NotAwaited', redactor.text(`${first.title} was not awaited`), remedy))
}

export function assertAwaited(): void {
  const error = notAwaited()
  if (error) throw error
}
