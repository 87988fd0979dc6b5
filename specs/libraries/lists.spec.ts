import { expect, test } from 'ridealong'

for (const [name, kind] of [
  ['sortable', 'HTML drag and drop'],
  ['dnd-kit', 'pointer events'],
]) {
  test(`${name} reorders by ${kind}`, async ({ page }) => {
    await page.goto(`/libraries/${name}.html`)
    const item = (text: string) => page.locator('li', { hasText: text })
    await item('Alpha').dragTo(item('Gamma'))
    await expect(page.locator('output')).toHaveText('Beta Gamma Alpha Delta')
    await item('Delta').dragTo(item('Beta'))
    await expect(page.locator('output')).toHaveText('Delta Beta Gamma Alpha')
  })
}
