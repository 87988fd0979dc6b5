import { execFileSync, spawnSync } from 'node:child_process'

/** Runs a command with its output on ours, and throws if it fails. */
export function run([command = '', ...args]: string[], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit', env: { ...process.env, ...env } })
  if (status !== 0) throw new Error(`Failed: ${[command, ...args].join(' ')}`, { cause: error })
}

export function asRoot(command: string[]): string[] {
  return process.getuid?.() === 0 ? command : ['sudo', ...command]
}

export const APT_GET = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-q', '-o', 'DPkg::Lock::Timeout=300']
export const INSTALL = ['install', '-y', '--no-install-recommends']

function isInstalled(name: string): boolean {
  return spawnSync('dpkg-query', ['-W', '-f=${Status}', name], { encoding: 'utf8' }).stdout?.endsWith('ok installed')
}

/** Installs those of the Debian packages that this machine lacks. */
export function installPackages(names: string[]): void {
  if (spawnSync('apt-get', ['--version']).error) {
    console.log(`There is no apt here, so these are taken to be installed: ${names.join(', ')}`)
    return
  }
  const missing = names.filter((name) => !isInstalled(name))
  if (missing.length === 0) return
  updateLists()
  run(asRoot([...APT_GET, ...INSTALL, ...missing]))
}

/** It fails if any one source is out of reach, which matters only if a later step needs that source. */
function updateLists(): void {
  const [command = '', ...args] = asRoot([...APT_GET, 'update'])
  spawnSync(command, args, { stdio: 'inherit' })
}

/** Where this machine's own apt gets Debian, and the proxy that it goes through. */
export function debianSource(): { mirror: string; proxy: string | undefined } {
  const ask = (...args: [string, ...string[]]): string => execFileSync(args[0], args.slice(1), { encoding: 'utf8' })
  const find = (): string | undefined =>
    ask('apt-get', 'indextargets', '--format', '$(REPO_URI)', 'Label: Debian').split('\n').find(Boolean)
  if (!find()) updateLists()
  const mirror = find()
  if (!mirror) throw new Error('apt has no Debian source here. Install Swift 6 by other means, and put it on PATH.')
  return { mirror, proxy: ask('apt-config', 'dump', '--format', '%v', 'Acquire::http::Proxy') || undefined }
}
