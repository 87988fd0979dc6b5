import { cases as sendBeacon } from './beacon.ts'
import { cases as BroadcastChannel } from './broadcast-channel.ts'
import { cases as EventSource } from './event-source.ts'
import { cases as fetch } from './fetch.ts'
import { outcome } from './probes.ts'
import { cases as WebSocket } from './web-socket.ts'
import { answerCases, cases as XMLHttpRequest } from './xhr.ts'

const SUITES = { fetch, XMLHttpRequest, EventSource, WebSocket, sendBeacon, BroadcastChannel, answers: answerCases }

export async function runSuite(name: keyof typeof SUITES): Promise<Record<string, unknown>> {
  const seen: Record<string, unknown> = {}
  for (const [title, run] of Object.entries(SUITES[name])) {
    const stuck = new Promise((resolve) => setTimeout(resolve, 20_000, 'it hung'))
    seen[title] = await Promise.race([outcome(run), stuck])
  }
  return seen
}
