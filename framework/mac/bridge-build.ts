import { spawn, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { homeFolder } from '../hub/home.ts'
import { PACKAGE_ROOT } from '../package-files.ts'
import { RidealongError } from '../protocol/errors.ts'

const PACKAGE = join(PACKAGE_ROOT, 'bridge-swift')
const PRODUCT = 'ridealong-bridge'

function unavailable(...details: string[]): RidealongError {
  return new RidealongError('BridgeUnavailable', 'the native bridge cannot run on this machine', ...details)
}

/** Named after its source, so that projects on different versions share the folder in peace. */
function cachedPath(folder = join(homeFolder(), 'bridge')): string {
  const hash = createHash('sha256').update(process.arch)
  const sources = readdirSync(join(PACKAGE, 'Sources'), { recursive: true, encoding: 'utf8' })
  const files = sources.filter((name) => /\.(swift|h|modulemap)$/.test(name)).map((name) => join('Sources', name))
  for (const file of ['Package.swift', ...files.sort()]) hash.update(file).update(readFileSync(join(PACKAGE, file)))
  return join(folder, `${PRODUCT}-${hash.digest('hex').slice(0, 16)}`)
}

/** Throws where no backend can run, without building anything. */
export function checkPlatform(platform: NodeJS.Platform = process.platform, env = process.env): void {
  if (platform !== 'darwin' && platform !== 'linux') throw unavailable('The bridge runs on macOS and on Linux.')
  if (platform === 'linux' && !env.DISPLAY) throw unavailable('There is no X11 display: DISPLAY is not set.')
}

/** The bridge, if it needs no building. */
export function readyBridge(folder?: string): string | undefined {
  return process.env.RIDEALONG_BRIDGE || [cachedPath(folder)].find(existsSync)
}

export interface BuildOptions {
  /** Where built bridges are kept; by default in the home folder. */
  folder?: string
  report?: (line: string) => void
}

/** The path of the bridge, which is built first if this version of it never was. */
export async function buildBridge({ folder, report = console.error }: BuildOptions = {}): Promise<string> {
  const ready = readyBridge(folder)
  if (ready) return ready
  await checkToolchain()
  const target = cachedPath(folder)
  mkdirSync(join(target, '..'), { recursive: true })
  // A folder of its own and a rename at the end: another run may be building too, or this one be interrupted.
  const scratch = mkdtempSync(`${target}-build-`)
  try {
    report("Building Ridealong's native bridge. This happens once, and takes a minute or two.")
    const args = ['build', '-c', 'release', '--package-path', PACKAGE, '--scratch-path', scratch, '--product', PRODUCT]
    const { status, lines } = await swift(
      args,
      (line) => /^\[\d+\/\d+\] (Compiling|Linking)/.test(line) && report(`  ${line}`),
    )
    if (status !== 0) {
      const errors = lines.filter((line) => line.includes('error:'))
      throw unavailable('The bridge did not build:', ...new Set((errors.length > 0 ? errors : lines).slice(0, 10)))
    }
    renameSync(join(scratch, 'release', PRODUCT), target)
    return target
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

async function checkToolchain(): Promise<void> {
  const remedy =
    process.platform === 'darwin'
      ? 'Install Xcode 16 or later, or its command line tools: xcode-select --install'
      : 'Install Swift 6 with libdbus-1-dev, libxtst-dev and libxcomposite-dev, or set RIDEALONG_BRIDGE to a built bridge.'
  // Without the developer tools, macOS's `swift` is a stub that puts up an installer.
  const isStub = process.platform === 'darwin' && spawnSync('xcode-select', ['-p']).status !== 0
  const { lines } = isStub ? { lines: [] } : await swift(['--version'])
  const major = /Swift version (\d+)/.exec(lines.join('\n'))?.[1]
  if (!major) throw unavailable('The bridge is built with Swift, and `swift` does not run here.', remedy)
  if (Number(major) < 6) throw unavailable(`The bridge needs Swift 6, and this is Swift ${major}.`, remedy)
}

function swift(
  args: string[],
  onLine?: (line: string) => unknown,
): Promise<{ status: number | null; lines: string[] }> {
  const child = spawn('swift', args, { stdio: ['ignore', 'pipe', 'pipe'] })
  const lines: string[] = []
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on('line', (line) => {
      lines.push(line)
      onLine?.(line)
    })
  }
  return new Promise((resolve) => {
    child.once('error', (error) => resolve({ status: null, lines: [error.message] }))
    child.once('close', (status) => resolve({ status, lines }))
  })
}
