/** Finding one's way in the syntax tree of a user's file. */
import { parse, parseExpression } from '@babel/parser'
import { messageOf, RidealongError } from '../../../shared/errors.ts'

export type Syntax = ReturnType<typeof parse>
export type Node = import('@babel/types').Node
export type NodeOf<Type extends Node['type']> = Extract<Node, { type: Type }>

export function parseFile(text: string, path: string): Syntax {
  try {
    return parse(text, {
      sourceType: 'module',
      attachComment: false,
      errorRecovery: true,
      plugins: ['typescript', 'decorators', ...(/\.[cm]?ts$/.test(path) ? [] : (['jsx'] as const))],
    })
  } catch (error) {
    throw new RidealongError('InvalidArgument', `could not parse ${path}`, messageOf(error))
  }
}

export function childrenOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((value): value is Node => typeof (value as Partial<Node> | null)?.type === 'string')
}

export function* nodesIn(node: Node): Generator<Node> {
  yield node
  for (const child of childrenOf(node)) yield* nodesIn(child)
}

/** The nodes that hold `offset`, the innermost first. */
export function nodesAt({ program }: Syntax, offset: number): Node[] {
  const nodes: Node[] = []
  const holds = ({ start, end }: Node): boolean => start! <= offset && offset < end!
  for (let node: Node | undefined = program; node; node = childrenOf(node).find(holds)) nodes.unshift(node)
  return nodes
}

export function isCall(node: Node | undefined): node is NodeOf<'CallExpression' | 'OptionalCallExpression'> {
  return node?.type === 'CallExpression' || node?.type === 'OptionalCallExpression'
}

export function isFunction(node: Node): node is import('@babel/types').Function {
  return /^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression|(?:Class|ClassPrivate|Object)Method)$/.test(
    node.type,
  )
}

/** The name in `object.name`. */
export function memberName(node: Node | undefined): string | undefined {
  const isMember = node?.type === 'MemberExpression' || node?.type === 'OptionalMemberExpression'
  return isMember && !node.computed && node.property.type === 'Identifier' ? node.property.name : undefined
}

export function isString(node: Node): node is NodeOf<'StringLiteral'> {
  return node.type === 'StringLiteral'
}

export function usesDoubleQuotes({ program }: Syntax): boolean {
  const strings = [...nodesIn(program)].filter(isString)
  return strings.filter(({ extra }) => String(extra?.raw).startsWith('"')).length > strings.length / 2
}

/** An expression that we have written, with its strings in double quotes. */
export function inDoubleQuotes(source: string): string {
  const swapped: Record<string, string> = { "\\'": "'", '"': '\\"' }
  return [...nodesIn(parseExpression(source))].filter(isString).reduceRight((text, { start, end }) => {
    const inside = text.slice(start! + 1, end! - 1).replace(/\\.|"/g, (part) => swapped[part] ?? part)
    return `${text.slice(0, start!)}"${inside}"${text.slice(end!)}`
  }, source)
}

/** Whether the code around `offset` is ready for a failure there: it catches it, tries again, or asserts it. */
export function expectsFailure(syntax: Syntax, offset: number): boolean {
  const nodes = nodesAt(syntax, offset)
  return nodes.some((node, i) => {
    if (node.type === 'TryStatement') return Boolean(node.handler) && nodes[i - 1] === node.block
    if (isCall(node)) return memberName(node.callee) === 'allSettled'
    return /^(?:catch|toPass|rejects)$/.test(memberName(node) ?? '')
  })
}
