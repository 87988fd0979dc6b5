import { existsSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { Scope } from '../steps/scope.ts'
import { buildBridge, checkPlatform } from './bridge-build.ts'
import { checkNativeApps } from './bridge-checks.ts'
import { Link } from './link.ts'
import { Mac } from './mac.ts'
import { scriptedBridge, temporaryProgram } from './scripted-bridge.test-support.ts'

const GREETS = `if (request.method === 'hello') return send({ id: request.id, result: { platform: 'macos' } })`

function macOver(executable: string) {
  const scope = new Scope(10_000)
  return { scope, mac: new Mac(new Link(scope, [], async () => executable)) }
}

afterEach(() => vi.unstubAllEnvs())

describe.skipIf(process.platform === 'win32')('a bridge that misbehaves', () => {
  test.for([
    [`console.log('{"id": 2, "res')`, 'BadMessage', 'malformed line'],
    [`send({ id: request.id, result: [{ id: 7 }] })`, 'BadMessage', 'answer to "apps.list" is malformed'],
    [
      `console.error('Fatal error: oh'); process.exit(3)`,
      'BridgeCrashed',
      'status 3. The next test starts a new one.\n  Fatal error: oh',
    ],
  ])('%s', async ([body, code, message]) => {
    const { scope, mac } = macOver(scriptedBridge(`${GREETS}\n${body}`))
    await expect(mac.apps()).rejects.toMatchObject({ code, message: expect.stringContaining(message!) })
    await scope.end()
  })

  test('one that does not start is not available', async () => {
    const { scope, mac } = macOver('/nowhere/bridge')
    expect(await mac.isAvailable()).toBe(false)
    await expect(mac.apps()).rejects.toMatchObject({ code: 'BridgeUnavailable' })
    await scope.end()
  })

  test('a call that is waiting when the test ends fails, and so does a later one', async () => {
    const { scope, mac } = macOver(scriptedBridge(GREETS))
    const waiting = mac.apps().catch((error) => error)
    await scope.end()
    expect(await waiting).toMatchObject({ code: 'TestEnded' })
    await expect(mac.apps()).rejects.toMatchObject({ code: 'TestEnded' })
  })

  test('doctor names a missing grant, and where to give it', async () => {
    const grant = { name: 'Screen Recording', granted: false, neededFor: 'pictures', remedy: 'In System Settings.' }
    vi.stubEnv('DISPLAY', ':0')
    vi.stubEnv(
      'RIDEALONG_BRIDGE',
      scriptedBridge(`${GREETS}\nsend({ id: request.id, result: [${JSON.stringify(grant)}] })`),
    )
    expect(await checkNativeApps(false)).toEqual([
      { ok: false, lines: ['Native apps: Screen Recording is missing, for pictures', 'In System Settings.'] },
    ])
  })
})

test('where no backend can run, that is said before anything is built', () => {
  expect(() => checkPlatform('win32')).toThrow('The bridge runs on macOS and on Linux.')
  expect(() => checkPlatform('linux', {})).toThrow('DISPLAY is not set')
  expect(() => checkPlatform('darwin', {})).not.toThrow()
})

describe.skipIf(process.platform !== 'linux')('the first use, with a stand-in for swift', () => {
  function useSwift(version: string, build: string) {
    const source = `if (process.argv[2] === '--version') console.log('Swift version ${version}')\nelse { ${build} }`
    const bin = dirname(temporaryProgram('swift', source))
    vi.stubEnv('PATH', bin)
    vi.stubEnv('RIDEALONG_BRIDGE', '')
    return join(bin, 'cache')
  }

  test('builds once, with progress', async () => {
    const folder = useSwift(
      '6.0.3',
      `const out = process.argv[process.argv.indexOf('--scratch-path') + 1] + '/release'
      require('node:fs').mkdirSync(out)
      require('node:fs').writeFileSync(out + '/ridealong-bridge', '')
      console.log('[1/2] Compiling BridgeCore')`,
    )
    const report = vi.fn()
    const path = await buildBridge({ folder, report })
    expect(await buildBridge({ folder, report })).toBe(path)
    expect(existsSync(path)).toBe(true)
    expect(report.mock.calls.flat()).toEqual([
      expect.stringContaining('This happens once'),
      '  [1/2] Compiling BridgeCore',
    ])
  })

  test('shows the errors of a build that fails, and keeps nothing of it', async () => {
    const folder = useSwift('6.1', `console.log('a.swift:1:1: error: no such module'); process.exitCode = 1`)
    await expect(buildBridge({ folder, report: vi.fn() })).rejects.toThrow('a.swift:1:1: error: no such module')
    expect(readdirSync(folder)).toEqual([])
  })

  test('names a toolchain that is too old, or missing', async () => {
    const folder = useSwift('5.10', '')
    await expect(buildBridge({ folder })).rejects.toThrow('needs Swift 6, and this is Swift 5')
    vi.stubEnv('PATH', folder)
    await expect(buildBridge({ folder })).rejects.toMatchObject({
      code: 'BridgeUnavailable',
      message: expect.stringContaining('Install Swift 6'),
    })
  })
})
