import { appendFileSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, type Page } from 'ridealong'
import { differenceFrom, markedPlace } from '../report/likeness.ts'
import type { Moment } from './traced-steps.ts'

/** Opens the report of the last run, and looks at the step after each screenshot. */
export async function compareMoments(app: string, page: Page) {
  const moments: Moment[] = JSON.parse(readFileSync(`${app}.json`, 'utf8'))
  await page.goto(pathToFileURL(resolve('.ridealong/report/index.html')).href)
  await page.locator('#tests .name').filter({ hasText: app }).click()
  const steps = page.locator('#steps [role=option]')
  await steps.nth(1).waitFor()
  const titles = await steps.allInnerTexts()
  const traced = titles.flatMap((title, i) => (title.startsWith('take a screenshot') ? i + 1 : []))
  expect(traced).toHaveLength(moments.length)

  const shares: string[] = []
  for (const [i, { picture, x, y }] of moments.entries()) {
    const title = titles[traced[i]]
    await steps.nth(traced[i]).click()
    await expect(page.getByRole('button', { name: 'Before' })).toHaveAttribute('aria-pressed', 'true')
    const [mark, ...others] = await markedPlace(page)
    expect.soft([mark, others], title).toEqual([{ x: expect.closeTo(x, 1.5), y: expect.closeTo(y, 1.5) }, []])
    await expect.soft(page.locator('.stage .target'), title).toBeVisible({ timeout: 1000 })
    const { share } = await differenceFrom(page, readFileSync(picture))
    expect.soft(share, title).toBeLessThan(0.02)
    shares.push(`${(100 * share).toFixed(2)}%`)
  }
  appendFileSync('shares.txt', `${app}: ${shares.join(' ')}\n`)
}
