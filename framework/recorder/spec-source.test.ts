import fc from 'fast-check'
import { format } from 'oxfmt'
import { expect, test } from 'vitest'
import { toLocatorPattern } from '../shared/text-pattern.ts'
import { changeBetween } from '../shared/tree/change.ts'
import { matchesTree } from '../shared/tree/match.ts'
import { parseTemplate } from '../shared/tree/parse.ts'
import { specFrom, stepsOf } from './spec-source.ts'

const node = (role, name, ...children) => ({ role, name, children })
const role = (kind, name) => [{ by: 'role', role: kind, name: toLocatorPattern(name) }]
const act = (t, action, query?) => ({ type: 'action', t, action, query })
const click = (t, name) => act(t, { do: 'click' }, role('button', name))
const request = (t, method, path, more?) => ({
  type: 'request',
  t,
  method,
  url: `https://shop.test${path}`,
  status: 200,
  ...more,
})
const change = (t, before, after, more?) => ({ type: 'change', t, change: changeBetween(before, after), ...more })
const OPEN = act(0, { do: 'goto', url: 'https://shop.test/' })

async function bodyOf(...events) {
  const { source } = await specFrom([OPEN, ...events])
  const formatted = await format('a.ts', source, { printWidth: 120, semi: false, singleQuote: true })
  expect(formatted).toMatchObject({ errors: [], code: source })
  return source.split('\n').slice(5, -2).join('\n').replace(/^ {2}/gm, '')
}

test('a sign-in reads as a person would write it', async () => {
  const [email, password] = [role('textbox', 'Email'), [{ by: 'label', pattern: toLocatorPattern('Password') }]]
  const { source } = await specFrom(
    [
      OPEN,
      act(2000, { do: 'click' }, email),
      ...['a', 'ad', 'ada'].map((text, i) => act(2100 + i, { do: 'fill', text }, email)),
      act(3000, { do: 'press', key: 'Tab' }, email),
      act(3100, { do: 'fill', text: '', secret: 'Password' }, password),
      act(4000, { do: 'press', key: 'Enter' }, password),
      request(4010, 'POST', '/api/login', { fields: { user: 'ada', nonce: 'x' } }),
      request(4020, 'POST', '/analytics/collect'),
      { type: 'navigation', t: 4100, url: 'https://shop.test/users/4711' },
      change(
        4300,
        undefined,
        node('main', '', node('heading', 'Hello, ada'), node('paragraph', '', 'Last seen 2026-03-04')),
      ),
    ],
    { title: "ada's sign-in" },
  )
  expect(source).toMatchInlineSnapshot(`
    "import { expect, test } from 'ridealong'

    test("ada's sign-in", async ({ page, net }) => {
      const password = process.env.E2E_PASSWORD
      if (!password) throw new Error('Set the environment variable E2E_PASSWORD to what goes into "Password".')

      await page.goto('https://shop.test/')

      await page.getByRole('textbox', { name: 'Email' }).fill('ada')
      const passwordField = page.getByLabel('Password')
      await passwordField.fill(password)
      await passwordField.press('Enter')
      await expect(net).toHaveRequest({ method: 'POST', url: '/api/login', body: { user: 'ada' }, status: 200 })
      await expect(page).toHaveURL(/\\/users\\/\\d+$/)
      await expect(page.getByRole('main')).toMatchTree(\`
        - heading "Hello, ada"
        - paragraph: /Last seen \\\\d+-\\\\d+-\\\\d+/
      \`)
    })
    "
  `)
})

test('polling is left out, and an earlier call cannot satisfy a later assertion', async () => {
  const polls = [500, 1500, 2500, 3500, 4500, 5500].map((t) => request(t, 'GET', '/api/inbox'))
  const body = await bodyOf(
    ...polls,
    click(2400, 'Add'),
    request(2410, 'PUT', '/api/carts/91/items'),
    click(3400, 'Add'),
    request(3410, 'PUT', '/api/carts/91/items'),
    click(4400, 'Help'),
  )
  expect(body).toMatchInlineSnapshot(`
    "const addButton = page.getByRole('button', { name: 'Add' })
    await addButton.click()
    await expect(net).toHaveRequest({ method: 'PUT', url: '/api/carts/*/items', status: 200 })

    net.clear()
    await addButton.click()
    await expect(net).toHaveRequest({ method: 'PUT', url: '/api/carts/*/items', status: 200 })

    await page.getByRole('button', { name: 'Help' }).click()"
  `)
})

