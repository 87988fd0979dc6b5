import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { lookup } from 'mrmime'
import { messageOf, RidealongError } from '../../shared/errors.ts'
import type { FilePayload } from '../../shared/protocol/actions.ts'

/** A file that is held in memory. */
export interface InputFile {
  /** Its name, such as `receipt.pdf`. */
  name: string
  /** Its type, such as `application/pdf`. */
  mimeType: string
  /** Its content. */
  buffer: Uint8Array
}

/** Paths of files, the path of one folder, or files made in memory. */
export type InputFiles = string | InputFile | readonly string[] | readonly InputFile[]

/** As base64, this fits the 64 MiB that Chrome allows an extension's message. */
const MAX_MEGABYTES = 45

interface Source {
  size: number
  isInFolder?: boolean
  read(): Promise<FilePayload>
}

async function fileAt(path: string, relativePath?: string): Promise<Source> {
  const { size, mtimeMs } = await stat(path)
  const facts = { name: basename(path), mimeType: lookup(path) ?? '', lastModified: Math.round(mtimeMs), relativePath }
  return {
    size,
    isInFolder: relativePath !== undefined,
    read: async () => ({ ...facts, base64: await readFile(path, 'base64') }),
  }
}

async function sourcesAt(path: string): Promise<Source[]> {
  if (!(await stat(path)).isDirectory()) return [await fileAt(path)]
  const entries = await readdir(path, { recursive: true, withFileTypes: true })
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name))
  return Promise.all(paths.sort().map((file) => fileAt(file, relative(dirname(path), file).replaceAll(sep, '/'))))
}

async function sourcesOf(file: string | InputFile): Promise<Source[]> {
  if (typeof file === 'string') {
    return sourcesAt(resolve(file)).catch((error: unknown) => {
      const hint = `A relative path starts from ${process.cwd()}.`
      throw new RidealongError('InvalidArgument', `could not read ${file}`, messageOf(error), hint)
    })
  }
  if (typeof file?.name !== 'string' || !ArrayBuffer.isView(file.buffer)) {
    throw new RidealongError('InvalidArgument', 'a file is a path, or { name, mimeType, buffer }')
  }
  const { name, mimeType, buffer } = file
  return [
    { size: buffer.byteLength, read: async () => ({ name, mimeType, base64: Buffer.from(buffer).toString('base64') }) },
  ]
}

export async function payloadsOf(files: InputFiles): Promise<FilePayload[]> {
  const picked = await Promise.all([files].flat().map(sourcesOf))
  if (picked.length > 1 && picked.some((sources) => sources.length !== 1 || sources[0]!.isInFolder))
    throw new RidealongError('InvalidArgument', 'a person can choose files, or one folder, and this is more')
  const sources = picked.flat()
  const megabytes = sources.reduce((sum, { size }) => sum + size, 0) / 1e6
  if (megabytes <= MAX_MEGABYTES) return Promise.all(sources.map((source) => source.read()))
  throw new RidealongError(
    'InvalidArgument',
    `the files have ${Math.ceil(megabytes)} MB, and one step can carry ${MAX_MEGABYTES}`,
    'Make a larger file in the page, with page.evaluate().',
  )
}
