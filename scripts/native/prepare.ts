/** Gets all that the native specs and the native benchmark need: a toolchain, the bridge and apps to drive. */
import { join } from 'node:path'
import { PACKAGE_ROOT } from '../../framework/core/files/package-files.ts'
import { buildBridge } from '../../framework/fixtures/mac/bridge-build.ts'
import { installFixtureApp } from '../../framework/fixtures/mac/fixture-app.ts'
import { installPackages } from './packages.ts'
import { getToolchain, type Toolchain } from './toolchain.ts'

export const SWIFT_PACKAGE: string = join(PACKAGE_ROOT, 'bridge-swift')
export const WORK: string = join(SWIFT_PACKAGE, '.build', 'ridealong')

const DESKTOP = ['xvfb', 'openbox', 'xdotool', 'xclip', 'dbus-daemon', 'at-spi2-core', 'fonts-dejavu-core']
const APPS = ['mousepad', 'galculator', 'gnome-calculator', 'python3-gi', 'gir1.2-gtk-3.0', 'adwaita-icon-theme']
const SERVICES = ['dbus-bin', 'dunst', 'libnotify-bin', 'lsof', 'tesseract-ocr', 'tesseract-ocr-eng']

export function prepareToolchain(): Toolchain {
  return getToolchain(PACKAGE_ROOT, WORK)
}

/** Builds it as a user's first run does, and names it in RIDEALONG_BRIDGE. */
export async function prepareBridge(toolchain: Toolchain): Promise<void> {
  if (process.env.RIDEALONG_BRIDGE) return
  process.env.RIDEALONG_BRIDGE = toolchain.runnable(await buildBridge({ folder: join(WORK, 'bridge') }))
}

export async function prepareApps(): Promise<void> {
  if (process.platform === 'linux') installPackages([...DESKTOP, ...APPS, ...SERVICES])
  await installFixtureApp()
}
