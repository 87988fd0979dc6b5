import { expect, test } from 'ridealong'

const RED = 'rgb(255, 0, 0)'

test('state rules work when nested, escaped, negated, adopted or added late', async ({ page }) => {
  await page.setContent(`<style>
    @layer a { @media (min-width: 1px) { .md\\:hover\\:red { &:hover { color: red } } } }
    .dim:not(:hover) { opacity: 0.5 }
    .row:has(input:focus-visible) { color: red }
    </style><p class="md:hover:red dim">One</p><p id=two>Two</p><p class=row><input></p>
    <script>
      const sheet = new CSSStyleSheet()
      document.adoptedStyleSheets = [sheet]
      two.onmouseenter = () => { sheet.insertRule('.late:hover { color: red }'); two.className = 'late' }
    </script>`)
  await page.getByText('One').hover()
  await expect(page.getByText('One')).toHaveCSS('color', RED)
  await expect(page.getByText('One')).toHaveCSS('opacity', '1')
  await page.getByText('Two').hover()
  await expect(page.getByText('Two')).toHaveCSS('color', RED)
  await expect(page.getByText('One')).toHaveCSS('opacity', '0.5')
  await page.keyboard.press('Tab')
  await expect(page.locator('.row')).toHaveCSS('color', RED)
})

test('a :hover rule works from a style sheet on another origin', async ({ page }) => {
  await page.goto('/input/')
  const sheet = new URL('hover.css', page.url().replace('127.0.0.1', 'localhost')).href
  await page.setContent(`<link rel=stylesheet href="${sheet}"><p class=far>Far</p>`)
  await expect(page.evaluate('document.styleSheets[0].cssRules')).rejects.toThrow('SecurityError')
  await page.getByText('Far').hover()
  await expect(page.getByText('Far')).toHaveCSS('color', RED)
  await page.mouse.move(600, 600)
  await expect(page.getByText('Far')).toHaveCSS('color', 'rgb(0, 0, 255)')
})

test("the states count in the page's selectors, and leave no trace in its markup or its observers", async ({
  page,
}) => {
  await page.setContent(`<style>:hover, :focus { color: red }</style><main><button>Go</button></main><script>
    var changes = 0
    new MutationObserver(() => changes++).observe(document.querySelector('main'), { attributes: true, subtree: true })
    </script>`)
  await page.getByRole('button').click()
  const seen = await page.evaluate(`({
    matches: document.querySelector('main:focus-within > :focus').matches(':hover'),
    html: document.querySelector('main').outerHTML,
    hasFocus: document.hasFocus(),
    changes,
  })`)
  expect(seen).toEqual({ matches: true, html: '<main><button>Go</button></main>', hasFocus: true, changes: 0 })
  expect(await page.getByRole('main').innerHTML()).toBe('<button>Go</button>')
  expect(await page.content()).not.toContain('ridealong')
  await expect(page.locator('button:focus')).toHaveCount(1)
})

test('a page is activated by input, and not before', async ({ page }) => {
  await page.setContent('<button>Go</button>')
  const isActive = () => page.evaluate('navigator.userActivation.isActive')
  await page.getByRole('button').hover()
  await page.keyboard.press('Escape')
  expect(await isActive()).toBe(false)
  await page.getByRole('button').click()
  expect(await isActive()).toBe(true)
})

test('keyboard focus shows the ring that Chrome draws', async ({ page }) => {
  await page.setContent('<button>Ring</button><button style="outline: none">Bare</button>')
  await page.keyboard.press('Tab')
  await expect(page.getByText('Ring')).toHaveCSS('outline-style', 'auto')
  await page.keyboard.press('Tab')
  await expect(page.getByText('Bare')).toHaveCSS('outline-style', 'none')
  await page.getByText('Ring').click()
  await expect(page.getByText('Ring')).toHaveCSS('outline-style', 'none')
})

test('a row that is redrawn under the resting pointer is hovered again', async ({ page }) => {
  await page.setContent(`<style>button { visibility: hidden } li:hover button { visibility: visible }</style>
    <ul id=list><li>Old <button>Delete</button></ul>`)
  await page.getByRole('listitem').hover()
  await page.evaluate('list.innerHTML = "<li>New <button>Remove</button>"')
  await expect(page.getByRole('button', { name: 'Remove' })).toBeVisible()
})
