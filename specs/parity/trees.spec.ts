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

test('a tree has the required state, and the label of a group of options', async ({ page }) => {
  await page.setContent(
    '<input aria-label="Mail" required><input aria-label="Name"><select multiple><optgroup label="Teas"></select>',
  )
  const tree = '- textbox "Mail" [required]\n- textbox "Name"\n- listbox:\n  - group "Teas"'
  expect(await page.ariaSnapshot()).toBe(tree)
  await expect(page).toMatchAriaSnapshot(tree)
  await expect(page).not.toMatchAriaSnapshot('- textbox "Name" [required]')
})
