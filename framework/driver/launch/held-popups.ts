import type { DevToolsPipe } from './devtools-pipe.ts'

interface Attached {
  sessionId: string
  waitingForDebugger: boolean
  targetInfo: { targetId: string; openerId?: string }
}

/** Has Chrome hold each window that a page opens, before its first request, until `setUp` is done. No extension can. */
export async function holdPopups(
  pipe: DevToolsPipe,
  setUp: (target: string, opener: string) => Promise<unknown>,
): Promise<void> {
  async function handle({
    sessionId,
    waitingForDebugger,
    targetInfo: { targetId, openerId },
  }: Attached): Promise<void> {
    // Each of these fails if the window has closed meanwhile.
    if (waitingForDebugger && openerId) await Promise.allSettled([setUp(targetId, openerId)])
    const resume = waitingForDebugger && pipe.send('Runtime.runIfWaitingForDebugger', {}, sessionId)
    await Promise.allSettled([resume, pipe.send('Target.detachFromTarget', { sessionId })])
  }
  pipe.onAutoAttach = (attached) => void handle(attached as Attached)
  const filter = [{ type: 'page' }]
  await pipe.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter })
}
