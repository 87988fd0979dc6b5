import { expect, test } from 'ridealong'

test('a tree may have block scalars and the invalid state', async ({ page }) => {
  await page.setContent('<p>Green tea</p><input aria-label="Mail" aria-invalid="true"><input aria-label="Name">')
  const body = page.locator('body')
  await expect(body).toMatchAriaSnapshot(`
    - paragraph: |
        Green
        tea
    - textbox "Mail" [invalid]
  `)
  await expect(body).not.toMatchAriaSnapshot('- textbox "Name" [invalid]')
  expect(await body.ariaSnapshot()).toBe('- paragraph: Green tea\n- textbox "Mail" [invalid]\n- textbox "Name"')
})
