/** Gets all that the native specs and the native benchmark need: a toolchain, the bridge and apps to drive. */
import { copyFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { PACKAGE_ROOT } from '../../framework/core/files/package-files.ts'
import { buildBridge } from '../../framework/fixtures/mac/bridge-build.ts'
import { installPackages, run } from './packages.ts'
import { getToolchain, type Toolchain } from './toolchain.ts'

export const SWIFT_PACKAGE: string = join(PACKAGE_ROOT, 'bridge-swift')
export const WORK: string = join(SWIFT_PACKAGE, '.build', 'ridealong')

const DESKTOP = ['xvfb', 'openbox', 'xdotool', 'xclip', 'dbus-daemon', 'at-spi2-core', 'fonts-dejavu-core']
const APPS = ['mousepad', 'galculator', 'gnome-calculator', 'python3-gi', 'gir1.2-gtk-3.0', 'adwaita-icon-theme']
const LSREGISTER =
  '/System/Library/Frameworks/CoreServices.framework/Frameworks/LaunchServices.framework/Support/lsregister'

export function prepareToolchain(): Toolchain {
  return getToolchain(PACKAGE_ROOT, WORK)
}

/** Builds it as a user's first run does, and names it in RIDEALONG_BRIDGE. */
export async function prepareBridge(toolchain: Toolchain): Promise<void> {
  if (process.env.RIDEALONG_BRIDGE) return
  process.env.RIDEALONG_BRIDGE = toolchain.runnable(await buildBridge({ folder: join(WORK, 'bridge') }))
}

export function prepareApps(): void {
  if (process.platform === 'linux') return installPackages([...DESKTOP, ...APPS])
  // Not under .build: Launch Services passes over hidden folders.
  const bundle = join(SWIFT_PACKAGE, 'FixtureApp', 'Ridealong Fixture.app')
  mkdirSync(join(bundle, 'Contents/MacOS'), { recursive: true })
  copyFileSync(join(SWIFT_PACKAGE, 'FixtureApp/Info.plist'), join(bundle, 'Contents/Info.plist'))
  const source = join(SWIFT_PACKAGE, 'FixtureApp/main.swift')
  run(['swiftc', '-swift-version', '5', source, '-o', join(bundle, 'Contents/MacOS/RidealongFixture')])
  run(['codesign', '--force', '--sign', '-', bundle])
  run([LSREGISTER, '-f', bundle])
}
