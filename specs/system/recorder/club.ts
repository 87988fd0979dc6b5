/** A small site with the things that a recorder gets wrong, and a flow of fifteen steps through all of them. */
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { chromium, type Page } from '@playwright/test'
import { freePort } from '../../../scripts/free-port.ts'
import { personAt, type Person } from '../../real-apps/flows/flow.ts'
import { startDesktop } from '../harness/desktop.ts'
import { atEnd, CLI, start } from '../harness/processes.ts'
import { configWith, createProject } from '../harness/project.ts'

const framed = (main: string) => `<!doctype html><meta charset="utf-8"><title>Club</title>
  <header><a href="/">Home</a> <span>Fork</span></header><main>${main}</main><footer><span>English</span></footer>`

const HOME = framed(`<h1>Tea club</h1>
  <button id="ask">Compute</button> <p id="answer"></p> <button id="brew">Brew</button>
  <button id="pin" aria-label="Pin">*</button> <button id="undo" title="Undo">&#xf0e2;</button> <p id="said"></p>
  <a href="#mine" id="mine">Created by you 3</a>
  <button id="sort">Sort</button><div id="menu" hidden style="position: absolute"><span>Newest first</span></div>
  <svg width="320" height="50">
    <g><rect width="90" height="40" fill="#ddd"/><text x="8" y="24">Kettle</text><circle cx="100" cy="20" r="8"/></g>
    <g transform="translate(200)"><rect width="90" height="40" fill="#ddd"/><text x="8" y="24">Teapot</text><circle cx="-10" cy="20" r="8"/></g>
  </svg>
  <form>
    <select aria-label="Members" size="3"><option>Ada<option>Grace<option>Linus</select>
    <select aria-label="Invited" name="invited" size="3" multiple></select>
    <label>Title <input name="title"></label> <button>Post</button>
  </form>
  <input aria-label="Filter" value="all" onkeyup="rare.hidden = this.value !== 'all'"><b id="rare">Yellow tea</b>
  <ul></ul><p id="draft"></p><div style="height: 200px"></div>
  <script>
    const post = (url, body) => fetch(url, { method: 'POST', body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }).then((it) => it.json())
    const say = (text) => (said.textContent = text)
    const [form, [members, invited]] = [document.forms[0], document.querySelectorAll('select')]
    ask.onclick = async () => (answer.textContent = (await post('/api/answer', {})).value)
    brew.onclick = async () => say((await (await fetch('/api/tea?' + Date.now())).json()).tea)
    pin.onmouseenter = () => pin.setAttribute('aria-label', 'Keep this on top')
    pin.onclick = () => say('It is pinned')
    undo.onclick = () => say('That is undone')
    mine.onclick = () => say('Showing yours')
    sort.onclick = () => (menu.hidden = false)
    addEventListener('click', ({ target }) => target === sort || (menu.hidden = true))
    let from
    for (const port of document.querySelectorAll('circle')) {
      port.onpointerdown = (event) => (event.preventDefault(), (from = port))
      port.onpointerup = () => from !== port && say(from.parentNode.textContent + ' pours into ' + port.parentNode.textContent)
    }
    members.ondblclick = ({ target }) => target.matches('option') && invited.append(new Option(target.text), target.remove() ?? '')
    form.onsubmit = async (event) => {
      event.preventDefault()
      const [a, b] = [crypto.randomUUID(), crypto.randomUUID()]
      const parts = [{ id: a, next: b }, { id: b, previous: a }]
      const made = await post('/api/posts', { title: form.title.value, invited: [...invited.options].map((it) => it.value), parts })
      if (made.error) return say(made.error)
      document.querySelector('ul').innerHTML = '<li><a href="/posts/' + made.id + '">' + made.title + ' <span>now</span></a> <i>2s ago</i>'
    }
    const saveDraft = () => post('/api/draft', {}).then(() => (draft.textContent = 'Draft kept'))
    form.title.addEventListener('input', () => setTimeout(saveDraft, 2500), { once: true })
  </script>`)

