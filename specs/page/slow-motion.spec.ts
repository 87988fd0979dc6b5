import { expect, test } from 'ridealong'

test.use({ slowMo: 200 })

test('slowMo leaves time after each action, and a wait that began before it misses nothing', async ({ page }) => {
  await page.setContent('<button onclick="console.log(performance.now())">Log</button>')
  const times: number[] = []
  for (let i = 0; i < 2; i++) {
    const logged = page.waitForEvent('console')
    await page.getByRole('button').click()
    times.push(Number((await logged).text()))
  }
  expect(times[1] - times[0]).toBeGreaterThan(190)
})
