import { expect, test } from 'ridealong'

const NINE = Date.UTC(2030, 0, 31, 9)
const HOUR = 3_600_000

test('the clock is there before the first script, and outlasts a navigation', async ({ page, context }) => {
  await context.clock.install({ time: NINE })
  await page.clock.pauseAt(new Date(NINE + HOUR))
  await page.goto('/clock/')
  await expect(page.locator('#first')).toHaveText('2030-01-31T10:00:00.000Z')
  await page.clock.runFor('01:30')
  await expect(page.locator('#seconds')).toHaveText('90')
  await page.reload()
  await expect(page.locator('#first')).toHaveText('2030-01-31T10:01:30.000Z')
  const other = await context.newPage()
  await other.goto('/clock/')
  await expect(other.locator('#first')).toHaveText('2030-01-31T10:01:30.000Z')

  await page.clock.fastForward('01:00:00')
  await expect(page.locator('#seconds')).toHaveText('1')
  await expect(other.locator('#seconds')).toHaveText('1')
  await page.clock.resume()
  await expect(page.locator('#seconds')).not.toHaveText('1')
})

test('the clock reaches frames of every kind', async ({ page }) => {
  await page.clock.pauseAt(NINE)
  await page.goto('/clock/frames.html')
  await page.clock.runFor(3000)
  for (const id of ['same', 'foreign', 'inline']) {
    await expect(page.frameLocator(`#${id}`).locator('#first')).toHaveText('2030-01-31T09:00:00.000Z')
    expect(await page.frameLocator(`#${id}`).locator('#seconds').textContent()).toBe('3')
  }
})

test('timers fire in order, each at its time and with its promises', async ({ page }) => {
  await page.goto('/input/')
  await page.clock.pauseAt(NINE)
  await page.evaluate(`
    log = []
    const [start, began] = [Date.now(), performance.now()]
    const note = (name) => log.push(name + ' ' + (Date.now() - start) + ' ' + Math.round(performance.now() - began))
    setTimeout(async () => { await 0; note('promise'); setTimeout(note, 50, 'nested') }, 100)
    setTimeout(note, 100, 'second')
    clearTimeout(setTimeout(note, 10, 'cleared'))
    cancelAnimationFrame(requestAnimationFrame(() => note('cancelled')))
    requestAnimationFrame(() => (window.framed = true))
    const every = setInterval(() => (note('interval'), log.length > 4 && clearInterval(every)), 120)
    setTimeout(note, 1001, 'late')
    AbortSignal.timeout(500).onabort = () => note('aborted')
    undefined`)
  await page.clock.setSystemTime(NINE)
  expect(await page.evaluate('[log, window.framed]')).toEqual([[], undefined])
  await page.clock.runFor(1000)
  expect(await page.evaluate('[framed, ...log]')).toEqual([
    true,
    'promise 100 100',
    'second 100 100',
    'interval 120 120',
    'nested 150 150',
    'interval 240 240',
    'aborted 500 500',
  ])
})

test('a fixed date stands still in every API, while timers run', async ({ page }) => {
  await page.clock.setFixedTime('2030-01-31T09:00:00Z')
  await page.goto('/clock/')
  const seen = await page.evaluate(async () => {
    await new Promise((wake) => setTimeout(wake, 20))
    await new Promise(requestAnimationFrame)
    const format = new Intl.DateTimeFormat('en', { year: 'numeric' })
    return [Date.now(), +new Date(), Date().includes('2030'), format.format(), +new Date(5), new Date() instanceof Date]
  })
  expect(seen).toEqual([NINE, NINE, true, '2030', 5, true])
  expect(await page.evaluate('Temporal.Now.instant().epochMilliseconds')).toBe(NINE)
  await page.clock.setSystemTime(NINE + HOUR)
  await expect.poll(() => page.evaluate(() => Date.now())).toBeGreaterThan(NINE + HOUR)
})

test('steps and waits go on while the clock is paused', async ({ page }) => {
  await page.clock.pauseAt(NINE)
  await page.goto('/clock/')
  await page.getByLabel('Search').fill('tea')
  await page.getByRole('button', { name: 'Save' }).click()
  await page.addStyleTag({ content: 'p { color: red }' })
  await expect(page.getByRole('status')).toHaveText('Saved')
  await expect(page.waitForFunction('false', undefined, { timeout: 100 })).rejects.toThrow()
  await expect(page.locator('input')).toHaveJSProperty('value', 'tea')
  await expect(expect(page.locator('input')).toHaveJSProperty('value', '', { timeout: 150 })).rejects.toThrow()
  await page.clock.runFor(4999)
  expect(await page.getByRole('status').textContent()).toBe('Saved')
  await page.clock.runFor(1)
  expect(await page.getByRole('status').textContent()).toBe('')
})

test('the clock refuses what it cannot do, and reports a timer that throws', async ({ page }) => {
  await page.clock.install({ time: NINE })
  await page.clock.pauseAt(NINE + HOUR)
  await page.goto('/clock/')
  await page.evaluate('void setTimeout(() => { throw new Error("no tea") }, 10)')
  await expect(page.clock.runFor(10)).rejects.toThrow('no tea')
  await expect(page.clock.setFixedTime('teatime')).rejects.toThrow('Invalid date')
  await expect(page.clock.runFor('1 minute')).rejects.toThrow('mm:ss')
  await expect(page.clock.runFor(-1)).rejects.toThrow()
  await expect(page.clock.pauseAt(NINE)).rejects.toThrow('Cannot fast-forward to the past')
})
