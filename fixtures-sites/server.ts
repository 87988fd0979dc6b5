/**
 * Serves each folder beside this file at `/<folder>/`, on loopback: `tsx fixtures-sites/server.ts [port]`.
 * A folder's `routes.ts` comes first. Then `name.js` is `name.ts` or `name.tsx`, bundled with the packages that it
 * imports, and `name.css` the styles of that bundle. Then come the folder's files, and for any other page its
 * `index.html`. `localhost` and `127.0.0.1` are two origins of the one server.
 */
import { existsSync } from 'node:fs'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { build, type OutputFile } from 'esbuild'
import sirv from 'sirv'
import type { Routes, Upgrade } from './http.ts'

const ROOT = dirname(fileURLToPath(import.meta.url))
const files = sirv(ROOT, { dev: true })
const bundles = new Map<string, Promise<OutputFile[]>>()

function placeOf(request: IncomingMessage): { url: URL; site: string; path: string } {
  const url = new URL(request.url ?? '/', `http://${request.headers.host}`)
  const [, site = '', path = ''] = /^\/([\w-]+)(\/.*)?$/.exec(url.pathname) ?? []
  return { url, site, path: path || '/' }
}

async function moduleOf(site: string): Promise<{ default?: Routes; upgrade?: Upgrade }> {
  const file = join(ROOT, site, 'routes.ts')
  return existsSync(file) ? ((await import(pathToFileURL(file).href)) as object) : {}
}

function fits(key: string, method: string | undefined, path: string): boolean {
  const [wantedMethod, wantedPath = ''] = key.split(' ')
  if (wantedMethod !== '*' && wantedMethod !== method) return false
  return wantedPath.endsWith('*') ? path.startsWith(wantedPath.slice(0, -1)) : path === wantedPath
}

async function bundled(pathname: string): Promise<Uint8Array | undefined> {
  const [, stem, kind] = /^(.*)(\.js|\.css)$/.exec(pathname) ?? []
  const entry = stem && [`${stem}.ts`, `${stem}.tsx`].map((name) => join(ROOT, name)).find(existsSync)
  if (!entry || !kind || existsSync(join(ROOT, pathname))) return undefined
  const define = {
    'process.env.NODE_ENV': '"production"',
    __VUE_OPTIONS_API__: 'false',
    __VUE_PROD_DEVTOOLS__: 'false',
    __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
  }
  const options = { bundle: true, minify: true, format: 'esm', jsx: 'automatic', outdir: ROOT, define } as const
  const outputs =
    bundles.get(entry) ?? build({ ...options, entryPoints: [entry], write: false }).then((result) => result.outputFiles)
  bundles.set(entry, outputs)
  return (await outputs).find((output) => output.path.endsWith(kind))?.contents
}

async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { url, site, path } = placeOf(request)
  const route = Object.entries((await moduleOf(site)).default ?? {}).find(([key]) => fits(key, request.method, path))
  if (route) return route[1]({ request, response, url })

  const bundle = await bundled(url.pathname)
  if (bundle)
    return void response
      .writeHead(200, { 'content-type': path.endsWith('.css') ? 'text/css' : 'text/javascript' })
      .end(bundle)

  files(request, response, () => {
    const notFound = (): void =>
      void response
        .writeHead(url.pathname === '/favicon.ico' ? 204 : 404, { 'content-type': 'text/plain' })
        .end('Not found')
    if (!site || !request.headers.accept?.includes('text/html')) return notFound()
    files(Object.assign(request, { url: `/${site}/index.html` }), response, notFound)
  })
}

const server = createServer((request, response) => {
  answer(request, response).catch((error: unknown) => {
    console.error(error)
    response.destroy()
  })
})
server.on('upgrade', (request, socket, head) => {
  socket.on('error', () => socket.destroy())
  void moduleOf(placeOf(request).site).then(({ upgrade }) =>
    upgrade ? upgrade(request, socket, head) : socket.destroy(),
  )
})
server.listen(Number(process.argv[2] ?? 0), '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`)
})