export async function useClub({ click, doubleClick, drag, enter, see }: Person, page: Page) {
  await click(page.locator('#ask'))
  await see(page.getByText('42'))
  for (const id of ['brew', 'pin', 'undo', 'mine', 'sort']) await click(page.locator(`#${id}`))
  await click(page.locator('main > div').last())
  await drag(page.locator('circle').first(), page.locator('circle').last())
  await doubleClick(page.getByText('Grace'))
  await enter(page.getByLabel('Title'), 'Spring tasting')
  await see(page.getByText('Draft kept'))
  await click(page.getByText('Post'))
  await click(page.getByRole('link', { name: 'Spring' }))
  await click(page.getByRole('button', { name: 'Close' }))
  await see(page.getByText('Closed'))
}

export async function openClub() {
  const state = { answer: 42, closes: true, posts: [] as { title: string; closed?: boolean; message?: string }[] }
  const server = createServer(async (request, response) => {
    const [body, path] = [await text(request), request.url!]
    const send = (type: string, content: string, status = 200) =>
      response.writeHead(status, { 'content-type': type }).end(content)
    const json = (value: object, status?: number) => send('application/json', JSON.stringify(value), status)
    const post = state.posts[Number(/^\/posts\/(\d+)/.exec(path)?.[1]) - 1]
    if (path === '/api/answer') return json({ value: state.answer })
    if (path.startsWith('/api/wrong'))
      return json(Object.assign(state, path.endsWith('answer') ? { answer: 41 } : { answer: 42, closes: false }))
    if (path.startsWith('/api/tea')) return json({ tea: 'Sencha is ready' })
    if (path === '/api/draft') return json({})
    if (path === '/api/posts') {
      const { title } = JSON.parse(body)
      if (state.posts.some((it) => it.title === title)) return json({ error: 'That title is taken' }, 409)
      return json({ id: state.posts.push({ title }), title }, 201)
    }
    if (!post) return send('text/html', HOME)
    if (request.method === 'POST') {
      Object.assign(post, { closed: state.closes, message: '<p role="status">Your change is saved</p>' })
      return json({})
    }
    const close = `<button onclick="fetch('', { method: 'POST' }).then(() => location.reload())">Close</button>`
    const { message = '' } = post
    delete post.message
    return send(
      'text/html',
      framed(`<h1>${post.title}</h1>${message}${post.closed ? '<b>Closed</b>' : `<b>Open</b>${close}`}`),
    )
  }).listen(0, '127.0.0.1')
  const [desktop, port] = await Promise.all([startDesktop(), freePort(), once(server, 'listening')])
  const stop = () => server.close().closeAllConnections()
  atEnd(stop)
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
  const options = `{ browser: 'launch', baseURL: '${url}', signIn: 'sign-in.ts', launchArgs: process.env.WATCH ? [process.env.WATCH] : [] }`
  const project = createProject(
    { 'vitest.config.ts': configWith(options), 'sign-in.ts': `export default ({ page }) => page.goto('/')` },
    desktop.env,
  )

  /** Gives the recorder when the person is done, and has pressed Ctrl-C. */
  async function record(steps: typeof useClub, ...args: string[]) {
    const env = { ...desktop.env, WATCH: `--remote-debugging-port=${port}` }
    const recorder = start(process.execPath, [CLI, 'record', '/', ...args], { cwd: project.folder, env })
    await recorder.printed(/Recording/)
    const eyes = await chromium.connectOverCDP(`http://127.0.0.1:${port}`)
    const page = eyes
      .contexts()[0]
      .pages()
      .find((it) => it.url().startsWith(url))!
    await steps(personAt(page), page)
    await eyes.close()
    recorder.signalGroup('SIGINT')
    return recorder
  }
  const convert = (...args: string[]) =>
    start(process.execPath, [CLI, 'convert', ...args], { cwd: project.folder, env: desktop.env }).ended
  return { url, state, project, record, convert, stop }
}
