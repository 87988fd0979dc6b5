import { expect, test } from 'ridealong'

/** The locator that an error suggests for the element marked `data-it`. The recorder writes the same one. */
async function suggestionFor(page, html) {
  await page.setContent(`${html}<hr data-it>`)
  const error = await page
    .locator('[data-it]')
    .textContent()
    .catch((thrown) => thrown)
  return /1\. .*, which is (.*)/.exec(error.message)[1]
}

const CASES = [
  [`<button data-it id="b-91f3">Save</button><button>Cancel</button>`, `getByRole('button', { name: 'Save' })`],
  [`<button data-it>Save</button><button>Save all</button>`, `getByRole('button', { name: 'Save', exact: true })`],
  [`<a href="#" data-it>Cart (3)</a>`, `getByRole('link', { name: 'Cart' })`],
  [`<a href="#">Page 1</a><a href="#" data-it>Page 2</a>`, `getByRole('link', { name: 'Page 2' })`],
  [`<label>Password <input type="password" data-it></label>`, `getByLabel('Password')`],
  [
    `<table><tr><td>Mug<td><button>Remove</button><tr><td>Teapot<td><button data-it>Remove</button></table>`,
    `getByRole('row', { name: 'Teapot' }).getByRole('button', { name: 'Remove' })`,
  ],
  [
    `<ul><li><b>Tea</b> <button data-it>Add</button><li><b>Teapot</b> <button>Add</button></ul>`,
    `getByRole('listitem').filter({ has: getByText('Tea', { exact: true }) }).getByRole('button', { name: 'Add' })`,
  ],
  [
    `<ul><li>Milk <button data-it>Remove</button></ul>`,
    `getByRole('listitem').filter({ hasText: 'Milk' }).getByRole('button', { name: 'Remove' })`,
  ],
  [
    `<button>Delete</button><dialog open aria-label="Sure?"><button data-it>Delete</button></dialog>`,
    `getByRole('dialog', { name: 'Sure?' }).getByRole('button', { name: 'Delete' })`,
  ],
  [
    `<div><div>Mug <button>Add</button></div><div>Kettle <button data-it>Add</button></div></div>`,
    `locator('div').filter({ hasText: 'Kettle' }).filter({ has: getByRole('button', { name: 'Add' }) }).last().getByRole('button', { name: 'Add' })`,
  ],
  [`<input id="kqzjvx"><input id="email" data-it>`, `locator('#email')`],
  [`<input id="kqzjvx"><input id="r-81f2" data-it>`, `getByRole('textbox').nth(1)`],
  [`<a href="#" data-it>Created by you 3</a>`, `getByRole('link', { name: 'Created by you' })`],
  [`<button data-it>Issues <span>3</span></button>`, `getByRole('button', { name: 'Issues' })`],
  [`<a href="#" data-it>New post <span>now</span></a>`, `getByRole('link', { name: 'New post' })`],
  [`<button data-it>Buy now</button>`, `getByRole('button', { name: 'Buy now' })`],
  [`<button data-it>&#xf0c7; Save</button>`, `getByRole('button', { name: 'Save' })`],
  [`<button data-it title="Undo">&#xf0e2;</button><button>&#xf01e;</button>`, `getByTitle('Undo')`],
  [
    `<ul><li><time>now</time> <b>Hello</b> <button data-it>Like</button><li><time>today</time> <b>Bye</b> <button>Like</button></ul>`,
    `getByRole('listitem').filter({ hasText: 'Hello' }).getByRole('button', { name: 'Like' })`,
  ],
  [
    `<svg><g><g><rect/><text y="20">Source</text></g><g><rect data-it /><text y="40">Sink</text></g></g></svg>`,
    `locator('svg').getByText('Sink', { exact: true }).locator('..').locator('rect')`,
  ],
  [
    `<svg><g class="node"><rect class="port"/><text y="20">Source</text></g><g class="node"><rect class="body"/><rect class="port" data-it /><text y="40">Sink</text></g></svg>`,
    `locator('.node').filter({ hasText: 'Sink' }).locator('.port')`,
  ],
  [
    `<div class="add"><div class="tool"><a href="#">&#xf0c7;</a></div><div class="tool add"><a href="#" data-it>&#xf067;</a></div></div>`,
    `locator('.tool.add').getByRole('link')`,
  ],
  [`<p hidden>Rename</p><p data-it>Rename</p>`, `getByText('Rename').filter({ visible: true })`],
  [`<div data-testid="row-8f3a21" data-it>Hello</div>`, `getByText('Hello')`],
  [`<div contenteditable="true" data-it>My draft</div>`, `locator('[contenteditable="true"]')`],
  [`<iframe></iframe><iframe title="Payment" data-it></iframe>`, `getByTitle('Payment')`],
  [
    `<p><template shadowrootmode="closed"><button>Go</button></template></p><button data-it>Stop</button>`,
    `getByRole('button', { name: 'Stop' })`,
  ],
]

test('a suggested locator goes by what the user sees, scoped as far as it must be', async ({ page }) => {
  for (const [html, locator] of CASES) expect.soft(await suggestionFor(page, html)).toBe(locator)
})
