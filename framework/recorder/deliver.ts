/** From a recording to a spec that has been checked. */
import { copyFileSync, existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { RidealongOptions } from '../core/options/options.ts'
import type { BrowserMode } from '../driver/launch/mode.ts'
import { writeHar } from '../features/traffic/har/write.ts'
import { archivePathOf, readArchive, writeArchive } from '../features/traffic/replay/archive-file.ts'
import { archiveFromHar, entriesOfHar } from '../features/traffic/replay/archive.ts'
import type { TestSession } from '../fixtures/page/browser.ts'
import { RidealongError } from '../shared/errors.ts'
import type { RecordedEvent } from '../shared/protocol/recording.ts'
import { check, type Verification } from './check.ts'
import { copyOf, replayOptions } from './copy-replay.ts'
import { experiment, type Outcome } from './experiment/experiment.ts'
import { ARCHIVE_FILE, lookAtEarlierCopy, TRAFFIC_FILE } from './site-copy.ts'
import { filesFolderOf, writeSpec, type SpecTarget } from './spec-file.ts'
import { stepsOf, type Spec } from './spec-source.ts'
import type { Merged } from './steps/merge.ts'

const STAND_IN = 'Stand-in-4242'

export interface SpecRequest extends SpecTarget {
  title?: string
  offline?: boolean
  replay?: 'api' | 'all'
  /** By default against the copy, if there is one. */
  verify?: 'copy' | 'live' | 'off'
  /** The recording's folder, which may hold a copy of the site. */
  folder?: string
  project: { root: string; options: RidealongOptions; mode: BrowserMode }
  /** Starts a session in a launched browser, for the experiments. */
  launch(options: RidealongOptions): TestSession
  /** What was typed into each secret field, by its label, if that is still known. */
  secrets?: Map<string, string>
  /** Called at each stage of the check. By the first, the spec is on disk. */
  onProgress(text: string): void
}

export interface Delivery {
  out: string
  title: string
  steps: number
  assertions: number
  /** The environment variables that the spec needs. */
  variables: string[]
  warnings: string[]
  /** The folder that holds the offline copy, or the archive. */
  copy?: string
  /** What the last look has found in the copy and in the recording, line by line. */
  notes?: { copy?: string[]; recording?: string[] }
  verification?: Verification
}

export const AGAINST = { copy: 'a copy of the site', live: 'the real site' }

export function assertOneCopy({ offline, replay }: Pick<SpecRequest, 'offline' | 'replay'>): void {
  if (offline && replay) throw new RidealongError('Usage', '--offline and --replay cannot be combined', 'Use --replay.')
}

function secretOf({ secrets }: SpecRequest, spec: Spec, label: string): string | undefined {
  return secrets?.get(label) || process.env[spec.secrets.get(label) ?? '']
}

async function tryOut(
  merged: Merged,
  events: RecordedEvent[],
  archive: string,
  spec: Spec,
  order: SpecRequest,
): Promise<Outcome> {
  const { options } = order.project
  const session = order.launch({ ...replayOptions(options), headless: options.headless ?? true })
  try {
    const copy = copyOf(readArchive(archive), session, spec.source, (label) => secretOf(order, spec, label) ?? STAND_IN)
    return await experiment(merged, events, copy, (text) => order.onProgress(`  ${text}`))
  } finally {
    await session.scope.end()
  }
}

export async function deliver(events: RecordedEvent[], order: SpecRequest): Promise<Delivery> {
  const { out, force, title, offline, replay, folder, project } = order
  assertOneCopy(order)
  // A recording of an earlier release has the HAR alone.
  const [har, archive] = [TRAFFIC_FILE, ARCHIVE_FILE].map((name) =>
    folder !== undefined && existsSync(join(folder, name)) ? join(folder, name) : undefined,
  )
  const against = order.verify ?? (har ? 'copy' : 'off')
  if (!har && (offline || replay || against === 'copy')) {
    throw new RidealongError(
      'InvalidArgument',
      `this recording has no copy of the site, which ${offline ? '--offline' : replay ? '--replay' : '--verify copy'} needs`,
      'A copy is made while recording: pass --replay to `record`, or --offline to `monitor start`.',
    )
  }
  const merged = stepsOf(events)
  const [origin] = merged.steps.flatMap(({ action }) =>
    action.do === 'goto' && URL.canParse(action.url) ? new URL(action.url).origin : [],
  )
  const { baseURL: own, site, timeout } = project.options
  const isOwn = own !== undefined && new URL(own).origin === origin
  // A replay puts the project's site in the place of the recorded one.
  const baseURL = replay && !isOwn ? origin : own
  const setsBaseURL = replay && own === undefined && site === undefined
  const write = (isFinal: boolean, replaces = true): Promise<Spec> => {
    const copied = offline && (isFinal || against !== 'live') ? TRAFFIC_FILE : undefined
    return writeSpec(
      events,
      { out, force: replaces, title, baseURL, setsBaseURL, offline: copied, replay, timeout },
      merged,
    )
  }

  // Written at once, so that no work is lost if the check is interrupted.
  let spec = await write(false, force === true)
  const copy = offline ? filesFolderOf(out) : replay && archivePathOf(out, [spec.title])
  const earlier = copy && archive === undefined ? lookAtEarlierCopy(har!, spec.source) : undefined
  if (earlier && offline) await writeHar(join(copy!, TRAFFIC_FILE), earlier.har)
  else if (earlier) await writeArchive(copy!, { ...archiveFromHar(har!), entries: entriesOfHar(earlier.har) })
  else if (offline) {
    mkdirSync(copy!, { recursive: true })
    copyFileSync(har!, join(copy!, TRAFFIC_FILE))
  } else if (copy) await writeArchive(copy, readArchive(archive!))

  let verification: Verification | undefined
  if (against !== 'off') {
    order.onProgress(`Checking the spec against ${AGAINST[against]}…`)
    const outcome = archive === undefined ? undefined : await tryOut(merged, events, archive, spec, order)
    spec = await write(false)
    const env = [...spec.secrets].flatMap(([label, variable]) => {
      const value = secretOf(order, spec, label) ?? (against === 'copy' ? STAND_IN : '')
      return value ? [[variable, value] as const] : []
    })
    const source = against === 'live' ? undefined : offline ? {} : { archive: archive ?? copy, har }
    const options = { ...project.options, baseURL: source && !isOwn ? origin : baseURL }
    if (outcome) order.onProgress('  Running the spec…')
    const trial = { ...project, options, spec: out, copy: source, env: Object.fromEntries(env) }
    verification = await check(trial, outcome, () => write(false))
    spec = await write(true)
  }

  const { steps, assertions, warnings } = spec
  const variables = offline || replay ? [] : [...spec.secrets.values()]
  return {
    out,
    title: spec.title,
    steps,
    assertions,
    variables,
    warnings,
    copy,
    notes: { copy: earlier?.notes },
    verification,
  }
}
