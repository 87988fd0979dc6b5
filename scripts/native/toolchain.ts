/**
 * Finds Swift 6, or gets it. Debian has it from version 13 on, so on an older Debian a minimal Debian 13 goes into a
 * cache folder, and a `swift` command is made that enters it.
 */
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { APT_GET, asRoot, debianSource, INSTALL, installPackages, run } from './packages.ts'

const LIBRARIES = ['pkg-config', 'libdbus-1-dev', 'libx11-dev', 'libxtst-dev', 'libxcomposite-dev']
const PACKAGES = ['swiftlang', 'swiftlang-dev', 'libc6-dev', 'git', ...LIBRARIES]
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'ridealong')
const ROOT = join(CACHE, 'swift-trixie')
/** Written last, so that an install that was interrupted is done again. */
const RECEIPT = `${ROOT}.packages`

/** In namespaces of its own, so that no mount and no process outlives the command. */
const UNSHARE = ['unshare', '--mount', '--pid', '--fork', '--kill-child']
const ENTER = [...UNSHARE, `--mount-proc=${ROOT}/proc`]

export interface Toolchain {
  /** A program that runs `binary`, which the toolchain built, on this machine. */
  runnable(binary: string): string
}

function shellWords(words: string[]): string {
  return words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ')
}

function writeScript(path: string, command: string[]): string {
  writeFileSync(path, `#!/bin/sh\nexec ${shellWords(command)} "$@"\n`, { mode: 0o755 })
  return path
}

function install(): void {
  if (!existsSync(ROOT)) rmSync(RECEIPT, { force: true })
  if (existsSync(RECEIPT) && readFileSync(RECEIPT, 'utf8') === PACKAGES.join(' ')) return
  console.log(`Installing Swift into ${ROOT} (about 3.5 GB).`)
  installPackages(['debootstrap', 'debian-archive-keyring'])
  const { mirror, proxy } = debianSource()
  const env = ['env', ...(proxy ? [`http_proxy=${proxy}`] : [])]
  mkdirSync(CACHE, { recursive: true })
  if (!existsSync(RECEIPT)) {
    run(asRoot(['rm', '-rf', '--one-file-system', ROOT]))
    run(asRoot([...env, ...UNSHARE, 'debootstrap', '--variant=minbase', 'trixie', ROOT, mirror]))
  }
  run(asRoot([...env, ...ENTER, 'chroot', ROOT, ...APT_GET, 'update']))
  run(asRoot([...env, ...ENTER, 'chroot', ROOT, ...APT_GET, ...INSTALL, ...PACKAGES]))
  writeFileSync(RECEIPT, PACKAGES.join(' '))
}

/** Puts `swift` and `swiftc` on PATH. They can see `checkout`, and `work` is a folder within it. */
export function getToolchain(checkout: string, work: string): Toolchain {
  const version = spawnSync('swift', ['--version'], { encoding: 'utf8' }).stdout ?? ''
  if (process.platform !== 'linux' || Number(/Swift version (\d+)/.exec(version)?.[1]) >= 6) {
    if (process.platform === 'linux') installPackages(LIBRARIES)
    return { runnable: (binary) => binary }
  }

  install()
  const bin = join(work, 'bin')
  mkdirSync(bin, { recursive: true })
  const mountAndRun = [
    'set -e; root=$1 checkout=$2 user=$3; shift 3',
    'mkdir -p "$root$checkout"; mount --rbind /dev "$root/dev"; mount --bind "$checkout" "$root$checkout"',
    'exec chroot --userspec="$user" "$root" env -C "$checkout" "$@"',
  ].join('\n')
  const user = `${process.getuid?.()}:${process.getgid?.()}`
  const inside = [...ENTER, 'sh', '-c', mountAndRun, 'sh', ROOT, checkout, user]
  const env = ['PATH=/usr/bin', 'TMPDIR=/tmp', `HOME=${work}`]
  for (const tool of ['swift', 'swiftc']) writeScript(join(bin, tool), asRoot([...inside, ...env, tool]))
  process.env.PATH = [bin, process.env.PATH].join(delimiter)

  return {
    // What is built there needs a newer C library than the machine's, so it starts through that folder's loader.
    runnable(binary) {
      const libraries = join(ROOT, 'usr/lib', process.arch === 'arm64' ? 'aarch64-linux-gnu' : 'x86_64-linux-gnu')
      const loader = readdirSync(libraries).find((name) => name.startsWith('ld-linux')) ?? ''
      const path = `${libraries}:${ROOT}/usr/libexec/swift/lib/swift/linux`
      return writeScript(join(bin, 'ridealong-bridge'), [join(libraries, loader), '--library-path', path, binary])
    },
  }
}
