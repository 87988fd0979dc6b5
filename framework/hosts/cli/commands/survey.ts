import { wayOf } from '../../../driver/tab/refs.ts'
import { identify } from '../../../features/reading/inspect.ts'
import { recon as reconOf, type Recon } from '../../../features/reading/recon.ts'
import type { Captcha, Field, Located } from '../../../shared/protocol/inspections.ts'
import { report, type LiveRun, type Output } from '../command-line/command.ts'
import { arrive } from './navigation.ts'
import { describeCall, recentTraffic } from './net.ts'
import { paragraphs, placeFor, shortened, titled, withNews, type InTab, type Limited } from './outcome.ts'
import { renderSnapshot, snapshot, type Part } from './reading.ts'

function renderControl({
  ref,
  role,
  name,
  locator,
  value,
  checked,
  disabled,
  required,
  options,
  error,
}: Field & Located): string {
  const facts = [
    value && `= ${JSON.stringify(value)}`,
    checked && '[checked]',
    disabled && '[disabled]',
    required && '[required]',
    options && `(${options.join(' | ')})`,
    error && `invalid: ${error}`,
  ]
  return `  ${[ref, role, name && JSON.stringify(name), ...facts].filter(Boolean).join(' ')}  ${locator}`
}

function renderCaptcha({ name, solved }: Captcha): string {
  return `${name}${solved ? ' (solved)' : ': a person has to solve it, in the window'}`
}

function renderRecon(recon: Recon): string {
  const inForms = new Set(recon.forms.flatMap(({ fields, submit }) => [...fields, submit]).map((it) => it?.ref))
  return paragraphs(
    `${recon.title}  ${recon.url}`.trim(),
    titled(
      'Captchas',
      recon.captchas.map((captcha) => `  ${renderCaptcha(captcha)}`),
    ),
    titled(
      'Overlays',
      recon.overlays.map(({ ref, kind, name }) => `  ${ref} ${kind} ${JSON.stringify(name)}`),
    ),
    titled(
      'Meta',
      Object.entries(recon.meta).map(([name, value]) => `  ${name}: ${value}`),
    ),
    titled(
      'Headings',
      recon.headings.map(({ level, text }) => `  ${'#'.repeat(level)} ${text}`),
    ),
    titled(
      'Landmarks',
      recon.landmarks.map(({ ref, role, name }) => `  ${ref} ${role} ${name}`.trimEnd()),
    ),
    titled(
      'Navigation',
      recon.navigation.map(({ text, href }) => `  ${text}  ${href}`),
    ),
    titled(
      'Frames',
      recon.frames.map(({ ref, name, src }) => `  ${ref} ${name}  ${src}`),
    ),
    ...recon.forms.map(({ name, method, action, fields, submit }) =>
      titled(
        method ? `Form ${JSON.stringify(name)} (${method} ${action})` : 'Fields',
        [...fields, ...(submit ? [submit] : [])].map(renderControl),
      ),
    ),
    titled('Elements', recon.elements.filter(({ ref }) => !inForms.has(ref)).map(renderControl)),
    recon.omitted > 0 && `${recon.omitted} more elements are left out. Raise --limit and --timeout, or use find.`,
  )
}

export async function recon(input: InTab & Limited & { url?: string; limit?: number }, run: LiveRun): Promise<Output> {
  if (input.url !== undefined) await arrive({ ...input, url: input.url }, run)
  const { root } = await placeFor(input, run)
  const way = root.query.length > 0 ? wayOf((await identify(root, 'survey')).query) : []
  return withNews(run, await reconOf(root, { limit: input.limit }, way), (safe) => shortened(renderRecon(safe), input))
}

export async function captcha(input: InTab, run: LiveRun): Promise<Output> {
  const { captchas } = await reconOf((await placeFor(input, run)).root, { limit: 0 })
  return report(
    { detected: captchas.some(({ solved }) => !solved), captchas },
    (safe) => safe.captchas.map(renderCaptcha).join('\n') || 'No captcha.',
  )
}

export async function inspect(input: Part, run: LiveRun): Promise<Output> {
  const place = await placeFor(input, run)
  const data = { ...(await snapshot(place, input)), requests: await recentTraffic(run, place.page) }
  return withNews(run, data, (safe) =>
    paragraphs(renderSnapshot(safe, input), titled('Traffic', safe.requests.map(describeCall))),
  )
}
