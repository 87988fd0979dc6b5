/** Starts a Playwright config's `webServer`. */
import { resolve } from 'node:path'
import type { WebServer } from '../../core/options/playwright-config.ts'
import { redactor } from '../../core/secrets/redactor.ts'
import { startServer, statusAt } from '../../driver/launch/server-command.ts'

/** A 404 is not yet ready, unless the server is one of files and has an index. */
async function answers(url: string, deadline: number): Promise<boolean> {
  const status = await statusAt(url, deadline)
  if (status === 404 && new URL(url).pathname === '/') return answers(new URL('index.html', url).href, deadline)
  return status !== undefined && status < 404
}

export async function startWebServer(server: WebServer, folder: string): Promise<() => Promise<void>> {
  const { command, port, url, wait = {}, name = 'WebServer' } = server
  const printed = { stdout: '', stderr: '' }
  let hasSaidSo = false
  return startServer({
    command,
    cwd: resolve(folder, server.cwd ?? '.'),
    // Without BROWSER, some development servers open the person's browser.
    env: { BROWSER: 'none', ...process.env, ...server.env },
    url: url ?? (port ? `http://localhost:${port}` : undefined),
    reuse: server.reuseExistingServer,
    timeout: server.timeout || undefined,
    shutdown: server.gracefulShutdown,
    names: { reuse: '`reuseExistingServer`', check: "the web server's `command` and `url`" },
    async isReady(deadline, isListening) {
      if (hasSaidSo) return true
      if (url ?? port) return (await isListening()) && (!url || answers(url, deadline))
      return !wait.stdout && !wait.stderr
    },
    onOutput(stream, text) {
      if ((server[stream] ?? (stream === 'stderr' ? 'pipe' : 'ignore')) === 'pipe')
        process.stderr.write(redactor.text(text).replace(/^(?=.)/gm, `[${name}] `))
      const found = hasSaidSo ? undefined : wait[stream]?.exec((printed[stream] += text))
      for (const [group, value] of Object.entries(found?.groups ?? {})) process.env[group.toUpperCase()] = value
      hasSaidSo ||= Boolean(found)
    },
  })
}
