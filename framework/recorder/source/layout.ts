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

/** The statements as the body of a function, indented. */
export async function layOut(statements: string[]): Promise<string> {
  const known = new Map<string, string>()
  const lines: string[] = []
  for (const statement of statements) {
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
