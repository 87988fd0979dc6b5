/** Installs a browser if there is none, and with `--desktop` the X programs that the system tests use on Linux. */
import { isProgram, onPath } from '../framework/driver/launch/find.ts'
import { aptInstall, canUseApt, ensureBrowser } from '../framework/driver/launch/install.ts'
import { messageOf } from '../framework/shared/errors.ts'

/** Each program, and the Debian package that has it. */
const DESKTOP = {
  Xvfb: 'xvfb',
  openbox: 'openbox',
  xdotool: 'xdotool',
  wmctrl: 'wmctrl',
  xlogo: 'x11-apps',
  xprop: 'x11-utils',
}

function ensureDesktop(): void {
  const missing = Object.entries(DESKTOP).flatMap(([program, name]) => (onPath(program).some(isProgram) ? [] : [name]))
  if (missing.length === 0) return
  if (!canUseApt())
    throw new Error(
      `The tests of attach mode need these packages: ${missing.join(' ')}. Install them, and run this again.`,
    )
  console.log(`Installing ${missing.join(', ')}.`)
  aptInstall(missing)
}

try {
  await ensureBrowser(console.log)
  if (process.argv.includes('--desktop') && process.platform === 'linux') ensureDesktop()
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
}
