import { expect, test, type Page } from 'ridealong'
import { BRIEFLY, failureOf, show } from './pages.ts'

const HTML = `<title>Teas</title>
  <h1 id="top" class="big red" data-kind="tea" style="color: rgb(1, 2, 3)" aria-describedby="d">Green  <span hidden>hot </span>tea</h1>
  <p id="d">Fresh</p> <i id="gone" hidden></i> <li class="a">One<li class="b c">Two<li>Three</li>
  <input id="name" value="Ada" aria-invalid="true" aria-errormessage="d"> <input id="off" disabled>
  <input id="yes" type="checkbox" checked> <input id="no" type="checkbox">
  <div role="button"><input id="nested" disabled></div> <input id="spaced" value=" Ada ">
  <select multiple><option selected>a<option>b<option selected>c</select>
  <div id="far" style="margin-top: 5000px">Far</div><script>document.querySelector('#name').focus()</script>`

/** A matcher, then a selector and arguments for which it holds, then some for which it does not. */
const CASES: [string, [string, ...unknown[]], [string, ...unknown[]]][] = [
  ['toBeAttached', ['#gone'], ['#none']],
  ['toBeVisible', ['h1'], ['#gone']],
  ['toBeVisible', ['h1'], ['#none']],
  ['toBeHidden', ['#gone'], ['h1']],
  ['toBeHidden', ['#none'], ['h1']],
  ['toBeEnabled', ['#name'], ['#off']],
  ['toBeDisabled', ['#off'], ['#name']],
  ['toBeEditable', ['#name'], ['#off']],
  ['toBeChecked', ['#yes'], ['#no']],
  ['toBeFocused', ['#name'], ['#yes']],
  ['toBeEmpty', ['#off'], ['#name']],
  ['toBeInViewport', ['h1'], ['#far']],
  ['toHaveText', ['h1', 'Green hot tea'], ['h1', 'Green']],
  ['toHaveText', ['li', ['One', /^T/, 'Three']], ['li', ['One', 'Two']]],
  ['toContainText', ['h1', 'n hot'], ['h1', 'green']],
  ['toContainText', ['li', ['On', 'ree']], ['li', ['ree', 'On']]],
  ['toHaveValue', ['#name', 'Ada'], ['#name', 'Ada ']],
  ['toHaveValue', ['#name', /^\S+$/], ['#spaced', /^\S+$/]],
  ['toBeDisabled', ['#nested'], ['#spaced']],
  ['toHaveValues', ['select', ['a', /c/]], ['select', ['a']]],
  ['toHaveCount', ['li', 3], ['li', 2]],
  ['toHaveId', ['h1', 'top'], ['h1', 'to']],
  ['toHaveClass', ['h1', 'big red'], ['h1', 'big']],
  ['toContainClass', ['h1', 'red big'], ['h1', 'bi']],
  ['toContainClass', ['li[class]', ['a', 'c']], ['li[class]', ['a']]],
  ['toHaveAttribute', ['h1', 'data-kind', 'tea'], ['h1', 'data-kind', 'te']],
  ['toHaveAttribute', ['h1', 'data-kind'], ['h1', 'title']],
  ['toHaveCSS', ['h1', 'color', 'rgb(1, 2, 3)'], ['h1', 'color', 'red']],
  ['toHaveJSProperty', ['#yes', 'checked', true], ['#no', 'checked', true]],
  ['toHaveRole', ['h1', 'heading'], ['h1', 'button']],
  ['toHaveAccessibleName', ['h1', 'Green tea'], ['h1', 'Green hot tea']],
  ['toHaveAccessibleDescription', ['h1', 'Fresh'], ['h1', 'Stale']],
  ['toHaveAccessibleErrorMessage', ['#name', 'Fresh'], ['#off', 'Fresh']],
  ['toHaveTitle', ['', 'Teas'], ['', 'Tea']],
  ['toHaveURL', ['', /\/pages\/show/], ['', '/pages/show']],
  ['toMatchTree', ['', '- heading "Green tea" [level=1]'], ['', '- heading "Green tea" [level=2]']],
  ['toMatchAriaSnapshot', ['select', '- option "a" [selected]'], ['select', '- option "b" [selected]']],
]

function assert(page: Page, name: string, [selector, ...args]: [string, ...unknown[]], negate: boolean) {
  const assertion: any = expect(selector ? page.locator(selector) : page)
  return failureOf((negate ? assertion.not : assertion)[name](...args, BRIEFLY))
}

