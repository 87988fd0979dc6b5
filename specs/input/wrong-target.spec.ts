/** Where Playwright lets input go astray, and a step here waits or fails. */
import { expect, test } from 'ridealong'

const soon = { timeout: 200 }

test('keys for a field that cannot take focus go into no other', async ({ page }) => {
  await page.setContent(`<input id="name"><input id="hidden" hidden><input id="off" disabled>
    <input id="first" onfocus="second.focus()"><input id="second">`)
  await page.locator('#name').focus()
  for (const id of ['#hidden', '#off']) {
    await expect(page.locator(id).pressSequentially('secret', soon)).rejects.toThrow(/does not take focus.*#name/)
  }
  await page.locator('body').press('a')
  await expect(page.locator('#name')).toHaveValue('a')
  await page.locator('#first').pressSequentially('12')
  await expect(page.locator('#second')).toHaveValue('12')
})

test('steps that run at once keep to their own elements', async ({ page }) => {
  await page.setContent(`<input><input><input type="checkbox"><input type="checkbox" onclick="return false">
    <iframe srcdoc="<button onclick=this.value++ value=0>More</button>"></iframe>`)
  const input = (index: number) => page.locator('input').nth(index)
  await Promise.all([input(0).fill('one'), input(1).pressSequentially('two'), input(2).check()])
  expect([await input(0).inputValue(), await input(1).inputValue()]).toEqual(['one', 'two'])
  const [stuck] = await Promise.allSettled([input(3).check({ timeout: 1000 }), input(2).uncheck()])
  expect(stuck.status).toBe('rejected')
  const more = page.frameLocator('iframe').getByRole('button')
  await Promise.all([more.click({ delay: 5 }), more.click({ delay: 5 }), more.click()])
  await expect(more).toHaveAttribute('value', '3')
})

test('a box that loads a page is checked there, unless that is another page', async ({ page }) => {
  await page.goto('/input/filter.html')
  await page.getByLabel('Kept').check()
  await expect(page.getByLabel('Lost').check({ timeout: 1500 })).rejects.toThrow('loaded a page and left it unchecked')
  await page.getByLabel('Onward').check()
  await expect(page).toHaveURL(/copy/)
})
