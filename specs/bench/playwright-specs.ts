/** The text of the specs that both frameworks run. Only the import line, which is put before it, differs. */

/** 10 tests of 25 steps each, on one of the to-do apps. */
export const flowOn = (app: string) => `
for (let n = 0; n < 10; n++) {
  test('to-do ' + n, async ({ page }) => {
    await page.goto('/todo/${app}.html')
    const draft = page.getByRole('textbox', { name: 'New to-do' })
    for (const [i, title] of ['Tea', 'Water', 'Cups', 'Milk', 'Sugar'].entries()) {
      await draft.fill(title)
      await draft.press('Enter')
      await expect(page.getByRole('listitem')).toHaveCount(i + 1)
    }
    for (const title of ['Tea', 'Cups', 'Milk']) await page.getByRole('checkbox', { name: title }).click()
    await expect(page.getByRole('status')).toHaveText('2 left')
    for (const title of ['Water', 'Cups', 'Sugar']) await page.getByRole('button', { name: 'Delete ' + title }).click()
    await expect(page.getByRole('listitem')).toHaveText(['Tea', 'Milk'])
    await expect(page.getByRole('status')).toHaveText('0 left')
  })
}`

/** Writes the milliseconds of single steps to `steps.json`. */
export const STEPS = `
import { writeFileSync } from 'node:fs'
const times = {}
async function time(name, step) {
  const start = performance.now()
  await step()
  ;(times[name] ??= []).push(performance.now() - start)
}
test.afterAll(() => writeFileSync('steps.json', JSON.stringify(times)))

test('actions', async ({ page }) => {
  await page.goto('/todo/react.html')
  const draft = page.getByRole('textbox', { name: 'New to-do' })
  for (let i = 0; i < 40; i++) {
    await time('fill', () => draft.fill('Tea ' + i))
    await time('press', () => draft.press('Enter'))
    await time('click', () => page.getByRole('button', { name: 'Delete Tea ' + i }).click())
  }
  await expect(page.getByRole('listitem')).toHaveCount(0)
})

test('late changes', async ({ page }) => {
  await page.setContent('<h1></h1>')
  for (let i = 0; i < 30; i++) {
    const delay = 100 + ((i * 37) % 200)
    await page.evaluate(([i, delay]) => void setTimeout(() => {
      document.querySelector('h1').textContent = 'Change ' + i
      window.changed = Date.now()
    }, delay), [i, delay])
    await expect(page.getByRole('heading')).toHaveText('Change ' + i)
    const seen = Date.now()
    ;(times.late ??= []).push(seen - (await page.evaluate(() => window.changed)))
  }
})

for (const size of [2000, 20000]) {
  test('large page ' + size, async ({ page }) => {
    const row = (i) => '<tr><td>Item ' + i + '</td><td><button>Edit ' + i + '</button></td></tr>'
    await page.setContent('<table>' + Array.from({ length: size / 4 }, (_, i) => row(i)).join('') + '</table>')
    for (let i = 0; i < 5; i++) {
      await time('role ' + size, async () => expect(await page.getByRole('button', { name: 'Edit 7', exact: true }).count()).toBe(1))
      await time('tree ' + size, async () => expect(await page.locator('body').ariaSnapshot()).toContain('Edit 7'))
    }
  })

  test('large page with nested names ' + size, async ({ page }) => {
    const row = (i) => '<li><div><button><span>Edit ' + i + '.</span></button></div></li>'
    await page.setContent('<ul>' + Array.from({ length: size / 4 }, (_, i) => row(i)).join('') + '</ul>')
    for (let i = 0; i < 5; i++) {
      await time('nested ' + size, async () => expect(await page.getByRole('button', { name: 'edit 7.' }).count()).toBe(1))
    }
  })
}`
