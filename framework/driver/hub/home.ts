import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { RidealongError } from '../../shared/errors.ts'
import { PAIRING_FILE, PAIRING_FORMAT, pairingSchema, type Pairing } from '../../shared/protocol/pairing.ts'

/** Where we keep what outlives a project: the paired extension and a downloaded browser. */
export function homeFolder(): string {
  return resolve(process.env.RIDEALONG_HOME || join(homedir(), '.ridealong'))
}

export function pairedExtensionFolder(): string {
  return join(homeFolder(), 'extension')
}

export function knownProfilesFile(): string {
  return join(homeFolder(), 'profiles.json')
}

export function isSetUp(): boolean {
  return existsSync(join(pairedExtensionFolder(), PAIRING_FILE))
}

/** The JSON in `file`, or `undefined` if the file is missing or holds something else. */
export function readJsonIfAny(file: string): unknown {
  try {
    return JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''))
  } catch {
    return undefined
  }
}

export function readPairing(): Pairing {
  const file = join(pairedExtensionFolder(), PAIRING_FILE)
  if (!isSetUp()) {
    throw new RidealongError(
      'NotSetUp',
      `no browser has been paired: there is no ${file}`,
      'Run `ridealong setup`. To use a throwaway browser instead, set RIDEALONG_BROWSER=launch.',
    )
  }
  const content = readJsonIfAny(file)
  const pairing = pairingSchema.safeParse(content)
  if (pairing.success) return pairing.data
  const format = (content as { format?: unknown } | null | undefined)?.format
  if (typeof format === 'number' && format > PAIRING_FORMAT) {
    throw new RidealongError(
      'VersionMismatch',
      `${file} has format ${format}, and this version of Ridealong reads format ${PAIRING_FORMAT}`,
      'Update the ridealong package in this project.',
    )
  }
  throw new RidealongError('NotSetUp', `${file} is damaged`, 'Run `ridealong setup` to write it anew.')
}
