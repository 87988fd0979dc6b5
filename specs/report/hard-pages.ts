/** Pages that a copy of the DOM easily gets wrong, each so large in its fault that a comparison of pixels sees it. */
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { PNG } from 'pngjs'
import { atEnd } from '../system/harness/processes.ts'

const BOX = '<style>div { width: 200px; height: 100px }</style>'
const TEXT = '<p style="font: 60px Own, monospace; margin: 0">Sencha and Assam</p>'
const script = (code: string) => `<script type="module">${code}; document.title = 'ready'</script>`

/** `FOREIGN` is another origin. A page with a script is ready once it has set its title. */
export const LOOKS: Record<string, string> = {
  'a font': `<style>@font-face { font-family: Own; src: url(own.ttf?v=1#x) }</style>${TEXT}`,
  'a font of another origin': `<link rel="stylesheet" href="FOREIGN/font.css">${TEXT}`,
  'a FontFace from a URL': TEXT + script(`document.fonts.add(await new FontFace('Own', 'url(own.ttf)').load())`),
  'a FontFace from bytes':
    TEXT + script(`document.fonts.add(await new FontFace('Own', await (await fetch('own.ttf')).arrayBuffer()).load())`),
  'two stacked modals':
    `<dialog id="a" style="background: red; padding: 60px">A</dialog><dialog id="b" style="background: blue; padding: 90px">B</dialog>
    <dialog id="c" style="background: green; padding: 30px">C</dialog>` +
    script('a.showModal(); c.showModal(); c.close(); a.close(); b.showModal(); a.showModal()'),
  'two stacked modals, in the order of the page':
    `<dialog id="a" style="background: red; padding: 90px">A</dialog><dialog id="b" style="background: blue; padding: 60px">B</dialog>` +
    script('a.showModal(); b.showModal()'),
  'a colour scheme in a meta tag': '<meta name="color-scheme" content="dark"><h1>Night</h1><textarea></textarea>',
  'a colour scheme in a rule': '<style>:root { color-scheme: dark }</style><h1>Night</h1>',
  'a var() shorthand beside a longhand':
    `${BOX}<style>:root { --tea: green; --edge: 20px solid red } #a { background: var(--tea); background-size: cover }
    #a { &::before { content: ''; display: block; border: var(--edge); border-top-color: blue } }</style>
    <div id="a"></div><div id="b"></div>` +
    script(`b.style.background = 'var(--tea)'; b.style.backgroundSize = 'cover'`),
  'an inline background image': `${BOX}<div style="background-image: url('red.png')"></div>`,
  'a sprite': `<svg width="200" height="100"><use href="sprite.svg#leaf"/></svg><svg width="200" height="100"><use xlink:href="#own"/></svg>
    <svg style="display: none"><symbol id="own"><circle cx="50" cy="50" r="50"/></symbol></svg>`,
  'rules on a canvas':
    '<style>canvas { width: 300px; border: 20px solid blue; margin-left: 40px }</style><canvas width="40" height="20">No</canvas>' +
    script(`document.querySelector('canvas').getContext('2d').fillRect(0, 0, 40, 20)`),
  'an import into a layer': `<style>@import url(layered.css) layer(base); div { background: green }</style>${BOX}<div id="a"></div>`,
  'such an import in a foreign sheet': `<link rel="stylesheet" href="FOREIGN/imports.css">${BOX}<div id="a"></div>`,
  'an indeterminate box': '<input type="checkbox" id="a" style="zoom: 10">' + script('a.indeterminate = true'),
  'the focus': '<style>input:focus { background: red; height: 100px }</style><input id="a">' + script('a.focus()'),
  'siblings that are not drawn': `${BOX}<style>div { background: red } script + div { background: green }</style><script></script><div></div>`,
  'an animation that has ended':
    `${BOX}<div id="a" style="background: red"></div>` +
    script(`await a.animate({ marginLeft: '200px' }, { duration: 1, fill: 'forwards' }).finished`),
  'a page without a doctype': '<body style="font-size: 60px"><table><tr><td>Small, by a quirk</table>',
}

const TALL = '<p style="height: 900px"></p>'
const BUTTON = '<button style="background: #0f0; border: 0; width: 60px; height: 40px"></button>'

/** The button of each is clicked. */
export const TARGETS: Record<string, string> = {
  'in a scrolling list': `<div style="height: 100px; overflow: auto">${TALL}${BUTTON}${TALL}</div>${TALL}`,
  'in an iframe': `${TALL}<iframe srcdoc='${TALL}${BUTTON}${TALL}' style="padding: 30px"></iframe>${TALL}`,
  'that is clipped': `<div style="width: 60px; height: 40px; overflow: hidden">${BUTTON}</div>`,
  'with no opacity': `<div style="background: #0f0; width: 60px">${BUTTON.replace('border', 'opacity: 0; border')}</div>`,
}

const OTHERS = {
  rows: `<ul>${'<li><button onclick="this.parentNode.remove()">Remove</button>'.repeat(3)}</ul>`,
  failing: `<style>@font-face { font-family: Own; src: url(own.ttf) }</style>${TEXT}<h1>Failing</h1>`,
}

export async function serveHardPages() {
  const red = Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([255, 0, 0, 255]) })
  const font = new URL('../../node_modules/pdfjs-dist/standard_fonts/LiberationSans-BoldItalic.ttf', import.meta.url)
  const files: Record<string, [type: string, content: string | Buffer]> = {
    'own.ttf': ['application/octet-stream', readFileSync(font)],
    'font.css': ['text/css', '@font-face { font-family: Own; src: url(own.ttf) }'],
    'layered.css': ['text/css', '#a { background: red; border: 20px solid blue }'],
    'imports.css': ['text/css', '@import "layered.css" layer(base) screen; div { background: green }'],
    'red.png': ['image/png', PNG.sync.write(red)],
    'sprite.svg': [
      'image/svg+xml',
      `<svg xmlns="http://www.w3.org/2000/svg"><linearGradient id="g"><stop stop-color="green"/></linearGradient>
      <symbol id="leaf"><rect width="200" height="100" fill="url(#g)"/></symbol></svg>`,
    ],
    orders: ['application/json', '{"order":1234567890123456789,"total":4.50}'],
  }
  const pages = { ...LOOKS, ...TARGETS, ...OTHERS }
  const server = createServer(({ url = '' }, response) => {
    const name = decodeURIComponent(url.slice(1).replace(/\?.*/, ''))
    const page = pages[name]?.replace('FOREIGN', `http://localhost:${port}`)
    const [type, content] = files[name] ?? [
      'text/html',
      page && (name.includes('doctype') ? page : `<!doctype html>${page}`),
    ]
    response.writeHead(name === 'orders' ? 500 : content ? 200 : 404, {
      'content-type': type,
      'access-control-allow-origin': '*',
    })
    response.end(content)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  atEnd(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${port}/`
}
