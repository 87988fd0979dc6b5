import { expect, test } from 'ridealong'

test('a locator inside another stays inside each of its elements', async ({ page }) => {
  await page.setContent(`<section id="cart"><p>Empty</p></section><footer><a href="#">Help</a></footer>
    <ul><li>a</li><li>b</li></ul><ul><li>c</li></ul>`)
  const action = page.getByRole('button').or(page.getByRole('link'))
  expect(await page.locator('#cart').locator(action).allTextContents()).toEqual([])
  expect(await page.locator('footer').locator(action).allTextContents()).toEqual(['Help'])
  expect(await page.locator('ul').locator(page.locator('li').first()).allTextContents()).toEqual(['a', 'c'])
})

test('or, and and has take no locator of another frame', async ({ page }) => {
  await page.setContent('<p>Paid</p><iframe id="bank" srcdoc="<p><b>Declined</b></p>"></iframe>')
  const bank = page.frameLocator('#bank')
  const paid = bank.getByText('Paid')
  const mixed = [
    () => page.locator('i').or(paid),
    () => page.locator('p').and(paid),
    () => page.locator('body', { has: paid }),
  ]
  for (const make of mixed) await expect((async () => make().count())()).rejects.toThrow()
  await expect(paid.or(bank.getByText('Declined'))).toHaveText('Declined')
  await expect(bank.locator('p', { has: bank.locator('b') })).toHaveText('Declined')
  await expect(bank.locator('p').locator(bank.locator('b'))).toHaveText('Declined')
})

test('text is found on a reset button, across a comment, and by a RegExp with the flag v', async ({ page }) => {
  await page.setContent('<input type="reset" value="Start over"><b>3<!-- --> items</b><button>Pay now</button>')
  expect(await page.getByText('Start over').count()).toBe(1)
  expect(await page.locator(':text-is("3 items")').count()).toBe(1)
  expect(await page.getByRole('button', { name: new RegExp('pay now', 'iv') }).count()).toBe(1)
  expect(await page.getByText(new RegExp('pay now', 'iv')).count()).toBe(1)
})

test('only an HTML element has an innerText', async ({ page }) => {
  await page.setContent('<svg><text y="20">Q1</text></svg>')
  await expect(page.locator('text').innerText()).rejects.toThrow()
  expect(await page.locator('text').textContent()).toBe('Q1')
})

test('visible=false finds what is hidden', async ({ page }) => {
  await page.setContent('<p>Shown</p><p hidden>Hidden</p>')
  await expect(page.locator('p >> visible=false')).toHaveText('Hidden')
  await expect(page.locator('p >> visible=true')).toHaveText('Shown')
})
