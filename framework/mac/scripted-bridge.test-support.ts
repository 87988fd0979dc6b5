import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

/** Writes a program into a folder that goes when the test ends. */
export function temporaryProgram(name: string, source: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'ridealong-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  writeFileSync(join(folder, name), `#!${process.execPath}\n${source}`, { mode: 0o755 })
  return join(folder, name)
}

/** A stand-in for the bridge. `body` runs for each line, with `request` and `send` in scope. */
export function scriptedBridge(body: string): string {
  return temporaryProgram(
    'bridge',
    `const send = (message) => console.log(JSON.stringify(message))
    require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const request = JSON.parse(line)
      ${body}
    })`,
  )
}
