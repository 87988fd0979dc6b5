import { chmodSync, cpSync, mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { builtFile } from '../../core/files/package-files.ts'
import { PAIRING_FILE, type Pairing } from '../../shared/protocol/pairing.ts'
import { readJsonIfAny } from '../hub/home.ts'

/** Only a throwaway profile's copy asks for this, so an attached extension is unable to clear anything. */
const THROWAWAY_PERMISSIONS = ['browsingData']

function writeWhole(file: string, value: unknown): void {
  writeFileSync(`${file}.new`, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 })
  renameSync(`${file}.new`, file)
}

/** Writes the extension, paired, to a folder that only its owner can read. */
export function writeExtension(folder: string, pairing: Pairing): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  chmodSync(folder, 0o700)
  const source = builtFile('extension')
  cpSync(source, folder, { recursive: true, filter: (file) => file !== join(source, 'manifest.json') })
  writeWhole(join(folder, PAIRING_FILE), pairing)

  // The manifest comes last: a loaded extension reloads itself when it finds a new version there.
  const manifest = readJsonIfAny(join(source, 'manifest.json')) as { permissions: string[] }
  if (pairing.throwaway) manifest.permissions.push(...THROWAWAY_PERMISSIONS)
  writeWhole(join(folder, 'manifest.json'), manifest)
}
