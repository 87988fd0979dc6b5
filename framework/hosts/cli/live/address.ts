/** Where a live session can be found: a file that only its owner can read, in our home folder. */
import { createHash } from 'node:crypto'
import { existsSync, linkSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { homeFolder, readJsonIfAny } from '../../../driver/hub/home.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { projectRoot } from './project.ts'

const FORMAT = 1

export interface Address {
  pid: number
  socket: string
  token: string
  /** Of the package that runs the session. */
  version: string | undefined
  /** The project in which it was started, or '' for none. */
  project?: string
}

export function liveFolder(): string {
  return join(homeFolder(), 'live')
}

function currentProject(): string {
  return projectRoot(process.cwd()) ?? ''
}

/** Each project has a session of its own, so that two agents do not steer one tab. A name is shared by all folders. */
export function addressFile(name: string | undefined = process.env.RIDEALONG_SESSION): string {
  const key = name ? `name ${name}` : `project ${currentProject()}`
  return join(liveFolder(), `${createHash('sha256').update(key).digest('hex').slice(0, 16)}.json`)
}

export function allAddressFiles(): string[] {
  const names = existsSync(liveFolder()) ? readdirSync(liveFolder()) : []
  return names.filter((name) => name.endsWith('.json')).map((name) => join(liveFolder(), name))
}

/** Those of this project's own session, and of the named ones that were started in it. */
export function projectAddressFiles(): string[] {
  const isOurs = (file: string): boolean =>
    (readJsonIfAny(file) as Partial<Address> | null)?.project === currentProject()
  return allAddressFiles().filter((file) => file === addressFile('') || isOurs(file))
}

export function readAddress(file: string): Address | undefined {
  const content = readJsonIfAny(file) as Partial<Address & { format: number }> | null | undefined
  if ((content?.format ?? 0) > FORMAT) {
    throw new RidealongError(
      'VersionMismatch',
      `${file} has format ${content?.format}, and this version of Ridealong reads format ${FORMAT}`,
      'Update the ridealong package in this project.',
    )
  }
  return typeof content?.socket === 'string' ? (content as Address) : undefined
}

/** False if another session was first. The file appears whole or not at all. */
export function publishAddress(file: string, address: Address): boolean {
  const draft = `${file}.${address.pid}`
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  writeFileSync(draft, JSON.stringify({ format: FORMAT, project: currentProject(), ...address }), { mode: 0o600 })
  try {
    linkSync(draft, file)
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false
    throw error
  } finally {
    rmSync(draft)
  }
}

/** Leaves the file alone if it is another session's by now. */
export function withdrawAddress(file: string, token: string | undefined): void {
  if (readAddress(file)?.token === token) rmSync(file, { force: true })
}
