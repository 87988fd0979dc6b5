/** Runs a command on a display of 1024 by 768, the size of a hosted Mac runner's. */
import { spawnSync } from 'node:child_process'
import { startXvfb } from '../framework/driver/launch/display.ts'

const [command = '', ...args] = process.argv.slice(2)
const display = await startXvfb({ width: 1024, height: 768 })
if (!display) throw new Error('This needs Xvfb. `npm test` installs it on Debian.')
const { status } = spawnSync(command, args, { stdio: 'inherit', env: { ...process.env, ...display.env } })
await display.close()
process.exitCode = status ?? 1
