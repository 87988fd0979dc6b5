import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { dirname, join } from 'node:path'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { liveProject, refIn } from './harness/live.ts'
import { CLI, eventually, start, startSites } from './harness/processes.ts'

const PASSWORD = 'correct-horse-battery'
let site: string
let live: ReturnType<typeof liveProject>

beforeAll(async () => {
  site = (await startSites()).url
  live = liveProject(`{ baseURL: '${site}', timeout: 20_000, secrets: ['The end'] }`, { SHOP_PASSWORD: PASSWORD })
})

function addressOf({ where }: typeof live) {
  const folder = join(where.env.RIDEALONG_HOME, 'live')
  const file = join(folder, readdirSync(folder)[0]!)
  return { file, ...JSON.parse(readFileSync(file, 'utf8')) }
}

test('says what is wrong before any browser starts', async () => {
  expect(await live.cli('read')).toMatchObject({ code: 3, stderr: expect.stringContaining('ridealong open URL') })
  expect(await live.cli('clck')).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean `click`?') })
  const { code, stdout } = await live.cli('--json', 'act')
  expect([code, JSON.parse(stdout).error.code]).toEqual([2, 'Usage'])
  expect(await live.json('status')).toMatchObject({ running: false })
})

test('opens the shop, signs in, orders, sees the request, and saves a spec that passes', async () => {
  const printed = [await live.ok('open', '/shop/')]
  const step = async (...args: string[]) => printed[printed.push(await live.ok(...args)) - 1]!
  const [signIn = ''] = printed

  expect(await step('fill', refIn(signIn, 'textbox "Email"'), 'ada@shop.test')).toBe(
    "fill page.getByRole('textbox', { name: 'Email' })",
  )
  await step('act', refIn(signIn, 'textbox "Password"'), '--env', 'SHOP_PASSWORD', '--keys', 'Enter')
  await step('click', 'li:has-text("Teapot") button')
  await step('click', 'link:Cart')
  await step('select', 'combobox:Delivery', 'Express')
  await step('act', 'button:Order')
  await step('wait-stable')
  expect(await step('text')).toMatch(/# Order \d+ placed/)
  expect(await live.json('net', 'log', 'POST /api/orders')).toMatchObject([
    { status: 201, body: { delivery: 'express' } },
  ])

  const [cookie] = await live.json('cookies', '--reveal')
  await step('batch', 'net log --bodies', 'net headers /api/orders', 'cookies', 'inspect', 'steps')
  expect(await step('save', 'order.spec.ts', '--title', 'orders a teapot')).toContain('E2E_PASSWORD')
  const spec = live.read('order.spec.ts')
  for (const secret of [PASSWORD, cookie.value]) expect(printed.join() + spec).not.toContain(secret)
  expect(spec).toContain("toHaveRequest({ method: 'POST', url: '/shop/api/orders', status: 201 })")
  expect((await live.cli('save', 'order.spec.ts')).stderr).toContain('--force')

  const run = await live.vitest(['--test-timeout=120000'], { E2E_PASSWORD: PASSWORD })
  expect(run.output).toContain('1 passed')
  expect(run.code).toBe(0)

  const stale = await live.cli('click', refIn(signIn, 'button "Sign in"'))
  expect(stale).toMatchObject({ code: 1, stderr: expect.stringContaining('StaleRef') })
})

test('acts in frames by ref and by --tab, and keeps tabs apart', async () => {
  const page = await live.ok('open', '/reading/frames.html', '--new')
  await live.ok('fill', '#holder', 'Ada', '--tab', 'card payment')
  const paid = await live.ok('act', refIn(page, 'button "Pay"'))
  expect(paid).toContain("click page.getByTitle('Payment').contentFrame().getByRole('button', { name: 'Pay' })")
  expect(paid).toMatch(/\+ +status \[ref=e\d+\]: Paid by Ada/)

  expect((await live.cli('click', refIn(page, 'button "Pay"'), '--tab', '0')).stderr).toContain('another tab')
  expect(await live.json('tab', 'close')).toMatchObject([{ current: true, title: 'Tea shop' }])
})

test('single commands act, say what happened by the way, and can all be saved', async () => {
  await live.ok('batch', 'navigate /reading/workbench.html', 'steps --clear')
  const steps: [command: string, printed: string | RegExp][] = [
    ['dismiss', 'declined consent'],
    ['act button:Delete', /^click .*\n {2}main.*\n-.*\n\+.*Kept\n! The confirm dialog "Sure\?" was dismissed/],
    ['act button:Delete --accept', 'Deleted'],
    ['type label:Words 007', "type page.getByRole('textbox', { name: 'Words' })"],
    ['type label:Words -8 --append --submit enter', 'press Enter'],
    ['diff', 'Sent 007-8 by Send'],
    ['fill #words new --submit form', 'submit the form of page.'],
    ['text status:', 'Sent new by script'],
    ['hover button:Info', 'hover page.'],
    ['find "a tip"', "page.getByText('A tip')"],
    ['drag #card #zone', "to page.getByText('Zone')"],
    ['html #said', '<p role="status" id="said">Dropped</p>'],
    ['style #zone padding-top', 'padding-top: 20px'],
    ['act link:Elsewhere', 'Tab 1 has opened'],
    ['click button:Two --tab done', 'click page.'],
    ['tab close 1', 'Workbench'],
    ['scroll bottom', 'which is the end'],
    ['eval "[scrollY > 0, new Set([1n])]"', /true,\s+\[\s+"1"/],
    ['storage theme', /theme {2}dark/],
    ['captcha', 'No captcha.'],
    ['screenshot page.png', 'page.png'],
  ]
  const outputs = (await live.ok('batch', ...steps.map(([command]) => command))).split(/^\$ .*\n/m).slice(1)
  steps.forEach(([command, printed], i) => expect(outputs[i], command).toMatch(printed))
  expect(readFileSync(join(live.folder, 'page.png')).subarray(1, 4).toString()).toBe('PNG')
  expect((await live.cli('find', 'no such words')).code).toBe(1)

  await live.ok('save', 'workbench.spec.ts')
  const run = await live.vitest(['workbench', '--test-timeout=120000'])
  expect(run.code, live.read('workbench.spec.ts') + run.output).toBe(0)
})

test('saves a fetch whose answer is streamed, as a recording does', async () => {
  const chat = createServer((request, response) => {
    if (request.method === 'POST')
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: Hi\n\n')
    else
      response
        .setHeader('content-type', 'text/html')
        .end(`<button onclick="fetch('/ask', { method: 'POST' }).then(() => this.after('Answered'))">Ask</button>`)
  }).listen(0, '127.0.0.1')
  onTestFinished(() => chat.close().closeAllConnections())
  await once(chat, 'listening')
  const url = `http://127.0.0.1:${(chat.address() as AddressInfo).port}/`
  await live.ok(
    'batch',
    `open ${url} --new`,
    'steps --clear',
    'click button:Ask',
    'text text:Answered',
    'save chat.spec.ts',
    'tab close',
  )
  expect(live.read('chat.spec.ts')).toContain("toHaveRequest({ method: 'POST', url: '/ask', status: 200 })")
})

test('prints no secret unless asked, and nothing that a terminal would obey', async () => {
  const commands = ['eval document.cookie', 'eval localStorage.accessToken', 'storage', 'read', 'html #hostile', 'tree']
  for (const flags of [[], ['--json']]) {
    const output = await live.ok('batch', ...commands, ...flags)
    expect(output).not.toMatch(/tok-5f2b|v-9081|The end|[^\P{Cc}\n]|\u202e/u)
    expect(output).toContain('Red\\u001b[31m')
  }
  expect(await live.ok('storage', 'accessToken', '--reveal')).toContain('tok-5f2b9c81d7e64a03')
  const thrown = await live.cli('eval', 'Promise.reject(hostile.textContent + localStorage.accessToken)')
  expect(thrown.stderr).toMatch(/EvaluateFailed.*Red\\u001b.*\[redacted\]/)
})

test('follows and changes traffic', async () => {
  const tail = start(process.execPath, [CLI, 'net', 'tail', 'slow'], live.where)
  await tail.printed(/Following/)
  await live.ok(
    'batch',
    'net override **/slow --query page=2 --header "x-locale: nb"',
    'click button:Ask',
    'wait-stable',
  )
  expect(await live.ok('text', 'status:')).toBe('Answer 42')
  await tail.printed(/GET \S+slow\?page=2 200/)
  tail.signalGroup('SIGINT')
  expect((await tail.ended).code).toBe(0)

  expect(await live.ok('net', 'headers', 'slow')).toContain('x-locale: nb')
  expect(await live.json('net', 'clear')).toMatchObject({ overrides: 1 })
  expect(await live.json('net', 'log')).toEqual([])
})

test('a batch is checked whole before it runs, and stops at a failure', async () => {
  const mistyped = await live.cli('batch', 'click "button:Delete all"', 'clck e1')
  expect(mistyped).toMatchObject({ code: 2, stderr: expect.stringContaining('line 2') })
  const failed = await live.cli('batch', 'click #none --timeout 50', 'click "button:Delete all"')
  expect(failed).toMatchObject({ code: 1, stdout: expect.stringContaining('ElementNotFound') })
  expect(await live.ok('text', 'status:')).toBe('Answer 42')
})

test('reads and clicks what a canvas shows', async () => {
  const commands = ['navigate /charts/chartjs.html', 'scene click December', 'scene objects December', 'scene text']
  const [, clicked, objects, drawn] = (await live.json('batch', ...commands)).map(({ result }: any) => result)
  expect(clicked.locator).toBe("scene.getByText('December')")
  expect(objects).toMatchObject([{ role: 'text', name: 'December' }])
  expect(drawn.text).toContain('Teapots')
})

test("the session is its owner's alone, and `stop` leaves nothing of it", async () => {
  const { file, socket } = addressOf(live)
  if (process.platform !== 'win32')
    expect([file, dirname(socket)].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0])
  expect((await live.cli('open', '/shop/', '--browser', 'attach')).stderr).toContain('already running')

  expect(await live.ok('stop')).toContain('Ended the live session')
  expect([file, socket].filter(existsSync)).toEqual([])
})

test('a session ends by itself when idle, and one that was killed is replaced', async () => {
  const other = liveProject('{ headless: true }')
  await other.ok('tab', 'new')
  process.kill(addressOf(other).pid, 'SIGKILL')
  await eventually(async () => expect(await other.json('status')).toMatchObject({ running: false }))

  await other.ok('tab', 'new', '--idle', '1')
  await eventually(() => expect(readdirSync(join(other.where.env.RIDEALONG_HOME, 'live'))).toEqual([]))
})
