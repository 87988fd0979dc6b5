import { expect, test } from 'ridealong'

test('dates keep their class, and formatters theirs', async ({ page }) => {
  await page.clock.setFixedTime(7)
  await page.goto('/clock/')
  const seen = await page.evaluate(() => {
    class Zoned extends Date {}
    const isFormatter = new Intl.DateTimeFormat() instanceof Intl.DateTimeFormat
    return [+new Zoned(), new Zoned().constructor === Zoned, new Date().constructor === Date, isFormatter]
  })
  expect(seen).toEqual([7, true, true, true])
})

test('a loop of promises and timers without a delay does not hold the clock', async ({ page }) => {
  await page.goto('/clock/')
  await page.evaluate('window.process = {}')
  await page.clock.pauseAt(0)
  await page.evaluate(
    'void (async () => { for (turns = 0; ; turns++) await new Promise((wake) => setTimeout(wake)) })()',
  )
  await page.clock.runFor(20)
  expect(await page.evaluate('turns')).toBe(21)
})

test('a timer that throws in a running clock is an error of the page', async ({ page }) => {
  await page.clock.install()
  await page.goto('/clock/')
  const error = page.waitForEvent('pageerror')
  await page.evaluate('void setTimeout(() => { throw new Error("no tea") })')
  expect((await error).message).toBe('no tea')
})