test('every matcher passes and fails, plainly and under .not', async ({ page }) => {
  await page.goto(show(HTML))
  const failed = expect.stringMatching(/^AssertionError: expect\(.* was not met within 50 ms/)
  for (const [name, holds, fails] of CASES) {
    const outcomes = await Promise.all([
      assert(page, name, holds, false),
      assert(page, name, fails, true),
      assert(page, name, fails, false),
      assert(page, name, holds, true),
    ])
    expect(outcomes, `${name} on ${holds[0]}`).toEqual(['no failure', 'no failure', failed, failed])
  }
})

test('options turn a matcher round or loosen it', async ({ page }) => {
  await page.setContent(HTML)
  await expect(page.locator('#no')).toBeChecked({ checked: false })
  await expect(page.locator('#gone')).toBeVisible({ visible: false })
  await expect(page.locator('#name')).not.toBeEnabled({ enabled: false })
  await expect(page.locator('h1')).toHaveText('GREEN TEA', { ignoreCase: true, useInnerText: true })
  await expect(page).toHaveURL((url) => url.protocol === 'about:')
})

test('a missing element fails a matcher and its negation alike', async ({ page }) => {
  await page.setContent('<p>Tea</p>')
  for (const assertion of [expect(page.locator('h1')), expect(page.locator('h1')).not]) {
    expect(await failureOf(assertion.toHaveText('Tea', BRIEFLY))).toContain('Received: no element')
    expect(await failureOf(assertion.toBeChecked(BRIEFLY))).toContain('Received: no element')
    expect(await failureOf(assertion.toMatchTree('- heading', BRIEFLY))).toContain('No element matches')
  }
})

test('a matcher sees a late change, announced or not', async ({ page }) => {
  await page.setContent(
    `<p id="p">Wait</p><input id="i"><script>setTimeout(() => (p.textContent = 'Done'), 50); setTimeout(() => (i.value = 'x'), 150)</script>`,
  )
  await expect(page.locator('p')).toHaveText('Done')
  await expect(page.locator('input')).toHaveValue('x')
})

test('a failure gives the locator, what was expected and what was there', async ({ page }) => {
  await page.setContent(HTML)
  expect(await failureOf(expect(page.getByRole('listitem'), 'the menu').toHaveText(['One', /x/], BRIEFLY)))
    .toMatchInlineSnapshot(`
    "AssertionError: the menu: expect(getByRole('listitem')).toHaveText() was not met within 50 ms
      Expected: ['One', /x/]
      Received: ['One', 'Two', 'Three']"
  `)
  expect(await failureOf(expect('text').toBeVisible())).toBe('InvalidArgument: toBeVisible() takes a locator or a page')
})

test('a password is in no tree and no failure', async ({ page }) => {
  await page.setContent('<input type="password" aria-label="Secret" value="plum-tuba-9931">')
  expect(await page.locator('body').ariaSnapshot()).toBe('- textbox "Secret": ••••••')
  await expect(page.getByLabel('Secret')).toHaveValue('plum-tuba-9931')
  expect(await failureOf(expect(page.getByLabel('Secret')).toHaveValue('other', BRIEFLY))).toMatch(
    /Received: '(?!plum)/,
  )
})

test('a tree has roles, states, values and links, and nothing hidden', async ({ page }) => {
  await page.setContent(`<nav aria-label="Main"><a href="/a">A: b</a></nav>
    <style>p::before { content: "Note: " }</style><p>one<br>two <em>three</em></p>
    <div aria-hidden="true"><button>No</button></div> <div style="visibility: hidden">No <b style="visibility: visible">Yes</b></div>
    <details><summary>More</summary>No</details> <input placeholder="Find" aria-label="Search" value="1.50">
    <button disabled aria-pressed="true">Bold</button>`)
  const yaml = await page.locator('body').ariaSnapshot()
  expect(yaml).toMatchInlineSnapshot(`
    "- navigation "Main":
      - 'link "A: b"':
        - /url: /a
    - paragraph:
      - text: "Note: one two"
      - emphasis: three
    - text: "Yes"
    - group: More
    - textbox "Search":
      - /placeholder: Find
      - text: "1.50"
    - button "Bold" [disabled] [pressed]"
  `)
  await expect(page).toMatchTree(`- /children: deep-equal\n${yaml}`)
})
