import { expect, type BrowserContext, type Page } from 'ridealong'
import { comparable } from './differences.ts'
import { type Case, type Cases, perform } from './gestures.ts'

const ROUTES = ['synthetic', 'debugger'] as const

/** Out of the way of every case's markup. */
const CORNER = [1000, 600] as const

async function play(page: Page, [html, ...gestures]: Case, input: (typeof ROUTES)[number]) {
  await page.evaluate('mount("")')
  await page.mouse.click(...CORNER, { input })
  await page.evaluate(`mount(${JSON.stringify(html)})`)
  for (const gesture of gestures) await perform(page, gesture, input)
}

/** Plays each case in two pages, one for each kind of input, and expects the same events and the same end. */
export async function expectAgreement(context: BrowserContext, cases: Cases, isAboutPointer = false) {
  const pages = await Promise.all(ROUTES.map(() => context.newPage()))
  await Promise.all(pages.map((page) => page.goto('/input-stage/')))
  const inBoth = <T>(run: (page: Page, input: (typeof ROUTES)[number]) => Promise<T>) =>
    Promise.all(ROUTES.map((input, n) => run(pages[n]!, input)))

  for (const [name, played] of Object.entries(cases)) {
    await inBoth((page, input) => play(page, played, input))
    // Real input goes on after it is sent: scrolling is animated, and hover follows with the next frame.
    const read = (frames: number) =>
      inBoth(async (page) =>
        comparable(await page.evaluate<string[]>(`settle(${frames}).then(report)`), name, isAboutPointer),
      )
    let [synthetic, trusted] = await read(isAboutPointer ? 2 : 0)
    for (const deadline = Date.now() + 3000; String(synthetic) !== String(trusted) && Date.now() < deadline;) {
      ;[synthetic, trusted] = await read(2)
    }
    expect.soft(synthetic, name).toEqual(trusted)
    expect.soft(trusted!.indexOf('--'), `${name}: the number of events`).toBeGreaterThan(0)

    const last = played.at(-1)!
    if (/^(key)?down/.test(last)) await inBoth((page, input) => perform(page, last.replace('down', 'up'), input))
  }
  expect(await inBoth((page) => page.evaluate('wasTrusted()')), 'which page got trusted input').toEqual([false, true])
}
