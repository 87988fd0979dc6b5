/** Puts a constant in the place of a name that the flow creates, wherever a statement spells it. */
import { escapeRegex } from '../../shared/escape-regex.ts'
import { quote } from '../../shared/text-pattern.ts'

const LITERAL =
  /(\w+\()?('(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`|(?<=\(|[:,] )\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\]|\\.)*\])+\/)/gs
/** Their first argument is a word of the API's, and not of the page's. */
const VERBATIM = new Set(['getByRole(', 'press(', 'once(', 'waitForEvent(', 'getByTestId('])

export interface UniqueName {
  text: string
  constant: string
}

export const SUFFIX = [
  '// A name that is taken would fail the next run. A replay has the recorded one.',
  "const suffix = replay === 'off' ? `-${Date.now().toString(36)}` : ''",
]

/** The suffix goes before a file's extension. */
function split(text: string): [stem: string, extension: string] {
  const extension = /(?<=.)\.[a-z]{1,5}$/.exec(text)?.[0] ?? ''
  return [text.slice(0, text.length - extension.length), extension]
}

function suffixed(text: string): string {
  return split(text).join('${suffix}')
}

export function declarationOf({ text, constant }: UniqueName, isUnique: boolean): string {
  return `const ${constant} = ${isUnique ? `\`${suffixed(text)}\`` : quote(text)}`
}

/** As a URL may have it. */
function spellings(text: string): string[] {
  const all = [text, encodeURIComponent(text), text.replaceAll(' ', '+'), text.replaceAll(' ', '-')]
  return [...new Set([...all, text.toLowerCase().replaceAll(' ', '-')])]
}

function standingAlone(source: string): RegExp {
  return new RegExp(String.raw`(?<=^|[^\p{L}\d_{-]|%[\dA-F]{2}|\\n)${escapeRegex(source)}(?![\p{L}\d_}-])`, 'gu')
}

function rewrite(literal: string, { text, constant }: UniqueName, isUnique: boolean): string {
  const [opening, inner] = [literal[0], literal.slice(1, -1)]
  if (opening === '/') {
    const loosen = (source: string, spelling: string): string =>
      source.replace(standingAlone(escapeRegex(spelling)), () =>
        split(spelling)
          .map(escapeRegex)
          .join(String.raw`[\w-]*`),
      )
    return isUnique ? `/${spellings(text).reduce(loosen, inner)}/` : literal
  }
  if (opening === "'" && inner === text) return constant
  const template =
    opening === '`'
      ? inner
      : inner.replace(/\\.|`|\$\{/gs, (it) => (it === "\\'" ? "'" : it[0] === '\\' ? it : `\\${it}`))
  const isAddress = /^(?:\/|https?:)/.test(inner)
  const filled = (isAddress && isUnique ? spellings(text) : [text]).reduce(
    (source, spelling) =>
      source.replace(standingAlone(spelling), () => (spelling === text ? `\${${constant}}` : suffixed(spelling))),
    template,
  )
  return filled === template ? literal : `\`${filled}\``
}

export function withConstants(statement: string, names: UniqueName[], isUnique: boolean): string {
  if (statement.startsWith('//')) return statement
  return names
    .toSorted((a, b) => b.text.length - a.text.length)
    .reduce(
      (source, name) =>
        source
          .replace(LITERAL, (all, callee: string | undefined, literal: string) =>
            VERBATIM.has(callee ?? '') ? all : (callee ?? '') + rewrite(literal, name, isUnique),
          )
          .replace(new RegExp(`(?<=[{,] )${name.constant}: ${name.constant}(?=,| \\})`, 'g'), name.constant),
      statement,
    )
}
