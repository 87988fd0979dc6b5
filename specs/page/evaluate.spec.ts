import { expect, test } from 'ridealong'
import { failureOf, show } from './pages.ts'

test('values go to the page and come back whole', async ({ page }) => {
  const value: Record<string, unknown> = {
    nothing: undefined,
    nan: NaN,
    big: 2n,
    date: new Date(5),
    pattern: /a/g,
    map: new Map([[1, [-0]]]),
    text: '</script>`${x}`\u2028',
  }
  value.self = value
  expect(await page.evaluate((given) => given, value)).toEqual(value)
})

test("it runs in the page's own world, and takes expressions, statements and promises", async ({ page }) => {
  await page.setContent('<p>a</p><p>b</p><script>const answer = 42</script>')
  expect(await page.evaluate('answer + 1')).toBe(43)
  expect(await page.evaluate('const half = answer / 2; half')).toBe(21)
  expect(await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 10, 'late')))).toBe('late')
  expect(
    await page
      .locator('p')
      .last()
      .evaluate((p, end) => p.textContent + end, '!'),
  ).toBe('b!')
  expect(await page.locator('p').evaluateAll((all) => all.map((p) => p.textContent))).toEqual(['a', 'b'])
  expect(await page.locator('h1').evaluateAll((all) => all.length)).toBe(0)
  expect(
    await page.evaluate(() => ({ rect: new DOMRect(1, 2, 3, 4), node: document.body, error: new TypeError('x') })),
  ).toMatchObject({
    rect: { x: 1, width: 3 },
    node: 'ref: <Node>',
    error: { name: 'TypeError', message: 'x' },
  })
})

test('what goes wrong is named', async ({ page }) => {
  const outer = String(Math.random())
  expect(await failureOf(page.evaluate(() => outer))).toMatch(
    /ReferenceError: outer is not defined\n.*Pass them as its argument/,
  )
  expect(await failureOf(page.evaluate(() => Promise.reject(new RangeError('too far'))))).toBe(
    'EvaluateFailed: the page threw RangeError: too far',
  )
  expect(await failureOf(page.evaluate('1 +'))).toMatch(
    /^InvalidArgument: the code to evaluate is not valid JavaScript/,
  )
  expect(await failureOf(page.evaluate(String, () => 1))).toMatch(/^InvalidArgument/)
})

test('a function that the page navigates away from is not run again', async ({ page }) => {
  await page.goto(show('one'))
  const leave = (to: string) => new Promise(() => ((sessionStorage.runs += 'x'), location.replace(to)))
  await page.evaluate(() => (sessionStorage.runs = ''))
  expect(await failureOf(page.evaluate(leave, show('two')))).toMatch(/^EvaluateFailed.*the page navigated/)
  expect(await page.evaluate(() => sessionStorage.runs)).toBe('x')
})
