/** A user's JavaScript or TypeScript file, parsed, and changed only at the places that are named. */
import { isUtf8 } from 'node:buffer'
import { readFileSync } from 'node:fs'
import { parse, type ParserPlugin } from '@babel/parser'
import type { File, Node } from '@babel/types'

export interface Edit {
  start: number
  end: number
  text: string
}

/** Something for a person to do or to know, and where. */
export interface Finding {
  file: string
  line: number
  text: string
}

export interface Change {
  file: string
  /** Without it, the file is new. */
  before?: Buffer
  after: Buffer
}

export class TextFile {
  readonly text: string
  readonly #bytes: Buffer
  /** Latin-1 gives any bytes back as they were. */
  readonly #encoding: 'utf8' | 'latin1'

  constructor(readonly path: string) {
    this.#bytes = readFileSync(path)
    this.#encoding = isUtf8(this.#bytes) ? 'utf8' : 'latin1'
    this.text = this.#bytes.toString(this.#encoding)
  }

  finding(offset: number | null | undefined, text: string): Finding {
    return { file: this.path, line: this.text.slice(0, offset ?? 0).split('\n').length, text }
  }

  changedBy(edits: Edit[]): Change[] {
    const text = edits
      .toSorted((a, b) => b.start - a.start)
      .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), this.text)
    return text === this.text
      ? []
      : [{ file: this.path, before: this.#bytes, after: Buffer.from(text, this.#encoding) }]
  }
}

export function parseSource({ path, text }: TextFile): File {
  const plugins: ParserPlugin[] = ['decorators', 'decoratorAutoAccessors', 'deprecatedImportAssert']
  if (/\.[cm]?tsx?$/.test(path)) plugins.push(['typescript', { dts: /\.d\.[cm]?ts$/.test(path) }])
  if (!/\.[cm]?ts$/.test(path)) plugins.push('jsx')
  // A byte order mark becomes a space, so that every offset stays.
  return parse(
    text.replace(/^\ufeff(#!)?/, (_mark, shebang) => (shebang ? ' //' : ' ')),
    {
      sourceType: 'unambiguous',
      errorRecovery: true,
      attachComment: false,
      plugins,
    },
  )
}

/** Each node under `node`, with its parent. */
export function* walk(node: Node, parent?: Node): Generator<[Node, Node | undefined]> {
  yield [node, parent]
  for (const child of Object.values(node).flat() as unknown[]) {
    if (typeof (child as Node | null)?.type === 'string') yield* walk(child as Node, node)
  }
}

/** The text of an identifier, a string, or a template with nothing in it to compute. */
export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]!.value.raw
  return node?.type === 'StringLiteral' ? node.value : undefined
}
