/** A spec or a page object as it was loaded, and the changes that the debugger has written to it since. */
import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs'
import { structuredPatch } from 'diff'
import { writeWhole } from '../../../core/files/write-whole.ts'
import { messageOf, RidealongError } from '../../../shared/errors.ts'
import { parseFile, type Syntax } from './syntax.ts'

/** Its offsets are those of the text as it was loaded, which is what stacks speak of. */
export interface Edit {
  start: number
  end: number
  text: string
}

function applied(text: string, edits: Edit[]): string {
  return edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .reduceRight((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text)
}

export class SourceFile {
  #edits: Edit[] = []
  #syntax: Syntax | undefined
  #lineStarts: number[] | undefined

  constructor(
    readonly path: string,
    readonly loaded: string,
  ) {}

  get syntax(): Syntax {
    return (this.#syntax ??= parseFile(this.loaded, this.path))
  }

  /** What the disk should hold. */
  get text(): string {
    return applied(this.loaded, this.#edits)
  }

  get eol(): string {
    return this.loaded.includes('\r\n') ? '\r\n' : '\n'
  }

  /** Both count from 1. */
  offsetOf(line: number, column = 1): number {
    this.#lineStarts ??= [0, ...[...this.loaded.matchAll(/\n/g)].map(({ index }) => index + 1)]
    return (this.#lineStarts[line - 1] ?? this.loaded.length) + column - 1
  }

  /** Where `offset` is after the changes. */
  offsetNow(offset: number): number {
    const before = this.#edits.filter(({ end }) => end <= offset)
    return before.reduce((now, { start, end, text }) => now + text.length - (end - start), offset)
  }

  /** The line on which `offset` stands after the changes. */
  lineOf(offset: number): number {
    return this.text.slice(0, this.offsetNow(offset)).split('\n').length
  }

  /** The lines that `edits` would change, and the number of the first. */
  preview(edits: Edit[]): { line: number; diff: string } {
    const plain = (text: string): string => text.replace(/^\uFEFF|\r/g, '')
    const next = applied(this.loaded, this.#with(edits))
    const { hunks } = structuredPatch('', '', plain(this.text), plain(next), '', '', { context: 0 })
    const lines = hunks.flatMap((hunk) => hunk.lines.filter((line) => !line.startsWith('\\')))
    const indent = Math.min(...lines.flatMap((line) => (line.slice(1).trim() ? line.slice(1).search(/\S/) : [])))
    const diff = lines.map((line) => `${line[0]} ${line.slice(1 + indent)}`.trimEnd()).join('\n')
    return { line: hunks.at(-1)?.newStart ?? 1, diff }
  }

  assertWritable(): void {
    let bytes: Buffer
    try {
      accessSync(this.path, constants.W_OK)
      bytes = readFileSync(this.path)
    } catch (error) {
      throw new RidealongError('InvalidArgument', `cannot write ${this.path}`, messageOf(error))
    }
    if (bytes.equals(Buffer.from(this.text))) return
    if (String(bytes) === this.text)
      throw new RidealongError('InvalidArgument', `${this.path} is not UTF-8`, 'Save it as UTF-8, and run it again.')
    throw new RidealongError(
      'FileChanged',
      `${this.path} has changed on disk since the test began, and was left as it is`,
      'Make the change by hand, or run the test again.',
    )
  }

  async write(edits: Edit[]): Promise<void> {
    const all = this.#with(edits)
    this.assertWritable()
    await writeWhole(realpathSync(this.path), applied(this.loaded, all), statSync(this.path).mode)
    this.#edits = all
  }

  /** A new edit takes the place of those that it covers. */
  #with(edits: Edit[]): Edit[] {
    const overlap = (a: Edit, b: Edit): boolean => a.start < b.end && b.start < a.end
    if (this.#edits.some((old) => edits.some((it) => overlap(it, old) && (it.start > old.start || it.end < old.end))))
      throw new RidealongError('FileChanged', 'this line has been mended already', 'Rerun the test to mend it further.')
    return [...this.#edits.filter((old) => !edits.some((it) => overlap(it, old))), ...edits]
  }
}