test('a counter is exact only where nothing else shows that the step worked', async () => {
  const [one, two] = ['1 like', '2 likes'].map((text) => node('status', '', text))
  expect(await bodyOf(click(2000, 'Like'), change(2100, one, two))).toContain('- status: 2 likes')
  expect(await bodyOf(click(2000, 'Like'), request(2010, 'POST', '/likes'), change(2100, one, two))).toContain(
    String.raw`- status: /\\d+ likes?/`,
  )
})

test('what changes by itself, or long after, is not asserted', async () => {
  const page = (news, ...more) => node('main', '', { ...node('paragraph', '', news), ref: 'e1' }, ...more)
  const ticks = [2000, 3000].map((t) => change(t, page('Rain'), page('Snow'), { touched: ['e1>text'] }))
  const body = await bodyOf(
    ...ticks,
    click(4000, 'Save'),
    change(4100, page('Snow'), page('Hail', node('status', '', 'Saved'))),
    change(12_000, page('Snow'), page('Hail', node('alert', '', 'Session ends soon'))),
  )
  expect(body).toMatchInlineSnapshot(`
    "await page.getByRole('button', { name: 'Save' }).click()
    await expect(page.getByRole('main')).toMatchTree(\`- status: Saved\`)"
  `)
})

test('a row that has gone is asserted to be hidden, and a changed one is named', async () => {
  const row = (name, state) => node('row', `${name} ${state}`, node('cell', name), node('cell', state))
  const body = await bodyOf(
    click(2000, 'Remove'),
    change(2100, node('table', '', row('Mug', 'Open'), row('Pot', 'Open')), node('table', '', row('Pot', 'Sent'))),
  )
  expect(body).toMatchInlineSnapshot(`
    "await page.getByRole('button', { name: 'Remove' }).click()
    await expect(page).toMatchTree(\`
      - row:
        - cell "Pot"
        - cell "Sent"
    \`)
    await expect(page.getByRole('row', { name: 'Mug' })).toBeHidden()"
  `)
})

test('of a new view, the heading is asserted and its list of data is not', async () => {
  const items = ['Mug', 'Pot', 'Cup'].map((name) => node('listitem', '', name))
  const [cart, placed] = [node('heading', 'Cart'), node('heading', 'Order 1001 placed')]
  const body = await bodyOf(
    click(2000, 'Order'),
    change(2100, node('main', '', cart), node('main', '', placed, node('list', '', ...items))),
  )
  expect(body).toContain(String.raw`toMatchTree(${'`'}- heading /Order \\d+ placed/${'`'})`)
})

test('a page that is drawn long after it has arrived is still asserted', async () => {
  const arrival = { type: 'navigation', t: 2100, url: 'https://shop.test/home' }
  const drawn = [
    change(2200, undefined, node('main', '')),
    change(6000, undefined, node('main', '', node('heading', 'Home'))),
  ]
  expect(await bodyOf(click(2000, 'Enter'), arrival, ...drawn)).toContain('- heading "Home"')
})

test('a poll is known by its rhythm even if each call falls on a step of its own', async () => {
  const steps = [click(2000, 'A'), click(2500, 'B'), click(3400, 'C')]
  expect(await bodyOf(...steps, ...[2100, 2800, 3500].map((t) => request(t, 'GET', '/api/inbox')))).not.toContain(
    'inbox',
  )
})

test('a single call is known to be a poll if an interval has made it', async () => {
  const call = (polled?: boolean) => bodyOf(click(2000, 'A'), request(2100, 'GET', '/api/inbox', { polled }))
  expect(await call(true)).not.toContain('inbox')
  expect(await call()).toContain('inbox')
})

test("a poll's first answer is no effect of the click that it happens to follow", async () => {
  const [before, after] = [[], ['3 agents online']].map((text) => node('main', '', node('paragraph', '', ...text)))
  const polled = [
    request(1990, 'GET', '/api/online', { polled: true }),
    change(2050, before, after, { touched: ['>text'] }),
  ]
  const field = role('textbox', 'Email')
  expect(
    await bodyOf(act(2000, { do: 'click' }, field), ...polled, act(2200, { do: 'fill', text: 'ada' }, field)),
  ).toBe("await page.getByRole('textbox', { name: 'Email' }).fill('ada')")
  expect(await bodyOf(click(2000, 'Help'), ...polled)).not.toContain('online')
})

test('steps at an even pace that each ask for something else are no poll', async () => {
  const steps = [10, 400, 10].flatMap((delay, i) => [
    click(2000 + 1000 * i - delay, `Page ${i}`),
    request(2000 + 1000 * i, 'GET', `/api/users?page=${i}`),
  ])
  expect((await bodyOf(...steps)).match(/toHaveRequest/g)).toHaveLength(3)
})

