/** The redacted copy of a site, as it was used, that a spec can run against. */
import { join } from 'node:path'
import type { Har } from 'har-format'
import { extensionVersion } from '../core/files/package-files.ts'
import { readUserFile } from '../core/files/user-files.ts'
import { describeLastLook, lastLook } from '../core/secrets/last-look.ts'
import type { Exchange } from '../features/traffic/capture/exchange.ts'
import type { StreamItem } from '../features/traffic/capture/stream-item.ts'
import type { TrafficLog } from '../features/traffic/capture/traffic-log.ts'
import { jsonIn, readHar } from '../features/traffic/har/read.ts'
import { toHar, writeHar } from '../features/traffic/har/write.ts'
import { fetchLateBodies } from '../features/traffic/late-bodies.ts'
import { writeArchive } from '../features/traffic/replay/archive-file.ts'
import type { ContextState } from '../fixtures/page/context-state.ts'
import { TrafficRecorder } from '../fixtures/replay/traffic-recorder.ts'
import { isAnalytics } from './steps/background.ts'
import { withState } from './storage-script.ts'

/** For `net.replayHar()`. */
export const TRAFFIC_FILE = 'site.har'
/** For the option `replay`. Its requests have their times. */
export const ARCHIVE_FILE = 'traffic.json'
export const COPY_WARNING =
  'holds what you saw on the site. Known secrets are removed, personal data is not: read it before you share it.'

const LOAD_MS = 5000

type Spans = [from: number, to: number][]

function isDuring(spans: Spans, time: number): boolean {
  return spans.some(([from, to]) => from <= time && time < to)
}

/** The HAR of `exchanges`, less what their sockets and streams carried during `pauses`. */
export function harOutside(
  pauses: Spans,
  exchanges: Exchange[],
  { events, messages }: Pick<TrafficLog, 'events' | 'messages'>,
): Har {
  const isKept = ({ time }: StreamItem): boolean => !isDuring(pauses, time)
  const har = toHar(
    exchanges,
    { events: events.filter(isKept), messages: messages.filter(isKept) },
    extensionVersion() ?? '',
  )
  // The body of a stream that has ended holds all its events once more.
  const cut = new Set(events.filter((event) => !isKept(event)).map(({ source }) => source))
  for (const [index, { response }] of har.log.entries.entries())
    if (cut.has(exchanges[index])) response.content = { size: 0, mimeType: response.content.mimeType, text: '' }
  return har
}

/** The copy in a recording of an earlier release was written with no last look. */
export function lookAtEarlierCopy(path: string, spec: string): { har: Har; notes: string[] } {
  // This refuses a damaged file, with the cause.
  readHar(path)
  const look = lastLook({ har: jsonIn(readUserFile(path), (fault) => new Error(fault)) as Har }, { keep: [spec] })
  return { har: look.written.har, notes: describeLastLook(look) }
}

export class SiteCopy {
  /** Once it is saved: what to tell the user of the random strings in it. */
  notes: string[] = []
  readonly #recorder: TrafficRecorder

  /** Make it before the first page loads. */
  constructor(private readonly pages: ContextState) {
    this.#recorder = new TrafficRecorder(pages)
  }

  /** For a page that was open already: loads it once more, in a window of ours, to see what it is made of. */
  async loadAgain(url: string): Promise<void> {
    const page = await this.pages.context.newPage()
    await page.goto(url)
    // A page that polls never goes quiet, and has loaded all the same.
    await Promise.allSettled([page.waitForLoadState('networkidle', { timeout: LOAD_MS })])
    await fetchLateBodies(this.pages.network, this.pages.network.log.requests)
    await page.close()
  }

  /** For a page that was open already, whose storage nobody has read before it loaded. */
  async noteStorage(): Promise<void> {
    for (const page of this.pages.open) await this.#recorder.noteStorage(page.url())
  }

  /** A spec enters a text at once. What the page sent between two keys may therefore never come, like a timer's call. */
  noteTyping(spans: Spans): void {
    const { requests, messages } = this.pages.network.log
    for (const call of requests) if (call.isCall && isDuring(spans, call.start)) call.timed = true
    for (const message of messages)
      if (message.direction === 'sent' && isDuring(spans, message.time)) message.timed = true
  }

  /**
   * Leaves out the calls that were made, and the messages that came or went, during `pauses`. A random string that one
   * of `keep` spells out, as a typed one, gets no stand-in.
   */
  async save(folder: string, pauses: Spans, keep: string[] = []): Promise<void> {
    const isPrivate = (it: Exchange): boolean => it.isCall && isDuring(pauses, it.start)
    const isTracking = (it: Exchange): boolean => it.type === 'beacon' && isAnalytics(new URL(it.url))
    const { archive, har, notes } = await this.#recorder.finish({
      keep,
      toHar: (exchanges, items) =>
        harOutside(
          pauses,
          exchanges.filter((it) => !isPrivate(it) && !isTracking(it)),
          items,
        ),
    })
    this.notes = notes
    await writeArchive(join(folder, ARCHIVE_FILE), archive, { keepTimes: true })

    const seen = new Set<string>()
    for (const { request, response, _resourceType: type } of har.log.entries) {
      const { content } = response
      const isPage = type === 'document' && response.status === 200 && !content.encoding
      if (!archive.storage || !isPage || !content.text || !URL.canParse(request.url)) continue
      const url = new URL(request.url)
      if (!seen.has(url.origin)) content.text = withState(content.text, url, archive.storage)
      seen.add(url.origin)
    }
    await writeHar(join(folder, TRAFFIC_FILE), har)
  }
}
