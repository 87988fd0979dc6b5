import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { startXvfb } from '../../framework/driver/launch/display.ts'
import { reapAtExit } from '../../framework/driver/launch/reaper.ts'

/**
 * On Linux, gives this process a desktop of its own: a display, a window manager, a session bus and empty settings.
 * Returns what takes it down. A Mac has only the one desktop.
 */
export default async function startDesktop(): Promise<() => Promise<void>> {
  if (process.platform !== 'linux') return () => Promise.resolve()
  const display = await startXvfb()
  if (!display) throw new Error('The native specs need Xvfb. `npm run test:native` installs it on Debian.')
  const folder = mkdtempSync(join(tmpdir(), 'ridealong-desktop-'))
  const closers = [display.close, reapAtExit({ folder })]

  for (const name of ['AT_SPI_BUS_ADDRESS', 'NO_AT_BRIDGE', 'WAYLAND_DISPLAY']) delete process.env[name]
  Object.assign(process.env, display.env, {
    // Without it, Chromium keeps even its GTK dialogs off the accessibility bus.
    ACCESSIBILITY_ENABLED: '1',
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(folder, 'bus')}`,
    GSETTINGS_BACKEND: 'memory',
    LC_ALL: 'C.UTF-8',
    XDG_CONFIG_HOME: join(folder, 'config'),
    XDG_DATA_HOME: join(folder, 'data'),
    XDG_RUNTIME_DIR: folder,
  })

  const bus = ['--session', '--nofork', `--address=${process.env.DBUS_SESSION_BUS_ADDRESS}`]
  const services: [command: string, args: string[], sign: string][] = [
    ['dbus-daemon', bus, join(folder, 'bus')],
    ['openbox', ['--startup', `touch '${join(folder, 'managed')}'`], join(folder, 'managed')],
  ]
  for (const [command, args, sign] of services) {
    const child = spawn(command, args, { detached: true, stdio: 'ignore' })
    await once(child, 'spawn')
    closers.push(reapAtExit({ pid: child.pid }))
    while (!existsSync(sign)) {
      if (child.exitCode !== null) throw new Error(`${command} exited with status ${child.exitCode}`)
      await setTimeout(20)
    }
  }
  return async () => {
    for (const close of closers.reverse()) await close()
  }
}
