/** Records what a person does in a stopped test's pages, and works out the change that puts it into the spec. */
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { redactor } from '../../../core/secrets/redactor.ts'
import { STATE } from '../../../fixtures/page/context.ts'
import type { Page } from '../../../fixtures/page/page.ts'
import { beginRecording } from '../../../recorder/recording-session.ts'
import { redactEvent } from '../../../recorder/redact-event.ts'
import { filesFolderOf } from '../../../recorder/spec-file.ts'
import { specFrom } from '../../../recorder/spec-source.ts'
import { RidealongError, toWireError } from '../../../shared/errors.ts'
import type { HostCalls } from '../channel.ts'
import { namesInScope, type Insertion } from '../source/insertion.ts'
import type { FileEdit } from '../source/locator-edit.ts'
import { insertSteps } from '../source/recorded-steps.ts'
import { raise } from './open-pages.ts'

export interface Addition extends FileEdit {
  steps: number
  assertions: number
  notes: string[]
  /** Writes the files that the steps upload. */
  apply(): void
}

function endpointOf({ method, url }: { method: string; url: string }): string {
  return `${method} ${url.split(/[?#]/, 1)[0]}`
}

/** The page that the spec calls `page`: its fixture, or else the one that it is working in. */
export function pageAt(place: Insertion, fixture: Page | undefined, current: Page | undefined): Page {
  const page = fixture ?? (namesInScope(place.file.syntax, place.block.start!).has('page') ? current : undefined)
  if (page && !page.isClosed() && page.url() !== 'about:blank') return page
  throw new RidealongError(
    'InvalidArgument',
    page ? 'there is nothing to record in: the page is blank or closed at this place' : 'this test has no `page` here',
    'Record after a line that has opened the page, such as page.goto().',
  )
}

/** It ends with Stop on the page, or with `signal`. `onBegun` is called once the pages are being recorded. */
export async function recordAt(
  place: Insertion,
  page: Page,
  signal: AbortSignal,
  onBegun: () => void,
): Promise<Addition> {
  const { file } = place
  file.assertWritable()
  const pages = page.context()[STATE]
  const { requests } = pages.network.log
  const earlier = new Set(requests)
  const session = await beginRecording(pages, { root: pages.scope.root, copy: false, start: { page } })
  await raise(page)
  onBegun()
  if (!signal.aborted) await Promise.race([session.monitor.finished(), once(signal, 'abort')])
  await session.stop()

  const folder = filesFolderOf(file.path)
  const events = session.monitor.recording.events.map(redactEvent)
  const spec = await specFrom(events, { baseURL: pages.options.baseURL, filesFolder: basename(folder) })
  // One step is the arrival at the page, which is left out.
  const steps = spec.steps - 1
  if (steps === 0 && spec.assertions === 0)
    throw new RidealongError('InvalidRecording', 'nothing was recorded, so the spec is as it was')

  // An assertion on a call that the test has made before would pass whatever the new step did.
  const known = new Set([...earlier].filter(({ isCall, method }) => isCall || method !== 'GET').map(endpointOf))
  const repeats = requests.some((request) => !earlier.has(request) && known.has(endpointOf(request)))
  const opening = repeats && spec.source.includes('expect(net)') ? 'net.clear()' : ''
  return {
    file,
    edits: await insertSteps(place, spec.source, opening),
    steps,
    assertions: spec.assertions,
    notes: [...spec.warnings, ...[...spec.secrets.values()].map((name) => `The test now needs the variable ${name}.`)],
    apply() {
      for (const { name, content } of spec.files) {
        mkdirSync(dirname(join(folder, name)), { recursive: true })
        writeFileSync(join(folder, name), content)
      }
    },
  }
}

/** Records, and writes the steps without asking, as `record` does. */
export async function appendAt(
  place: Insertion,
  pageOf: () => Page,
  signal: AbortSignal,
  say: (text: string) => void,
): Promise<Parameters<HostCalls['appended']>[0]> {
  let recorded = ''
  try {
    const page = pageOf()
    const begun = `Recording ${redactor.text(page.url())}\nUse the page. Then press Stop on it, or Ctrl-C here.`
    const addition = await recordAt(place, page, signal, () => say(begun))
    const { file, edits, steps, assertions, notes } = addition
    const { line, diff } = file.preview(edits)
    recorded = `\n  This is what was recorded:\n${diff.replace(/^/gm, '    ')}`
    await file.write(edits)
    addition.apply()
    return { line, steps, assertions, diff: redactor.text(diff), notes }
  } catch (error) {
    const { code, message } = toWireError(error)
    return { error: { code, message: redactor.text(message + recorded) } }
  }
}
