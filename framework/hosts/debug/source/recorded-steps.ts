/** Moves the steps of a spec that the recorder has written into a test of the user's, in that file's style. */
import { RidealongError } from '../../../shared/errors.ts'
import { namesInScope, type Insertion } from './insertion.ts'
import type { Edit, SourceFile } from './source-file.ts'
import { childrenOf, isFunction, nodesIn, parseFile, usesDoubleQuotes, type Node, type NodeOf } from './syntax.ts'

const WIDTH = 120
/** The test has the page open already. */
const OPENING = /^await page\.(?:goto|setViewportSize)\(/

function textOf(source: string, { start, end }: Node): string {
  return source.slice(start!, end!)
}

/** The identifiers that stand for a variable, as opposed to a property. */
function variablesIn(node: Node): NodeOf<'Identifier'>[] {
  if (node.type === 'Identifier') return [node]
  if (node.type === 'MemberExpression' && !node.computed) return variablesIn(node.object)
  if (node.type === 'ObjectProperty' && !node.computed) return variablesIn(node.value)
  return childrenOf(node).flatMap(variablesIn)
}

/** The recorded test's statements, and before them the constants that stood above it. */
function liftBody(source: string, taken: string): { text: string; used: Set<string> } {
  const { program } = parseFile(source, 'recorded.ts')
  const block = [...nodesIn(program.body.at(-1)!)].find(isFunction)!.body as NodeOf<'BlockStatement'>
  const arrival = block.body.findIndex((statement) => textOf(source, statement).startsWith('await page.goto('))
  const dropped = block.body.filter((statement, i) => i <= arrival && OPENING.test(textOf(source, statement)))
  const constants = program.body.filter(({ type }) => type === 'VariableDeclaration')
  const kept = [...constants, ...block.body.filter((statement) => !dropped.includes(statement))]

  const words = new Set(taken.match(/[\w$]+/g))
  const own = new Set(source.match(/[\w$]+/g))
  const renamed = new Map<string, string>()
  for (const statement of kept) {
    for (const { id } of statement.type === 'VariableDeclaration' ? statement.declarations : []) {
      if (id.type !== 'Identifier' || !words.has(id.name)) continue
      let count = 2
      while (words.has(`${id.name}${count}`) || own.has(`${id.name}${count}`)) count++
      renamed.set(id.name, `${id.name}${count}`)
    }
  }
  const variables = kept.flatMap(variablesIn)
  const shorthands = new Set(
    kept
      .flatMap((it) => [...nodesIn(it)])
      .flatMap((it) => (it.type === 'ObjectProperty' && it.shorthand ? it.value : [])),
  )
  const edits = [
    ...dropped.map((statement) => ({ node: statement as Node, text: '' })),
    ...variables.flatMap((node) =>
      renamed.has(node.name)
        ? { node, text: `${shorthands.has(node) ? `${node.name}: ` : ''}${renamed.get(node.name)}` }
        : [],
    ),
  ].sort((a, b) => b.node.start! - a.node.start!)
  const edited = (start: number, end: number): string =>
    edits
      .filter(({ node }) => start <= node.start! && node.end! <= end)
      .reduce(
        (text, edit) => text.slice(0, edit.node.start! - start) + edit.text + text.slice(edit.node.end! - start),
        source.slice(start, end),
      )
  const parts = [...constants.map(({ start, end }) => edited(start!, end!)), edited(block.start! + 1, block.end! - 1)]
  return { text: parts.join('\n'), used: new Set(variables.map(({ name }) => name)) }
}

function indentAt({ loaded }: SourceFile, offset: number): string {
  return /^[ \t]*/.exec(loaded.slice(loaded.lastIndexOf('\n', offset) + 1))![0]
}

function usesSemicolons({ syntax, loaded }: SourceFile): boolean {
  return syntax.program.body.some(({ end }) => loaded[end! - 1] === ';')
}

async function inStyleOf(file: SourceFile, code: string, indent = '', unit = '  '): Promise<string> {
  const [prettier, meriyah, estree] = await Promise.all([
    import('prettier/standalone'),
    import('prettier/plugins/meriyah'),
    import('prettier/plugins/estree'),
  ])
  const formatted = await prettier.format(code, {
    parser: 'meriyah',
    plugins: [meriyah, estree],
    printWidth: WIDTH - indent.length,
    semi: usesSemicolons(file),
    singleQuote: !usesDoubleQuotes(file.syntax),
    useTabs: unit === '\t',
    tabWidth: unit === '\t' ? 2 : unit.length,
  })
  // The lines of a tree, which is a template, still have the indent of the recorded test.
  const templates = [...nodesIn(parseFile(formatted, 'recorded.ts').program)].filter(
    ({ type }) => type === 'TemplateLiteral',
  )
  return formatted
    .trimEnd()
    .replace(/^(?=.)( {0,2})/gm, (spaces: string, _group: string, at: number) =>
      templates.some(({ start, end }) => start! < at && at < end!) ? indent : indent + spaces,
    )
    .replaceAll('\n', file.eol)
}

function insertedAt(offset: number, text: string): Edit {
  return { start: offset, end: offset, text }
}

/** Has the test ask for these fixtures too. */
function fixtureEdits({ file, test }: Insertion, names: string[]): Edit[] {
  if (names.length === 0) return []
  const [pattern] = test?.body.params ?? []
  const last = pattern?.type === 'ObjectPattern' ? pattern.properties.at(-1) : undefined
  if (last) return [insertedAt(last.end!, names.map((name) => `, ${name}`).join(''))]
  const list = `{ ${names.join(', ')} }`
  if (pattern?.type === 'ObjectPattern') return [{ start: pattern.start!, end: pattern.end!, text: list }]
  if (test && !pattern) return [insertedAt(file.loaded.indexOf('(', test.body.start!) + 1, list)]
  throw new RidealongError(
    'InvalidArgument',
    `the steps need ${list}, which the code at that place does not have`,
    'Record inside a test that takes its fixtures as { page }.',
  )
}

async function importEdits(file: SourceFile, source: string, wanted: (name: string) => boolean): Promise<Edit[]> {
  const importsOf = (body: Node[]): NodeOf<'ImportDeclaration'>[] =>
    body.filter((node) => node.type === 'ImportDeclaration')
  const present = importsOf(file.syntax.program.body)
  const edits: Edit[] = []
  for (const { specifiers, source: from } of importsOf(parseFile(source, 'recorded.ts').program.body)) {
    const names = specifiers.map(({ local }) => local.name).filter(wanted)
    if (names.length === 0) continue
    const beside = present
      .filter((it) => it.source.value === from.value && it.importKind !== 'type')
      .flatMap((it) => it.specifiers)
      .find(({ type }) => type === 'ImportSpecifier')
    const line = await inStyleOf(file, `import { ${names.join(', ')} } from '${from.value}'`)
    const start = present[0]?.start ?? file.syntax.program.body[0]!.start!
    edits.push(beside ? insertedAt(beside.start!, `${names.join(', ')}, `) : insertedAt(start, line + file.eol))
  }
  return edits
}

/** `source` is a whole spec, and `opening` a statement to put before its steps. */
export async function insertSteps(place: Insertion, source: string, opening = ''): Promise<Edit[]> {
  const { file, block, previous, offset } = place
  const { text, used } = liftBody(source, file.text)
  const outer = indentAt(file, block.start!)
  const sibling = previous ?? block.body[0]
  const inner = sibling && indentAt(file, sibling.start!)
  const indent =
    inner && inner.length > outer.length ? inner : outer + (/^[ \t]+(?=\w)/m.exec(file.loaded)?.[0] ?? '  ')
  const lines = await inStyleOf(file, `${opening}\n${text.trim()}`, indent, indent.slice(outer.length))

  // By the file as it is now, to which an earlier recording may have added names.
  const known = namesInScope(parseFile(file.text, file.path), file.offsetNow(block.start!))
  const isMissing = (name: string): boolean => used.has(name) && !known.has(name)
  const [fixtures] = [...nodesIn(parseFile(source, 'recorded.ts').program.body.at(-1)!)].find(isFunction)!.params
  const needed = fixtures ? variablesIn(fixtures).map(({ name }) => name) : []
  const startsLine = file.loaded[offset - 1] === '\n'
  return [
    ...(await importEdits(file, source, isMissing)),
    ...fixtureEdits(place, needed.filter(isMissing)),
    insertedAt(offset, startsLine ? lines + file.eol : file.eol + lines + file.eol + outer),
  ]
}
