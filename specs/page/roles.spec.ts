/** Roles and names that the build mends in ivya. Playwright gives the same. */
import { expect, test } from 'ridealong'

test('a table header with no scope heads its column, or the row of the data beside it', async ({ page }) => {
  await page.setContent(`<table>
    <tr><td></td><th>Price</th><th>Stock</th></tr>
    <tr><th>Tea</th><td>4</td><td>9</td></tr>
    <tr><th scope="colgroup">Sold out</th><td>0</td></tr>
  </table>`)
  await expect(page.getByRole('columnheader')).toHaveText(['Price', 'Stock', 'Sold out'])
  await expect(page.getByRole('rowheader')).toHaveText(['Tea'])
  await expect(page.getByRole('cell')).toHaveText(['', '4', '9', '0'])
})

const before = (declarations: string) => `<style>button::before { ${declarations} }</style><button>Tea</button>`

test.for([
  ['<search aria-label="Site"></search>', 'search', 'Site'],
  ['<div role="\tBUTTON">Tea</div>', 'button', 'Tea'],
  ['<input type="file">', 'button', 'Choose File'],
  ['<input type="number" placeholder="Cups">', 'spinbutton', 'Cups'],
  ['<select><option label="Tea">1</option></select>', 'option', 'Tea'],
  [before('content: "\\f00d" / "Hot "'), 'button', 'Hot Tea'],
  [before('content: "\\f00d" / ""'), 'button', 'Tea'],
  [before(`content: '"Hot" '`), 'button', '"Hot" Tea'],
  [before('content: "Hot"; display: none'), 'button', 'Tea'],
  [before('content: "Hot"; visibility: hidden'), 'button', 'Tea'],
] as const)('%s is a %s named %s', async ([html, role, name], { page }) => {
  await page.setContent(html)
  await expect(page.getByRole(role, { name, exact: true })).toHaveAccessibleName(name)
  expect(await page.tree()).toContain(`${role} ${JSON.stringify(name)}`)
})
