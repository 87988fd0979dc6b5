/** From a recording to a spec that has been checked. */
import { copyFileSync, existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { RidealongOptions } from '../core/options/options.ts'
import type { BrowserMode } from '../driver/launch/mode.ts'
import { RidealongError } from '../shared/errors.ts'
import type { RecordedEvent } from '../shared/protocol/recording.ts'
import { TRAFFIC_FILE } from './site-copy.ts'
import { filesFolderOf, writeSpec, type SpecTarget } from './spec-file.ts'
import { verify, type CheckResult } from './verify.ts'

const VERIFY_MODES = ['copy', 'live', 'off'] as const

export interface SpecRequest extends SpecTarget {
  title?: string
  offline?: boolean
  /** By default against the copy, if there is one. */
  verify?: (typeof VERIFY_MODES)[number]
  /** The recording's folder, which may hold a copy of the site. */
  folder?: string
  project: { root: string; options: RidealongOptions; mode: BrowserMode }
  /** What was typed into each secret field, by its label, if that is still known. */
  secrets?: Map<string, string>
  /** Called when the spec is on disk, and is about to be run. */
  onWritten?(against: 'copy' | 'live'): void
}

export interface Delivery {
  out: string
  title: string
  steps: number
  assertions: number
  /** The environment variables that the spec needs. */
  variables: string[]
  warnings: string[]
  /** The folder that holds the offline copy. */
  copy?: string
  verification?: CheckResult & { against: 'copy' | 'live' }
}

export async function deliver(events: RecordedEvent[], order: SpecRequest): Promise<Delivery> {
  const { out, force, title, offline, folder, project } = order
  const copy = folder !== undefined && existsSync(join(folder, TRAFFIC_FILE)) ? folder : undefined
  const against = order.verify ?? (copy ? 'copy' : 'off')
  if (!copy && (offline || against === 'copy')) {
    throw new RidealongError(
      'InvalidArgument',
      `this recording has no copy of the site, which ${offline ? '--offline' : '--verify copy'} needs`,
      'A copy is made while recording: pass --offline to `record` or to `monitor start`.',
    )
  }
  const { options } = project
  // An offline spec needs no server, so it must not depend on where the project's own happens to be.
  const online = { out, force, title, baseURL: options.baseURL }
  const withCopy = { out, title, force: true, offline: TRAFFIC_FILE }

  let spec = await writeSpec(events, offline && against !== 'live' ? { ...withCopy, force } : online)
  if (offline) {
    mkdirSync(filesFolderOf(out), { recursive: true })
    copyFileSync(join(copy!, TRAFFIC_FILE), join(filesFolderOf(out), TRAFFIC_FILE))
  }
  let verification: Delivery['verification']
  if (against !== 'off') {
    order.onWritten?.(against)
    const env = [...spec.secrets].flatMap(([label, variable]) => {
      const value = order.secrets?.get(label) || process.env[variable] || (against === 'copy' ? 'Stand-in-4242' : '')
      return value ? [[variable, value] as const] : []
    })
    const trial = { ...project, spec: out, copy: against === 'copy' ? copy : undefined, env: Object.fromEntries(env) }
    verification = { ...(await verify(trial)), against }
  }
  if (offline && against === 'live') spec = await writeSpec(events, withCopy)

  const { steps, assertions, warnings } = spec
  const variables = offline ? [] : [...spec.secrets.values()]
  return {
    out,
    title: spec.title,
    steps,
    assertions,
    variables,
    warnings,
    copy: offline ? filesFolderOf(out) : undefined,
    verification,
  }
}