test('a slow outcome gets the time that it took', async () => {
  const body = await bodyOf(
    click(2000, 'Export'),
    request(2010, 'POST', '/api/exports', { took: 9000 }),
    change(11_100, undefined, node('main', '', node('heading', 'Ready'), node('paragraph', '', 'Take it'))),
  )
  expect(body.match(/timeout: \d+/g)).toEqual(['timeout: 20000', 'timeout: 20000'])
})

test('locators within locators are laid out as the formatter has them', async () => {
  const item = [{ by: 'role', role: 'listitem' }]
  const body = await bodyOf(
    act(2000, { do: 'drag', target: role('region', 'Done') }, [
      ...item,
      { by: 'filter', hasText: toLocatorPattern('a.b(') },
    ]),
    act(4000, { do: 'click' }, [
      ...item,
      { by: 'filter', has: [{ by: 'text', pattern: toLocatorPattern('Tea', true) }] },
    ]),
    act(6000, { do: 'click' }, [...item, { by: 'filter', has: [{ by: 'text', pattern: toLocatorPattern('Tea') }] }]),
    act(7000, { do: 'click' }, [...item, { by: 'or', query: [{ by: 'text', pattern: toLocatorPattern('Tea') }] }]),
    act(8000, { do: 'drag', target: role('region', 'Doing') }, item),
  )
  expect(body).toContain("\n  .dragTo(page.getByRole('region', { name: 'Done' }))")
})

test('any text from a page stays text, and its assertion matches the page', async () => {
  const piece = fc.constantFrom(
    '`',
    '${x}',
    "'",
    '"',
    '\\',
    '/',
    '*/',
    ': ',
    ' #',
    '\u2028',
    '\u001b',
    '[',
    '12',
    'ab',
    ' ',
    '😀',
    '日本',
  )
  const text = fc
    .array(piece, { maxLength: 12 })
    .map((pieces) => `${pieces.join('')}z`.replace(/[^\S\u2028]+/g, ' ').trim())
  const AsyncFunction = (async () => {}).constructor as any
  await fc.assert(
    fc.asyncProperty(text, async (typed) => {
      const shown = `${typed.replace(/\s+/g, ' ')} saved`
      const tree = node('status', '', shown)
      const body = await bodyOf(
        act(2000, { do: 'fill', text: typed }, role('textbox', typed)),
        change(2100, undefined, tree),
      )
      const seen: unknown[] = []
      const page = { getByRole: (_role, { name }) => ({ fill: (value) => seen.push(name, value) }) }
      const check = () => ({ toMatchTree: (yaml) => seen.push(matchesTree(tree, parseTemplate(yaml))) })
      await new AsyncFunction('page', 'expect', body)(page, check)
      expect(seen).toEqual([typed, typed, true])
    }),
    { seed: 6, numRuns: 150 },
  )
})

test.each([
  ['https://shop.test', 'https://shop.test/api/metrics', true],
  ['https://shop.test', 'https://api.shop.test/invoices/7/collect', true],
  ['https://analytics.acme.test', 'https://analytics.acme.test/api/reports', true],
  ['https://acme.test', 'https://analytics.acme.test/events', false],
  ['https://shop.test', 'https://other.test/collect', false],
  ['https://shop.test', 'https://shop.test/cdn-cgi/rum', false],
])('on %s, a POST to %s is asserted: %s', async (site, url, asserted) => {
  const events = [act(0, { do: 'goto', url: site }), click(2000, 'Save'), request(2010, 'POST', '', { url })]
  expect((await specFrom(events)).source.includes('toHaveRequest')).toBe(asserted)
})

test('a reload that is noticed late begins with its request, which is then no effect of the step before', () => {
  const page = request(5000, 'GET', '/', { kind: 'document', took: 900 })
  const { steps } = stepsOf([OPEN, click(2000, 'Save'), page, act(6000, { do: 'reload' })] as never)
  expect(steps.map(({ after }) => after)).toEqual([[], [], [page]])
})

test('a step waits for the scripts of the document that the step before has loaded', async () => {
  const arrive = (t, path) => ({ type: 'navigation', t, url: `https://shop.test${path}` })
  const events = [
    OPEN,
    click(2000, 'New'),
    arrive(2100, '/new'),
    click(4000, 'Add'),
    arrive(4100, '/new'),
    click(6000, 'Done'),
  ] as never
  const merged = stepsOf(events)
  for (const step of merged.steps.slice(1, 3))
    step.findings = { assertions: [], requests: [], took: 0, moves: true, loads: true }
  const { source } = await specFrom(events, { baseURL: 'https://shop.test' }, merged)
  expect(source.match(/wait[A-Z].*/g)).toEqual(["waitForURL('/new')", 'waitForLoadState()'])
})
