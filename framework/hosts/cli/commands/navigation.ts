import { TARGET } from '../../../driver/tab/target.ts'
import { resolveUrl } from '../../../driver/tab/urls.ts'
import { unsolvedCaptchas } from '../../../features/reading/captchas.ts'
import { waitForStable } from '../../../features/reading/stability.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { LiveRun, Output } from '../command-line/command.ts'
import { perform } from '../live/acting.ts'
import { titleOf, type TargetFrame } from '../live/choose-tab.ts'
import type { LiveSession } from '../live/session.ts'
import { placeFor, withNews, type InTab, type Limited } from './outcome.ts'
import { partOf, renderSnapshot, snapshot, type Part } from './reading.ts'

const BARE_HOST = /^(?:[a-z\d-]+\.)+(?!html?\b|php\b)[a-z]{2,}(?::\d+)?(?:[/?#]|$)/i
const LOOPBACK = /^(?:localhost|127\.0\.0\.1):\d/

/** As an address bar would take it. A path starts from the current page, or else from the project's base URL. */
export async function wholeUrl(session: LiveSession, url: string): Promise<string> {
  if (BARE_HOST.test(url)) return resolveUrl(`https://${url}`, undefined)
  if (URL.canParse(url) || LOOPBACK.test(url)) return resolveUrl(url, undefined)
  const here = session.current?.url()
  return resolveUrl(url, here?.startsWith('http') ? here : await session.baseURL())
}

/** Goes there in the chosen tab, or in a new one if there is none. */
export async function arrive(
  input: InTab & { url: string; new?: boolean },
  run: LiveRun,
): Promise<TargetFrame & { status?: number }> {
  const { session } = run
  const url = await wholeUrl(session, input.url)
  await session.journal.settling
  const opened = input.new || (!session.current && input.tab === undefined) ? await session.newPage() : undefined
  const { page } = await placeFor(opened ? {} : input, run)
  const place = { page, root: page[TARGET] }
  let status: number | undefined
  try {
    const go = async (): Promise<unknown> => (status = (await page.goto(url))?.status())
    await perform(session, place, { summary: `goto ${url}`, steps: [{ action: { do: 'goto', url } }], run: go })
  } catch (error) {
    // A page that is merely slow is still worth a look.
    if (opened && !(error instanceof RidealongError && error.code === 'Timeout')) await opened.close()
    throw error
  }
  if (status !== undefined && status >= 400) session.journal.notify(`The server answered ${status}.`)
  return { ...place, status }
}

export async function warnOfCaptcha({ page }: TargetFrame, { session }: LiveRun): Promise<void> {
  for (const name of await unsolvedCaptchas(page[TARGET]))
    session.journal.notify(`The page shows a captcha: ${name}. A person has to solve it, in the window.`)
}

export async function open(input: InTab & Limited & { url: string; new?: boolean }, run: LiveRun): Promise<Output> {
  const place = await arrive(input, run)
  await run.session.journal.settling
  await warnOfCaptcha(place, run)
  return withNews(run, { ...(await snapshot(place, input)), status: place.status }, (safe) =>
    renderSnapshot(safe, input),
  )
}

async function whereNow({ page, status }: TargetFrame & { status?: number }, run: LiveRun): Promise<Output> {
  return withNews(run, { url: page.url(), title: await titleOf(page), status }, ({ title, url }) =>
    `${title}  ${url}`.trim(),
  )
}

function mover(to: 'back' | 'forward' | 'reload'): (input: InTab, run: LiveRun) => Promise<Output> {
  return async (input, run) => {
    const place = await placeFor(input, run)
    const { page } = place
    const move = async (): Promise<unknown> => {
      if (to === 'reload') return page.reload()
      const { tab } = page[TARGET]
      const moved = await tab.send('tab.traverse', {
        delta: to === 'back' ? -1 : 1,
        waitUntil: 'load',
        timeout: tab.navigationTimeoutOf(),
      })
      if (moved) return moved
      throw new RidealongError('NavigationFailed', `there is no page to go ${to} to`)
    }
    await perform(run.session, place, { summary: to, steps: [{ action: { do: to } }], run: move })
    return whereNow(place, run)
  }
}

export const [back, forward, reload] = [mover('back'), mover('forward'), mover('reload')]

export async function navigate(input: InTab & { url: string }, run: LiveRun): Promise<Output> {
  return whereNow(await arrive(input, run), run)
}

export async function waitStable(input: Part & { quiet?: number; ignore?: string[] }, run: LiveRun): Promise<Output> {
  await waitForStable(await partOf(await placeFor(input, run), input), { quiet: input.quiet, ignore: input.ignore })
  return withNews(run, { stable: true }, () => 'The page is at rest.')
}
