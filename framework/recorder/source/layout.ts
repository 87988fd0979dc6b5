/** Lays statements out as Prettier would. Most fit on a line as they are, and only the rest pay for loading it. */
import { randomToken } from '../../shared/protocol/handshake.ts'

const WIDTH = 120
const INDENT = '  '
/** More statements at once would only fill the heap. */
const BATCH = 50
/** Prettier may change these even where they fit: quotes, a block, quoted keys, a chain of calls with a RegExp. */
const IRREGULAR = /\\'|=> \{|': |(?:\(|: )\/.*\)\.|\P{ASCII}.{60}|.{60}\P{ASCII}/u

/** In one call, since starting Prettier costs more than a statement does. */
async function format(statements: string[]): Promise<string[]> {
  const [prettier, meriyah, estree] = await Promise.all([
    import('prettier/standalone'),
    import('prettier/plugins/meriyah'),
    import('prettier/plugins/estree'),
  ])
  // No text from a page can hold this name.
  const opening = `async function f${randomToken()}() {\n`
  const text = await prettier.format(statements.map((statement) => `${opening}${statement}\n}\n`).join(''), {
    parser: 'meriyah',
    plugins: [meriyah, estree],
    printWidth: WIDTH,
    semi: false,
    singleQuote: true,
  })
  return text
    .split(opening)
    .slice(1)
    .map((body) => body.slice(0, -'\n}\n'.length))
}

/** A chain of three calls with a locator among its arguments, a call a line. It reads better, and oxfmt insists. */
function spreadChain(statement: string): string | undefined {
  const masked = statement.replace(/'(?:[^'\\]|\\.)*'/g, (literal) => '_'.repeat(literal.length))
  if (!/^await \w+\.[^/\n]*\)$/.test(masked) || statement.includes("\\'")) return undefined
  const starts: number[] = []
  let [depth, objects, nests] = [0, 0, false]
  for (const { 0: char, index } of masked.matchAll(/[().{}]/g)) {
    nests ||= (char === '{' && depth > 1) || (char === '(' && objects > 0)
    if (char === '(' || char === ')') depth += char === '(' ? 1 : -1
    else if (char === '.' && depth === 0) starts.push(index)
    else if (char !== '.') objects += char === '{' ? 1 : -1
  }
  const lines = [0, ...starts].map((start, i) => INDENT.repeat(i === 0 ? 1 : 2) + statement.slice(start, starts[i]))
  return nests && starts.length > 2 && lines.every((line) => line.length <= WIDTH) ? lines.join('\n') : undefined
}

function isPlain(statement: string): boolean {
  const [first = ''] = statement.split('\n', 1)
  const fits = first.length + INDENT.length <= WIDTH
  return statement.startsWith('//') || (fits && !IRREGULAR.test(first) && !statement.includes('`, {'))
}

/** Each statement as it stands in the body of a function, indented. */
export async function layOut(statements: string[]): Promise<string[]> {
  const known = new Map<string, string>()
  const irregular: string[] = []
  for (const statement of new Set(statements)) {
    const spread = /\(.*\w\.\w+\(/.test(statement) ? spreadChain(statement) : undefined
    if (spread) known.set(statement, spread)
    else if (!isPlain(statement)) irregular.push(statement)
  }
  for (let start = 0; start < irregular.length; start += BATCH) {
    const batch = irregular.slice(start, start + BATCH)
    for (const [i, text] of (await format(batch)).entries()) known.set(batch[i]!, text)
  }
  return statements.map((statement) => known.get(statement) ?? (statement && INDENT + statement))
}

/** A string literal in the quotes that need fewer escapes, as Prettier has it. */
export async function preferredQuotes(literal: string): Promise<string> {
  return literal.includes("\\'") ? (await format([`f(${literal})`]))[0]!.replace(/^\s*f\(\s*|,?\s*\)$/g, '') : literal
}
