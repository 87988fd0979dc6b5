import type { BrowserContext, Page } from 'ridealong'
import { type Case, perform } from './gestures.ts'

const ROUTES = ['synthetic', 'debugger'] as const

/** Out of the way of every case's markup. */
const CORNER = [1000, 600] as const

async function run(page: Page, [html, ...gestures]: Case, input: (typeof ROUTES)[number]) {
  await page.evaluate('mount("")')
  await page.mouse.click(...CORNER, { input })
  await page.evaluate(`mount(${JSON.stringify(html)})`)
  for (const gesture of gestures) await perform(page, gesture, input)
  await page.evaluate('settle(2)')
  const report = await page.evaluate<string[]>('report()')
  for (const held of gestures.slice(-1)) {
    if (/^(key)?down/.test(held)) await perform(page, held.replace('down', 'up'), input)
  }
  return report
}

/** Two pages, one for each kind of input, and the function that plays a case in both. */
export async function openStages(context: BrowserContext) {
  const pages = await Promise.all(ROUTES.map(() => context.newPage()))
  await Promise.all(pages.map((page) => page.goto('/input-stage/')))
  return async (played: Case) => {
    const [synthetic, trusted] = await Promise.all(ROUTES.map((input, n) => run(pages[n]!, played, input)))
    return { synthetic: synthetic!, trusted: trusted! }
  }
}
