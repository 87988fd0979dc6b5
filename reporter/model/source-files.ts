import { readFileSync } from 'node:fs'
import { isAbsolute, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { builtFile } from '../../framework/core/files/package-files.ts'
import { redactor } from '../../framework/core/secrets/redactor.ts'
import type { SourceLocation, SourceSecrets } from './model.ts'

const FRAME = /^\s+at (?:async )?(?:.*? \()?(.+):(\d+):\d+\)?$/

export function isUsersFile(path: string): boolean {
  return isAbsolute(path) && !/[\\/]node_modules[\\/]/.test(path) && !path.startsWith(builtFile('/'))
}

export function fromRoot(root: string, path: string): string {
  return relative(root, path).replaceAll('\\', '/')
}

/** The user's files that a worker has seen in a stack. Vitest and the report quote them, literal passwords and all. */
export class SourceFiles {
  readonly #paths = new Set<string>()

  constructor(private readonly root: string) {}

  add(path: string): void {
    this.#paths.add(path)
  }

  /** The first of `frames` that is the user's. All of the user's are remembered. */
  placeOf(frames: string[]): SourceLocation | undefined {
    let first: SourceLocation | undefined
    for (const frame of frames) {
      const [, location = '', line] = FRAME.exec(frame) ?? []
      const path = location.startsWith('file://') ? fileURLToPath(location) : location
      if (!isUsersFile(path)) continue
      this.add(path)
      first ??= { file: fromRoot(this.root, path), line: Number(line) }
    }
    return first
  }

  secrets(): SourceSecrets[] {
    return [...this.#paths].map((path) => {
      const text = readSource(path) ?? ''
      return { file: fromRoot(this.root, path), length: text.length, spans: redactor.spans(text) }
    })
  }
}

/** A frame may name a file that is virtual, deleted or on another machine. */
export function readSource(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    return undefined
  }
}
