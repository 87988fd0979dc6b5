import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { run } from './packages.ts'

/** Each comes after those that it imports. */
const MODULES = ['CoreGraphics', 'ApplicationServices', 'AppKit', 'Vision', 'SwiftUI', 'UserNotifications', 'WebKit']

function swiftFiles(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  return names.filter((name) => name.endsWith('.swift')).map((name) => join(folder, name))
}

/** Type-checks all that only a Mac builds, against bridge-swift/StandIns. `built` holds BridgeCore's module. */
export function checkAgainstStandIns(swiftPackage: string, built: string, work: string): void {
  const out = join(work, 'stand-ins')
  mkdirSync(out, { recursive: true })
  const swiftc = (version: string, ...args: string[]): void =>
    run(['swiftc', '-warnings-as-errors', '-swift-version', version, '-I', out, '-I', built, ...args])
  const emit = (name: string, files: string[]): void =>
    swiftc(
      '5',
      '-emit-module',
      '-parse-as-library',
      '-module-name',
      name,
      '-o',
      join(out, `${name}.swiftmodule`),
      ...files,
    )

  const standIns = swiftFiles(join(swiftPackage, 'StandIns'))
  for (const name of MODULES) {
    emit(
      name,
      standIns.filter((file) => new RegExp(`/${name}(\\+\\w+)?\\.swift$`).test(file)),
    )
  }
  const backend = swiftFiles(join(swiftPackage, 'Sources/MacBackend'))
  // Emitting a module skips function bodies. Going as far as SIL also finds what is used before it is set.
  const check = (version: string, name: string, files: string[]): void =>
    swiftc(version, '-emit-sil', '-wmo', '-module-name', name, '-o', join(out, `${name}.sil`), ...files)
  check('5', 'MacBackend', backend)
  emit('MacBackend', backend)
  check('6', 'Main', [join(swiftPackage, 'Sources/ridealong-bridge/main.swift')])
  check('5', 'FixtureApp', [join(swiftPackage, 'FixtureApp/main.swift')])
}
