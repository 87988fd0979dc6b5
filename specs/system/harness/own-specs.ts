import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { REPO } from './processes.ts'

/** The files of a folder under `specs/`, or those named, as `createProject` takes them. */
export function ownSpecs(folder: string, names = readdirSync(join(REPO, 'specs', folder))) {
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(REPO, 'specs', folder, name), 'utf8')]))
}
