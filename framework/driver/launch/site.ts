import { once } from 'node:events'
import { statSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { resolve } from 'node:path'
import type { SiteCommand } from '../../core/options/options.ts'
import { RidealongError } from '../../shared/errors.ts'
import { startServer, statusAt } from './server-command.ts'

export interface Site {
  url: string
  close(): Promise<void>
}

async function serveFolder(folder: string): Promise<Site> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new RidealongError(
      'SiteFailed',
      `the site folder ${folder} does not exist`,
      'Build it first, or correct the `site` option. A URL goes in `baseURL`.',
    )
  }
  const { default: sirv } = await import('sirv')
  const server = createServer(sirv(folder, { dev: true }))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}

async function startCommand(site: SiteCommand, root: string): Promise<Site> {
  const close = await startServer({
    ...site,
    cwd: root,
    names: { reuse: '`site.reuse`', check: '`site.command` and `site.url`' },
    // A dev server may listen long before it has anything to serve.
    isReady: async (deadline) => ((await statusAt(site.url, deadline)) ?? 502) < 502,
  })
  return { url: site.url, close }
}

const running = new Map<string, { site: Promise<Site>; users: number }>()

/** Projects that name the same site share it. */
export async function startSite(option: string | SiteCommand, root: string): Promise<Site> {
  const key = typeof option === 'string' ? resolve(root, option) : `${option.url} ${option.command}`
  const entry = running.get(key) ?? {
    site: typeof option === 'string' ? serveFolder(key) : startCommand(option, root),
    users: 0,
  }
  running.set(key, entry)
  entry.users++
  const site = await entry.site.catch((error: unknown) => {
    running.delete(key)
    throw error
  })
  return { url: site.url, close: async () => (--entry.users === 0 && running.delete(key) ? site.close() : undefined) }
}
