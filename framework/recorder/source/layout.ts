/** Lays statements out as Prettier would. Most fit on a line as they are, and only the rest pay for loading it. */

const WIDTH = 120
const INDENT = '  '
/** Prettier may change these even where they fit: quotes, a block, quoted keys, a chain of calls with a RegExp. */
const IRREGULAR = /\\'|=> \{|': |(?:\(|: )\/.*\)\.|\P{ASCII}.{60}|.{60}\P{ASCII}/u

async function format(statement: string): Promise<string> {
  const [prettier, meriyah, estree] = await Promise.all([
    import('prettier/standalone'),
    import('prettier/plugins/meriyah'),
    import('prettier/plugins/estree'),
  ])
  const text = await prettier.format(`async function f() {\n${statement}\n}`, {
    parser: 'meriyah',
    plugins: [meriyah, estree],
    printWidth: WIDTH,
    semi: false,
    singleQuote: true,
  })
  return text.split('\n').slice(1, -2).join('\n')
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

/** The statements as the body of a function, indented. */
export async function layOut(statements: string[]): Promise<string> {
  const known = new Map<string, string>()
  const lines: string[] = []
  for (const statement of statements) {
    const spread = /\(.*\w\.\w+\(/.test(statement) ? spreadChain(statement) : undefined
    if (spread) known.set(statement, spread)
    const [first = ''] = statement.split('\n', 1)
    const isPlain =
      statement.startsWith('//') ||
      (first.length + INDENT.length <= WIDTH && !IRREGULAR.test(first) && !statement.includes('`, {'))
    if (!isPlain && !known.has(statement)) known.set(statement, await format(statement))
    lines.push(known.get(statement) ?? (statement && INDENT + statement))
  }
  return lines.join('\n')
}

/** A string literal in the quotes that need fewer escapes, as Prettier has it. */
export async function preferredQuotes(literal: string): Promise<string> {
  return literal.includes("\\'") ? (await format(`f(${literal})`)).replace(/^\s*f\(\s*|,?\s*\)$/g, '') : literal
}
