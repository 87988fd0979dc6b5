/** A place between two statements of a test, where recorded steps can go. */
import { RidealongError } from '../../../shared/errors.ts'
import type { SourceFile } from './source-file.ts'
import { childrenOf, isCall, isFunction, nodesAt, nodesIn, type Node, type NodeOf, type Syntax } from './syntax.ts'

const DECLARES_TEST = /^(?:\w*[tT]est|it|(?:before|after)Each)\b(?!\.(?:step|describe|extend|(?:before|after)All))/

export interface Insertion {
  file: SourceFile
  block: NodeOf<'BlockStatement'>
  /** The statement after which the steps go. None at the start of the block. */
  previous: Node | undefined
  /** Where their text goes. */
  offset: number
  /** The function of the test or the hook around them, which names its fixtures, and the call that declares it. */
  test: { body: import('@babel/types').Function; call: NodeOf<'CallExpression' | 'OptionalCallExpression'> } | undefined
}

function testAround(file: SourceFile, nodes: Node[]): Insertion['test'] {
  for (const [i, body] of nodes.entries()) {
    const call = nodes[i + 1]
    if (!isFunction(body) || !isCall(call)) continue
    if (DECLARES_TEST.test(file.loaded.slice(call.callee.start!, call.callee.end!))) return { body, call }
  }
  return undefined
}

/** In the innermost block around `offset` that can await, after the statements that `precedes` says. */
function insertionAt(
  file: SourceFile,
  offset: number,
  precedes: (it: Node) => boolean,
  least = 0,
): Insertion | undefined {
  const nodes = nodesAt(file.syntax, offset)
  const at = nodes.findIndex((node, i) => node.type === 'BlockStatement' && nodes.slice(i).find(isFunction)?.async)
  const block = nodes[at]
  if (block?.type !== 'BlockStatement') return undefined
  const index = block.body.findLastIndex(precedes)
  const previous = block.body[index]
  const [from, limit] = [previous?.end ?? block.start! + 1, block.body[index + 1]?.start ?? block.end! - 1]
  // The start of the next line that is in no comment.
  const starts = [...file.loaded.slice(from, limit).matchAll(/\n/g)]
    .map((match) => from + match.index + 1)
    .filter((start) => !file.syntax.comments?.some((comment) => comment.start! < start && start < comment.end!))
  const place = starts.find((start) => start > least) ?? starts.at(-1) ?? from
  return { file, block, previous, offset: place, test: testAround(file, nodes.slice(at)) }
}

export function beforeStatement(file: SourceFile, offset: number): Insertion | undefined {
  return insertionAt(file, offset, ({ end }) => end! <= offset)
}

/** `offset` is in the call that declares the test. */
export function atEndOfTest(file: SourceFile, offset: number): Insertion | undefined {
  const call = nodesAt(file.syntax, offset).find((node) => isCall(node) && node.arguments.some(isFunction))
  const block = isCall(call) ? childrenOf(call).find(isFunction)?.body : undefined
  return block && insertionAt(file, block.end! - 1, () => true)
}

/** After the statement on that line. For the line that closes a test, at the test's end. */
export function afterLine(file: SourceFile, line: number): Insertion {
  const start = file.offsetOf(line)
  const [text = ''] = file.loaded.slice(start).split('\n', 1)
  const end = start + text.length
  const precedes = (statement: Node): boolean => statement.start! < end
  const found =
    line >= 1 && start < file.loaded.length
      ? (insertionAt(file, end, precedes, end) ?? insertionAt(file, start + Math.max(text.search(/\S/), 0), precedes))
      : undefined
  if (found) return found
  throw new RidealongError(
    'InvalidArgument',
    `line ${line} of ${file.path} is not in the body of an async test`,
    'Name the line after which the new steps belong.',
  )
}

function namesIn(pattern: Node): string[] {
  if (pattern.type === 'ObjectPattern')
    return pattern.properties.flatMap((it) => namesIn(it.type === 'ObjectProperty' ? it.value : it))
  if (pattern.type === 'Identifier') return [pattern.name]
  return [...nodesIn(pattern)].flatMap((node) => (node.type === 'Identifier' ? node.name : []))
}

/** The names that code at `offset` can use. */
export function namesInScope(syntax: Syntax, offset: number): Set<string> {
  const declared = (node: Node): Node[] => {
    if (node.type === 'VariableDeclaration') return node.declarations.map(({ id }) => id)
    if (node.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => local)
    if (node.type === 'ExportNamedDeclaration') return node.declaration ? declared(node.declaration) : []
    return node.type === 'FunctionDeclaration' && node.id ? [node.id] : []
  }
  const patterns = nodesAt(syntax, offset).flatMap((node): Node[] => {
    if (isFunction(node)) return node.params
    return node.type === 'BlockStatement' || node.type === 'Program' ? node.body.flatMap(declared) : []
  })
  return new Set(patterns.flatMap(namesIn))
}
