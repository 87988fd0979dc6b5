/** Reading the files that users bring: recordings and archives. */
import { readFileSync, statSync } from 'node:fs'

/** Such a file becomes one string, and V8's longest is just over this. */
export const MAX_FILE_BYTES: number = 500 * 1024 * 1024

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new Error(`it holds more than ${MAX_FILE_BYTES / 1024 / 1024} MiB, the limit`)
}

export function readUserFile(path: string): Buffer {
  checkFileSize(statSync(path).size)
  return readFileSync(path)
}

/** By the byte order mark. PowerShell's `>` writes UTF-16. */
export function encodingOf([first, second]: Uint8Array): 'utf-16le' | 'utf-16be' | 'utf-8' {
  return first === 0xff && second === 0xfe ? 'utf-16le' : first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8'
}
