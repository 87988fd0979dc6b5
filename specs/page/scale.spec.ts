import { expect, test } from 'ridealong'

test('labels name their controls, however they are tied to them', async ({ page }) => {
  await page.setContent(`
    <label for="a">Green</label><input id="a"><label for="a">tea</label>
    <label>Cups <input></label>
    <label for="nothing">Milk <input></label>
    <div></div>
    <script>document.querySelector('div').attachShadow({ mode: 'open' }).innerHTML = '<label for="a">Inner</label><input id="a">'</script>`)
  const read = () => page.locator('body').ariaSnapshot()
  expect((await read()).match(/textbox.*/g)).toEqual([
    'textbox "Green tea"',
    'textbox "Cups"',
    'textbox',
    'textbox "Inner"',
  ])
  await page.locator('[for=nothing]').evaluate((label) => label.removeAttribute('for'))
  await expect(page.getByRole('textbox', { name: 'Milk' })).toHaveCount(1)
  await expect(page.getByLabel('Inner')).toHaveCount(1)
})

test('content that is too large for one step is refused, and the page goes on', async ({ page }) => {
  await expect(page.setContent('x'.repeat(80 * 2 ** 20))).rejects.toThrow(/would send 81 MiB.*can carry 63/)
  await page.setContent('<h1>Tea</h1>')
  await expect(page.getByRole('heading')).toHaveText('Tea')
})
