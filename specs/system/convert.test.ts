/** Files in the shapes that other recorders write are converted, and the specs run on the pages that they were made on. */
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readRecording } from '../../framework/recorder/read-recording.ts'
import { specFrom } from '../../framework/recorder/spec-source.ts'
import { atEnd, REPO } from './harness/processes.ts'
import { createProject } from './harness/project.ts'

const SEND = (what: string) => `onclick="did(${what})"`
const PAGES = {
  upper: '<a href="/done" style="text-transform: uppercase">Price list</a>',
  done: `<button ${SEND("'finished'")}>Finish</button>`,
  select:
    '<label for=size>Size</label><select id=size onchange="did(value)"><option value=s>Small<option value=l>Large</select>',
  pay: '<iframe src="http://other.test/card"></iframe>',
  card: `<button id=ok ${SEND("'paid'")}>Pay</button>`,
  pin: `<label>Kennwort <input id=pwd type=password></label><button id=go ${SEND('pwd.value')}>Weiter</button>`,
  basic: `<label>Name <input id=a></label><label>Name of pet <input></label><label><input id=b type=checkbox> Gift</label>
    <label>Size <select id=c><option value=s>Small</option><option value=l>Large</option></select></label>
    <button ${SEND("[a.value, b.checked, c.value], fetch('/order', { method: 'POST' })")}>Order</button><button>Order again</button>`,
  submit: '<form onsubmit="did(a.value); return false"><label>Name <input id=a></label><input type=submit></form>',
  editor: `<div id=a contenteditable></div><button ${SEND('a.textContent')}>Send</button>`,
  newtab: '<a href="/done" target=_blank>Details</a>',
  placeholder: `<input id=a placeholder=First><input id=b placeholder=Last><button ${SEND('[a.value, b.value]')}>Send</button>`,
  icon: `<button aria-label=Edit>✎</button><button aria-label=Delete ${SEND("'deleted'")}><b>×</b></button>`,
}

/** Each file, what its spec has to do to the page, and whether it has a TODO. */
const OUTCOMES = [
  ['devtools-upper.json', 'finished', false],
  ['devtools-select.json', 'l', true],
  ['devtools-pay.json', 'paid', false],
  ['devtools-pin.json', 'from the environment', false],
  ['interceptor-basic.jsonl', 'Ada L,true,l', false],
  ['interceptor-submit.jsonl', 'Al', false],
  ['interceptor-editor.jsonl', 'Hi', false],
  ['interceptor-newtab.jsonl', 'finished', false],
  ['interceptor-placeholder.jsonl', 'A,B', true],
  ['interceptor-icon.jsonl', 'deleted', false],
] as const

test('each spec does what the person did', async () => {
  const done: string[] = []
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://any')
    if (pathname === '/did') done.push(searchParams.get('what')!)
    const did = `function did(what) { const call = new XMLHttpRequest(); call.open('GET', '/did?' + new URLSearchParams({ what }), false); call.send() }`
    response.setHeader('content-type', 'text/html; charset=utf-8')
    response.end(`<script>${did}</script>${onLoopback(PAGES[pathname.slice(1)] ?? '')}`)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  atEnd(() => server.close().closeAllConnections())
  const { port } = server.address() as { port: number }
  const onLoopback = (text: string) =>
    text.replaceAll('site.test', `127.0.0.1:${port}`).replaceAll('other.test', `localhost:${port}`)

  const project = createProject({})
  const sources: string[] = []
  const env = {}
  for (const [name, , hasTodo] of OUTCOMES) {
    const sample = readFileSync(join(REPO, 'framework/recorder/import/samples', name), 'utf8')
    // The monitor names a select inside its label after all of the label's text.
    project.write(name, onLoopback(sample).replaceAll('"n":"Size"', '"n":"Size SmallLarge"'))
    const { source } = await specFrom(readRecording(join(project.folder, name)).events, {})
    expect.soft(source.includes('TODO'), source).toBe(hasTodo)
    expect(source).not.toContain('Tr0ub4dor')
    for (const variable of source.match(/E2E_\w+/g) ?? []) env[variable] = 'from the environment'
    sources.push(source.replace(/^import .*/m, ''))
  }
  project.write('all.spec.ts', `import { expect, test } from 'ridealong'\n${sources.join('')}`)
  const { code, output } = await project.vitest([], env)
  expect(code, output).toBe(0)
  expect(done).toEqual(OUTCOMES.map(([, outcome]) => outcome))
})
