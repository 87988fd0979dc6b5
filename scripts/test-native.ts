/** Builds, lints and tests the bridge, then runs the native specs. With arguments, it runs only Vitest, with them. */
import { join } from 'node:path'
import { messageOf } from '../framework/shared/errors.ts'
import { run } from './native/packages.ts'
import { prepareApps, prepareBridge, prepareToolchain, SWIFT_PACKAGE, WORK } from './native/prepare.ts'
import { checkAgainstStandIns } from './native/stand-ins.ts'

const vitestArguments = process.argv.slice(2)

async function stage<T>(title: string, work: () => T | Promise<T>): Promise<T> {
  console.log(`\n== ${title}`)
  try {
    return await work()
  } catch (error) {
    console.error(messageOf(error))
    return process.exit(1)
  }
}

const toolchain = await stage('Toolchain', prepareToolchain)

if (vitestArguments.length === 0) {
  const sources = ['Package.swift', 'Sources', 'Tests', 'FixtureApp/main.swift'].map((name) =>
    join(SWIFT_PACKAGE, name),
  )
  // Each release of swift-format lays code out a little differently, so only Linux's has the last word.
  const strict = process.platform === 'linux' ? ['--strict'] : []
  await stage('Lint', () => run(['swift', 'format', 'lint', ...strict, '--recursive', ...sources]))
  await stage('Swift tests', () => run(['swift', 'test', '--package-path', SWIFT_PACKAGE]))
  if (process.platform === 'linux') {
    const built = join(SWIFT_PACKAGE, '.build/debug/Modules')
    await stage('macOS backend against stand-ins', () => checkAgainstStandIns(SWIFT_PACKAGE, built, WORK))
  }
}

await stage('Bridge', () => prepareBridge(toolchain))
await stage('Apps', prepareApps)
await stage('Specs', () => run(['vitest', 'run', '--config', 'specs/native/vitest.config.ts', ...vitestArguments]))
