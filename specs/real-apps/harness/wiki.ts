/**
 * TiddlyWiki behind oauth2-proxy, which signs in by OpenID Connect at another site: localhost, where the wiki is at
 * 127.0.0.1. It starts with the notes Welcome, Sencha and Assam.
 */
import { randomBytes } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { freePort } from '../../../scripts/free-port.ts'
import { REPO, tempFolder } from '../../system/harness/processes.ts'
import { apiAt, type Running, startServer } from './app.ts'
import { condaPrograms, npmModules } from './install.ts'
import { USER } from './sign-in.ts'

const INFO = {
  plugins: ['tiddlywiki/tiddlyweb', 'tiddlywiki/filesystem'],
  themes: ['tiddlywiki/vanilla', 'tiddlywiki/snowwhite'],
}
const SETTINGS = { SiteTitle: 'Tea notes', DefaultTiddlers: 'Welcome' }
const NOTES = [
  { title: 'Welcome', text: 'See [[Sencha]] and [[Assam]].' },
  { title: 'Sencha', text: 'Steep for one minute.', tags: 'green' },
  { title: 'Assam', text: 'Steep for four minutes.', tags: 'black' },
]

export async function startWiki(): Promise<Running> {
  const modules = await npmModules('tiddlywiki@5.4', 'oidc-provider@8')
  const programs = await condaPrograms('oauth2-proxy=7')
  const folder = tempFolder()
  mkdirSync(join(folder, 'tiddlers'))
  writeFileSync(join(folder, 'tiddlywiki.info'), JSON.stringify(INFO))
  for (const [name, text] of Object.entries(SETTINGS))
    writeFileSync(join(folder, `tiddlers/${name}.tid`), `title: $:/${name}\n\n${text}`)

  const wiki = new URL(`http://127.0.0.1:${await freePort()}`)
  const listen = ['--listen', 'host=127.0.0.1', `port=${wiki.port}`, 'authenticated-user-header=X-Forwarded-User']
  const tiddlywiki = [process.execPath, join(modules, 'tiddlywiki/tiddlywiki.js'), folder, ...listen]
  const stops = [await startServer(`${wiki.href}status`, tiddlywiki)]

  const issuer = `http://localhost:${await freePort()}`
  const { href: url, host } = new URL(`http://127.0.0.1:${await freePort()}`)
  const [clientSecret, callback] = [randomBytes(16).toString('hex'), `${url}oauth2/callback`]
  const client = JSON.stringify({ client_id: 'wiki', client_secret: clientSecret, redirect_uris: [callback] })
  const provider = ['--import', 'tsx', join(import.meta.dirname, 'identity-provider.ts'), modules, issuer, client]
  stops.push(await startServer(`${issuer}/jwks`, [process.execPath, ...provider], { cwd: REPO }))

  const proxy = [
    join(programs, 'oauth2-proxy'),
    `--http-address=${host}`,
    `--upstream=${wiki.href}`,
    '--provider=oidc',
    `--oidc-issuer-url=${issuer}`,
    '--client-id=wiki',
    `--client-secret=${clientSecret}`,
    `--redirect-url=${callback}`,
    '--code-challenge-method=S256',
    '--insecure-oidc-skip-nonce=false',
    '--approval-prompt=',
    `--cookie-secret=${randomBytes(16).toString('hex')}`,
    '--cookie-secure=false',
    '--email-domain=*',
    '--skip-provider-button',
    '--request-logging=false',
  ]
  stops.push(await startServer(`${url}ping`, proxy))

  const api = apiAt(wiki.href, { 'x-requested-with': 'TiddlyWiki', 'x-forwarded-user': USER.name })
  async function reset() {
    const titles = (await api('GET', 'recipes/default/tiddlers.json')).map(({ title }: any) => title)
    for (const title of [...titles, '$:/StoryList'])
      await api('DELETE', `bags/default/tiddlers/${encodeURIComponent(title)}`)
    for (const note of NOTES)
      await api('PUT', `recipes/default/tiddlers/${note.title}`, { ...note, modified: '20250102030405000' })
  }
  async function stop() {
    await Promise.all(stops.map((stopOne) => stopOne()))
  }
  return { url, reset, stop }
}
