import { resolve } from 'node:path'
import { REDACTED, redactor } from '../framework/core/secrets/redactor.ts'
import { blankOut } from '../framework/core/secrets/spans.ts'
import type { SourceLocation, SourceSecrets } from './model/model.ts'
import { readSource } from './model/source-files.ts'

/** Lines shown on each side of a place. */
const CONTEXT = 3
const MAX_LINE_LENGTH = 300

/** The user's source as the main process may quote it. Workers say where the secrets that they learnt stand in it. */
export class Sources {
  readonly #secrets = new Map<string, SourceSecrets[]>()
  readonly #lines = new Map<string, string[]>()

  note(root: string, secrets: SourceSecrets): void {
    const path = resolve(root, secrets.file)
    this.#secrets.set(path, [...(this.#secrets.get(path) ?? []), secrets])
  }

  /** Call before each run: in watch mode the files change. */
  forgetText(): void {
    this.#lines.clear()
  }

  /** Every line stays where it is. */
  clean(path: string, text: string): string {
    const noted = this.#secrets.get(resolve(path)) ?? []
    const fitting = noted.filter(({ length }) => length === text.length)
    // The file is not the one that ran, so where its secrets are is not known.
    if (noted.some(({ spans }) => spans.length > 0) && fitting.length === 0)
      return text.replace(/(["'`]).*\1/g, `$1${REDACTED}$1`)
    return blankOut(text, [...fitting.flatMap(({ spans }) => spans), ...redactor.spans(text)], { keepLines: true })
  }

  /** The lines around each of `places`, by file and line number. */
  around(root: string, places: SourceLocation[]): Record<string, Record<number, string>> {
    const excerpts: Record<string, Record<number, string>> = {}
    for (const { file, line } of places) {
      const path = resolve(root, file)
      if (!this.#lines.has(path)) this.#lines.set(path, this.clean(path, readSource(path) ?? '').split(/\r?\n/))
      const lines = this.#lines.get(path)!
      if (line > lines.length) continue
      for (let at = Math.max(1, line - CONTEXT); at <= Math.min(lines.length, line + CONTEXT); at++) {
        ;(excerpts[file] ??= {})[at] = lines[at - 1]!.slice(0, MAX_LINE_LENGTH)
      }
    }
    return excerpts
  }
}
