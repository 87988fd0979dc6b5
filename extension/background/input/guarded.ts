import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import { throughNavigation } from '../commands/content-commands.ts'
import { DocumentPort } from '../documents/document-port.ts'
import { readyPort } from '../documents/documents.ts'
import { FrameHop } from '../documents/frame-routing.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

/** The documents that the input may reach. One that is not ready yet has nothing to guard or to tell. */
function hopsOf(tab: OwnedTab, top: FrameHop): FrameHop[] {
  const ports = [...tab.frames.values()].map((frame) => (frame.error ? undefined : readyPort(tab, frame)))
  return ports.flatMap((port) => (port instanceof DocumentPort ? [new FrameHop(port, top.target, top.deadline)] : []))
}

/** Tells the tab's documents that real input is coming, has it sent, and waits for any navigation that it starts. */
export async function guarded(
  tab: OwnedTab,
  top: FrameHop,
  kind: { isPointer: boolean; fromSystem?: boolean },
  send: () => Promise<void>,
): Promise<ActionResult & { dragging: boolean }> {
  const hops = hopsOf(tab, top)
  await Promise.allSettled(hops.map((hop) => hop.call('input.expectReal', kind)))
  const sent = send()
  const outcomes = hops.map((hop) =>
    throughNavigation(tab, hop, async () => {
      await Promise.allSettled([sent])
      // A document that has gone meanwhile has navigated.
      return hop.call('input.afterReal', {}).catch(() => ({ navigating: true, dragging: false, secret: false }))
    }),
  )
  const [, ...done] = await Promise.all([sent, ...outcomes])
  return { secret: done.some(({ secret }) => secret), dragging: done.some(({ dragging }) => dragging) }
}
