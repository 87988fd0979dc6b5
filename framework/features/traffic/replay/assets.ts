/** The documents and assets of archives, each in one file however many tests have loaded it. */
import { existsSync } from 'node:fs'
import { readdir, readFile, rename, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { writeWhole } from '../../../core/files/write-whole.ts'

export const TRAFFIC_FOLDER = '__traffic__'

/** Git must not change their line ends, which a page's hashes cover, nor show them in a diff. */
const ATTRIBUTES = '* -text linguist-generated\n'

function rootOf(archive: string): string {
  const above = dirname(dirname(archive))
  return basename(above) === TRAFFIC_FOLDER ? above : dirname(archive)
}

export function assetsFolderOf(archive: string): string {
  return join(rootOf(archive), 'assets')
}

/** Also mends one that has been damaged. */
export async function writeAssets(archive: string, assets: Map<string, Buffer>): Promise<void> {
  if (assets.size === 0) return
  for (const [name, bytes] of [...assets, ['.gitattributes', Buffer.from(ATTRIBUTES)] as const]) {
    const path = join(assetsFolderOf(archive), name)
    const [found] = await Promise.allSettled([readFile(path)])
    if (found.status === 'rejected' || !found.value.equals(bytes)) await writeWhole(path, bytes, 0o600)
  }
}

function namedIn(text: string): string[] {
  return Array.from(text.matchAll(/"asset":\s*"(\w[\w-]*\.[\da-f]{12}\.\w+)"/g), ([, name]) => name!)
}

async function inUse(root: string): Promise<Set<string>> {
  const files = (await readdir(root, { recursive: true })).filter(
    (it) => it.endsWith('.json') && dirname(it) !== 'assets',
  )
  const texts = await Promise.all(files.map((file) => readFile(join(root, file), 'utf8')))
  return new Set(texts.flatMap(namedIn))
}

/** Removes what the archive's earlier text named, and no archive names any longer. */
export async function pruneAssets(archive: string, before: string): Promise<void> {
  if (before === '') return
  const used = await inUse(rootOf(archive))
  const pathOf = (name: string): string => join(assetsFolderOf(archive), name)
  const unused = [...new Set(namedIn(before))].filter((name) => !used.has(name) && existsSync(pathOf(name)))
  if (unused.length === 0) return
  // Another worker may be writing an archive that needs one. So they are set aside, and the archives read once more.
  const aside = `.${crypto.randomUUID()}.tmp`
  await Promise.allSettled(unused.map((name) => rename(pathOf(name), pathOf(name) + aside)))
  const needed = await inUse(rootOf(archive))
  await Promise.allSettled(
    unused.map((name) => (needed.has(name) ? rename(pathOf(name) + aside, pathOf(name)) : rm(pathOf(name) + aside))),
  )
}
