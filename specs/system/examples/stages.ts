/** For each TypeScript example in the docs, in the order of its page: the spec file in which it runs, word for word. */
import { IMPORTS } from '../harness/project.ts'

type Stage = (example: string) => string

const whole: Stage = (example) => (example.includes("from 'ridealong'") ? example : IMPORTS + example)

/** A fragment, between what it needs and a check of what it did. */
const steps =
  (before: string, after: string): Stage =>
  (example) =>
    `${IMPORTS}test('example', async ({ page, net, scene }) => {\n${before}\n${example}\n${after}\n})`

const on = (html: string) => `await page.goto('/cart'); await page.setContent(${JSON.stringify(html)})`
const says = (text: string) => `await expect(page.locator('output')).toHaveText(${JSON.stringify(text)})`
const SAY = '<output></output><script>const say = (text) => document.querySelector("output").append(text)</script>'

/** A call of the plugin, whose options are then checked. */
const plugin =
  (check: string): Stage =>
  (example) =>
    `${IMPORTS}import { ridealong as real } from 'ridealong/config'
    let options
    const ridealong = (given) => (options = real(given).api.options)
    ${example}
    test('example', ({ trace }) => ${check})`

/** The fixture shop is at `FIXTURES`, and `sign-in.ts` is the example of that name. */
const inShop: Stage = (example) =>
  example.replace(/\n(?=test)/, "\ntest.override({ baseURL: process.env.FIXTURES, signIn: 'sign-in.ts' })\n")

/** An example that is a file of its own gets a spec that imports it as `it`. */
const imported =
  (file: string, check: string): Stage =>
  () =>
    `${IMPORTS}import it from './${file}'\ntest.override({ baseURL: process.env.FIXTURES })
    test('example', async ({ page }) => { ${check} })`

