/** The live session, as a detached process. It runs the commands that need a browser, and ends when idle. */
import { setTimeout as pause } from 'node:timers/promises'
import { FOREVER } from '../../shared/signal.ts'
import { publishAddress, readAddress, withdrawAddress } from './live/address.ts'
import type { StartOptions } from './live/messages.ts'
import { projectOptions } from './live/project.ts'
import { listen } from './live/server.ts'
import { LiveSession } from './live/session.ts'
import { shownError } from './output.ts'
import { LiveRunner } from './run-live.ts'

const IDLE_SECONDS = 30 * 60
/** What has not been cleared away by then is left to the reaper and the extension. */
const ENDING_MS = 10_000
const FIRST_COMMAND_SECONDS = 60
const ORPHAN_CHECK_MS = 2000

const { file, root, options } = JSON.parse(process.argv[2] ?? '') as {
  file: string
  root?: string
  options: StartOptions
}

async function begin(): Promise<void> {
  const session = new LiveSession(root ?? process.cwd(), await projectOptions(root), options)
  const runner = new LiveRunner(session)
  let running = 0
  let ending = false
  const awaitsFirstCommand = (): boolean => !session.isUsed && process.uptime() < FIRST_COMMAND_SECONDS

  const { address, close } = await listen({
    async call(call, emit, signal) {
      running++
      try {
        return await runner.run(call, emit, signal)
      } finally {
        running--
        idle.refresh()
        // After a start that failed, the next one may come with other options. First the answer has to go out.
        if (running === 0 && !session.isUsed) void end()
      }
    },
    stop: () => void end(),
  })

  async function end(): Promise<void> {
    if (ending) return
    ending = true
    withdrawAddress(file, address.token)
    await Promise.race([Promise.allSettled([session.testSession.scope.end(), close()]), pause(ENDING_MS)])
    setImmediate(() => process.exit())
  }

  const idle = setTimeout(
    () => void (running > 0 || session.holds.size > 0 || awaitsFirstCommand() ? idle.refresh() : end()),
    Math.min((options.idle ?? IDLE_SECONDS) * 1000, FOREVER),
  )
  // Without its address nobody could reach it, not even to stop it.
  setInterval(() => readAddress(file)?.token === address.token || void end(), ORPHAN_CHECK_MS)
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP'] as const) process.on(signal, () => void end())
  if (!publishAddress(file, address)) await end()
}

try {
  await begin()
  process.send?.({})
} catch (error) {
  process.send?.({ error: shownError(error) }, () => process.exit(1))
}
