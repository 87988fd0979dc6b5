import type { Acted } from '../../../framework/protocol/commands/frame.ts'
import { throughNavigation } from '../content-commands.ts'
import { DocumentPort } from '../document-port.ts'
import { readyPort } from '../documents.ts'
import { Stop } from '../frame-routing.ts'
import type { OwnedTab } from '../owned-tab.ts'

/** The documents that the input may reach. One that is not ready yet has nothing to guard or to tell. */
function stopsOf(tab: OwnedTab, top: Stop): Stop[] {
  const ports = [...tab.frames.values()].map((frame) => (frame.error ? undefined : readyPort(tab, frame)))
  return ports.flatMap((port) => (port instanceof DocumentPort ? [new Stop(port, top.target, top.deadline)] : []))
}

/** Tells the tab's documents that real input is coming, has it sent, and waits for any navigation that it starts. */
export async function guarded(
  tab: OwnedTab,
  top: Stop,
  kind: { isPointer: boolean; fromSystem?: boolean },
  send: () => Promise<void>,
): Promise<Acted & { dragging: boolean }> {
  const stops = stopsOf(tab, top)
  await Promise.allSettled(stops.map((stop) => stop.call('input.expectReal', kind)))
  const sent = send()
  const outcomes = stops.map((stop) =>
    throughNavigation(tab, stop, async () => {
      await Promise.allSettled([sent])
      // A document that has gone meanwhile has navigated.
      return stop.call('input.afterReal', {}).catch(() => ({ navigating: true, dragging: false, secret: false }))
    }),
  )
  const [, ...done] = await Promise.all([sent, ...outcomes])
  return { secret: done.some(({ secret }) => secret), dragging: done.some(({ dragging }) => dragging) }
}
