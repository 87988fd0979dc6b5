import { join, resolve } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { inspect as formatValue } from 'node:util'
import { REDACTED, redactor } from '../../../core/secrets/redactor.ts'
import { evaluate } from '../../../driver/tab/evaluate.ts'
import { Target } from '../../../driver/tab/target.ts'
import { inspect } from '../../../features/reading/inspect.ts'
import { takePicture } from '../../../features/screenshots/take.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { Inspections } from '../../../shared/protocol/inspections.ts'
import { report, type LiveRun, type Output } from '../command-line/command.ts'
import type { TargetFrame } from '../live/choose-tab.ts'
import { paragraphs, placeFor, shortened, titled, withNews, type Acting, type InTab, type Limited } from './outcome.ts'
import { partOf, type Part } from './reading.ts'

/** Code can reach cookies, tokens and passwords that the redactor has not met yet. */
async function learnSecrets({ page, root }: TargetFrame): Promise<Inspections['storage'][1]> {
  const [jar, stored] = await Promise.all([
    page.context().cookies(),
    inspect(root, 'read the storage of', 'storage', {}),
  ])
  redactor.discover([stored, { cookie: jar.map(({ name, value }) => `${name}=${value}`).join('; ') }])
  return stored
}

function run({ tab, query }: Target, code: string, onElement: boolean): Promise<unknown> {
  const how = { title: 'evaluate', timeout: tab.timeoutOf(), query, elements: onElement ? 'one' : 'none' } as const
  return tab.scope.step('evaluate', () => evaluate(tab, how, code, undefined))
}

/** What JSON has no form for becomes the nearest that it has. */
function plain(value: unknown, within: unknown[] = []): unknown {
  if (typeof value === 'bigint' || value instanceof RegExp || value instanceof Error) return String(value)
  if (typeof value !== 'object' || value === null || value instanceof Date) return value
  if (within.includes(value)) return '[circular]'
  const inner = (item: unknown): unknown => plain(item, [...within, value])
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, item]) => [String(key), inner(item)]))
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, inner)
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item)]))
}

export async function evaluateCode(
  input: Acting & Limited & { code: string; on?: string },
  live: LiveRun,
): Promise<Output> {
  const place = await placeFor(input, live)
  await learnSecrets(place)
  const part = await partOf(place, { target: input.on })
  const code = /^\s*await\b/.test(input.code) ? `(async () => (${input.code.replace(/;\s*$/, '')}\n))()` : input.code
  live.session.journal.evaluations++
  const value = run(part, code, input.on !== undefined)
  const finished = new AbortController()
  const late = pause(part.tab.navigationTimeoutOf(), undefined, { signal: finished.signal }).then(() => {
    throw new RidealongError('Timeout', 'the code has not finished', 'It runs on in the page. Pass a longer --timeout.')
  })
  const result = plain(await Promise.race([value, late]).finally(() => finished.abort()))
  return withNews(live, { result }, (safe) => {
    const isObject = typeof safe.result === 'object'
    return shortened(
      typeof safe.result === 'string'
        ? safe.result
        : isObject
          ? JSON.stringify(safe.result, null, 2)
          : formatValue(safe.result),
      input,
    )
  })
}

export async function cookies(input: InTab, live: LiveRun): Promise<Output> {
  const { page } = await placeFor(input, live)
  const found = page.url().startsWith('http') ? await page.context().cookies(page.url()) : []
  // A cookie's name does not say whether it signs someone in.
  const shown = found.map((cookie) => ({ ...cookie, value: live.reveal ? cookie.value : REDACTED }))
  return report(shown, (safe) => {
    const lines = safe.map(({ name, value, domain, path, httpOnly, secure }) =>
      [name, value, domain + path, httpOnly && 'HttpOnly', secure && 'Secure'].filter(Boolean).join('  '),
    )
    return lines.join('\n') || 'This page has no cookies.'
  })
}

export async function storage(input: InTab & Limited & { key?: string }, live: LiveRun): Promise<Output> {
  const all = await learnSecrets(await placeFor(input, live))
  const only = (entries: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(entries).filter(([key]) => key === (input.key ?? key)))
  return report({ localStorage: only(all.localStorage), sessionStorage: only(all.sessionStorage) }, (safe) => {
    const areas = Object.entries(safe).map(([area, entries]) =>
      titled(
        area,
        Object.entries(entries).map(([key, value]) => `  ${key}  ${value}`),
      ),
    )
    return shortened(paragraphs(...areas), input) || 'Nothing is stored.'
  })
}

/** Where a picture goes: `file`, or a new name in the project's output folder. */
export function picturePath(file: string | undefined, { cwd, session }: LiveRun): string {
  const stamp = new Date().toISOString().replace(/[:.]/g, '-')
  return file === undefined ? join(session.root, '.ridealong', 'screenshots', `${stamp}.png`) : resolve(cwd, file)
}

export async function screenshot(input: Part & { file?: string; fullPage?: boolean }, live: LiveRun): Promise<Output> {
  const place = await placeFor(input, live)
  const part = await partOf(place, input)
  const subject = part.query.at(-1)?.by === 'frame' ? new Target(part.tab, part.query.slice(0, -1)) : part
  const path = picturePath(input.file, live)
  await takePicture(subject, { path, fullPage: input.fullPage, maskSecrets: !live.reveal, scale: 'css' })
  return report({ path }, (safe) => safe.path)
}