export const STAGES: Record<string, Stage[]> = {
  'README.md': [inShop],
  'docs/fixtures.md': [
    (example) => example.replace(/\n(?=test\()/, '\ntest.use({ baseURL: process.env.FIXTURES })\n'),
    whole,
    whole,
  ],
  'docs/getting-started.md': [imported('config.ts', "expect(it.plugins[0].api.options).toHaveProperty('baseURL')")],
  'docs/emulation.md': [
    whole,
    steps(
      `await net.stub('/account', { body: '<p></p><script>setTimeout(() => (document.body.textContent = "Signed out at " + new Date().getHours()), 15 * 60_000)</script>' })`,
      '',
    ),
    plugin("expect(options.video).toBe('retain-on-failure')"),
  ],
  'docs/input.md': [
    steps(
      on(`${SAY}<table><tr oncontextmenu="say('menu ')"><td>Teapot</table>
        <input aria-label="Note" onselect="this.onselect = null; say(this.value)">
        <p draggable="true">Alpha</p><p ondragover="return false" ondrop="say(' dropped ')">Gamma</p>
        <button onclick="say(event.isTrusted)">Full screen</button>`),
      says('menu gift dropped true'),
    ),
    steps(
      on('<input type="file" id="file" hidden><button onclick="file.click()">Attach</button>'),
      "await expect(page.locator('input')).toHaveValue(/receipt.pdf$/)",
    ),
    steps(on(`<button onclick="navigator.clipboard.writeText('/share/1')">Copy link</button>`), ''),
  ],
  'docs/managed-browsers.md': [plugin('expect(options.allowDebugger).toBe(false)')],
  'docs/net.md': [
    whole,
    steps(
      `await page.goto('/cart')
      await page.evaluate(() => Promise.all([
        fetch('/api/items/1?page=2'), fetch('/api/items/2?page=2'), order(),
        post('/graphql', { query: 'mutation AddItem { add }' }),
      ]))`,
      '',
    ),
    steps(
      "await page.goto('/cart')",
      `expect(await page.evaluate(async () => {
        const get = (url, method) => fetch(url, { method }).then((answer) => answer.json(), () => 'failed')
        const first = (source, type) => new Promise((done) => source.addEventListener(type, ({ data }) => done(data)))
        return [
          await get('/api/user'), await get('/api/pay', 'POST'), await get('/api/search?q=tea'), await get('/api/other'),
          await first(new EventSource('/api/prices'), 'price'), await first(new WebSocket('wss://chat.example/a'), 'message'),
          await get('/a.png'),
        ]
      })).toEqual([
        { error: 'down' }, 'failed', [], { url: '/api/other?flag=on', tenant: 'acme' },
        '{"euros":24}', '{"text":"Hello"}', 'failed',
      ])`,
    ),
    steps(
      "await page.goto('/cart')",
      `expect(await page.evaluate(() => fetch('/api/basket').then((answer) => answer.json()))).toEqual({ url: '/api/basket', discount: 10 })
      expect(await page.evaluate(() => new Promise((done) => Object.assign(new WebSocket('wss://chat.example/a'), {
        onopen() { this.send('hi') }, onmessage: ({ data }) => done(data),
      })))).toBe('You said hi')`,
    ),
    steps(
      "await page.goto('/cart'); await page.evaluate(() => fetch('/api/kept').then((answer) => answer.json()))",
      `const ask = (url) => page.evaluate((url) => fetch(url).then(() => 'answered', () => 'refused'), url)
      expect([await ask('/api/kept'), await ask('/api/new')]).toEqual(['answered', 'refused'])`,
    ),
    steps(on(`<button onclick="location = '/export'">Export</button>`), "expect(file.text()).toBe('a,b')"),
  ],
  'docs/page.md': [whole, whole],
  'docs/reach.md': [
    steps(on(`${SAY}<button onclick="say(prompt())">Rename</button>`), says('Ada')),
    steps(
      `await net.stub('/consent', { headers: { 'content-type': 'text/html' }, body: '<button onclick="opener.postMessage(1, \\'*\\')">Allow</button>' })
      ${on(`${SAY}<button onclick="window.open('/consent'); onmessage = () => say('allowed')">Sign in</button>`)}`,
      says('allowed'),
    ),
  ],
  'docs/reading.md': [
    steps("await page.goto('/cart')", "await expect(page.getByRole('status')).toHaveText('Order placed')"),
    steps(
      on(`<h2>Balances</h2><table aria-label="By customer"><tr><th>Customer<th>Owes<tr><td>Ada<td>€12</table>
        <p role="status">Saved</p>`),
      `expect({ sections, tables, notifications }).toMatchObject({
        sections: [{ heading: 'Balances', level: 2 }],
        tables: [{ name: 'By customer', headers: ['Customer', 'Owes'], rows: [['Ada', '€12']] }],
        notifications: [{ role: 'status', text: 'Saved' }],
      })`,
    ),
    steps(
      "await page.goto(process.env.FIXTURES + 'reading/react.html'); const handlers =",
      "expect(handlers[0]).toMatchObject({ name: 'onClick', element: 'button#save', depth: 1, component: 'Editor' })",
    ),
    whole,
  ],
  'docs/recording.md': [whole],
  'docs/replay.md': [
    (example) => `${example}${IMPORTS}test('example', () => expect(ridealong(inCI).api.options.replay).toBe('api'))`,
  ],
  'docs/report.md': [plugin('expect([options.trace, trace]).toEqual([false, true])')],
  'docs/scene.md': [
    whole,
    steps("await page.goto('/sales')", ''),
    (example) => `${example}import { expect } from 'ridealong'
      test('example', async ({ page, scene }) => {
        ${on('<div class="board"><p class="card bug open" data-key="k">Leak</p><input></div>')}
        await expect(scene.getByRole('bug').and(scene.selected())).toHaveId('k')
        await scene.insert('Drip')
        await expect(page.locator('input')).toHaveValue('Drip')
      })`,
  ],
  'docs/screenshots.md': [
    steps(
      on('<dialog open>Paid at <time>noon</time></dialog>'),
      "expect(png.toString('latin1', 1, 4)).toBe('PNG'); expect((await import('node:fs')).existsSync('dialog.jpg')).toBe(true)",
    ),
  ],
  'docs/secrets.md': [plugin('expect(options.secrets).toHaveLength(2)')],
  'docs/signing-in.md': [
    plugin("expect(options.signedOutWhen).toBe('/login')"),
    inShop,
    imported('sign-in.ts', 'await it({ page })'),
  ],
  'docs/test-data.md': [inShop, inShop],
  'docs/troubleshooting.md': [whole],
}
