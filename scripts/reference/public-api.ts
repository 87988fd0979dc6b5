/** Reads the package's public API, with its hover text, from the compiler. */
import { resolve } from 'node:path'
import { SyntaxKind, type Node } from 'typescript/ast'
import {
  API,
  ModifierFlags,
  SignatureKind,
  SymbolFlags,
  TypeFormatFlags,
  type Checker,
  type Project,
  type Symbol as Declared,
  type Type,
} from 'typescript/sync'

export interface Described {
  name: string
  text: string
  default: string | undefined
  examples: string[]
  /** Where it is declared, as `file:line`. */
  place: string
}

export interface Member extends Described {
  optional: boolean
  /** One for each overload of a method. */
  signatures: string[]
  type: string
  /** The fields of object types that are written out in its own type or in its parameters. */
  fields: Member[]
}

export interface Entry extends Described {
  /** How a function, a constant or a type with no members of its own is written. */
  declaration: string | undefined
  members: Member[]
}

const ENTRY_POINTS = ['framework/index.ts', 'framework/config.ts']
const FORMAT = TypeFormatFlags.NoTruncation | TypeFormatFlags.UseAliasDefinedOutsideCurrentScope
const NAMED = SymbolFlags.Class | SymbolFlags.Interface | SymbolFlags.TypeAlias

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').replaceAll('"', "'").trim()

function nodeOf(symbol: Declared): Node | undefined {
  return symbol.declarations[0]?.resolve()
}

function isOurs(symbol: Declared): boolean {
  return symbol.declarations.some(({ path }) => !path.includes('/node_modules/') && path.startsWith('/'))
}

/** Follows the exports to every type of ours that a user can get or has to give. */
class Reader {
  readonly entries: Entry[] = []
  readonly #seen = new Set<Declared>()
  readonly #checker: Checker

  constructor(private readonly project: Project) {
    this.#checker = project.checker
  }

  addExportsOf(file: string): void {
    const checker = this.#checker
    const module = checker.getSymbolOfSourceFile(resolve(file))!
    const exported = checker.getExportsOfModule(module).filter(({ name }) => name !== 'default')
    for (const symbol of exported)
      this.#add(symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
  }

  /** They are no exports: each is merged into an interface of Vitest's. */
  addMatchers(): void {
    const checker = this.#checker
    const file = resolve('framework/hosts/vitest/matchers.ts')
    const position = this.project.program.getSourceFile(file)!.text.indexOf('interface Matchers') + 'interface '.length
    const members = this.#membersOf(checker.getDeclaredTypeOfSymbol(checker.getSymbolAtPosition(file, position)!))
    const text = 'What `expect` has beside the matchers of Vitest. Await each one.'
    this.entries.push({
      name: 'Matchers',
      text,
      default: undefined,
      examples: [],
      place: '',
      declaration: undefined,
      members,
    })
  }

  #add(symbol: Declared): void {
    if (this.#seen.has(symbol) || !isOurs(symbol)) return
    this.#seen.add(symbol)
    const checker = this.#checker
    const isType = Boolean(symbol.flags & NAMED)
    const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol)
    const entry: Entry = { ...this.#describe(symbol), declaration: undefined, members: [] }
    this.entries.push(entry)
    if (!isType) {
      const { signatures, type: written, fields } = this.#memberOf(symbol)
      const declaration =
        signatures.length > 0 && !type.getAliasSymbol() ? signatures.join('\n') : `${symbol.name}: ${written}`
      Object.assign(entry, { declaration, members: fields })
    } else if (type.isObjectType() || type.isIntersectionType()) entry.members = this.#membersOf(type)
    if (isType && entry.members.length === 0 && symbol.flags & SymbolFlags.TypeAlias) {
      entry.declaration = oneLine(
        nodeOf(symbol)!
          .getText()
          .replace(/\/\*\*[^]*?\*\//g, '')
          .replace(/^export /, ''),
      )
      entry.members = this.#fieldsWithin(type)
    }
  }

  #describe(symbol: Declared): Described {
    const tags = symbol.getJsDocTags(this.#checker)
    const tagged = (name: string): string[] =>
      tags.filter((tag) => tag.name === name).map(({ text = '' }) => text.trim())
    const node = nodeOf(symbol)
    const file = node?.getSourceFile()
    const line = file && file.text.slice(0, node!.getStart()).split('\n').length
    const deprecated = tagged('deprecated').map((why) => `Deprecated. ${why}`)
    return {
      name: symbol.name,
      text: [symbol.getDocumentationComment(this.#checker), ...deprecated].join(' ').trim(),
      default: tagged('default')[0],
      examples: tagged('example'),
      place: `${file?.fileName.replace(`${resolve()}/`, '')}:${line}`,
    }
  }

  #isPublic(symbol: Declared): boolean {
    if (/^(?:#|__@|__#)/.test(symbol.name) || !isOurs(symbol)) return false
    const { modifierFlags = 0 } = nodeOf(symbol) as { modifierFlags?: number }
    if (modifierFlags & ModifierFlags.NonPublicAccessibilityModifier) return false
    return !symbol.getJsDocTags(this.#checker).some(({ name }) => name === 'internal')
  }

  #membersOf(type: Type): Member[] {
    const properties = this.#checker.getPropertiesOfType(type).filter((property) => this.#isPublic(property))
    return properties.map((property) => this.#memberOf(property))
  }

  #memberOf(symbol: Declared): Member {
    const checker = this.#checker
    const type = checker.getNonNullableType(checker.getTypeOfSymbol(symbol))
    const isCalled = symbol.flags & (SymbolFlags.Method | SymbolFlags.Function)
    const signatures = isCalled ? checker.getSignaturesOfType(type, SignatureKind.Call) : []
    const optional = Boolean(symbol.flags & SymbolFlags.Optional)
    const written = oneLine(checker.typeToString(checker.getTypeOfSymbol(symbol), undefined, FORMAT))
    return {
      ...this.#describe(symbol),
      optional,
      signatures: signatures.map((signature) =>
        oneLine(symbol.name + checker.signatureToString(signature, undefined, FORMAT)).replace(
          /(\w\?: [^?]*?) \| undefined(?=[,);])/g,
          '$1',
        ),
      ),
      type: optional ? written.replace(/ \| undefined$/, '') : written,
      fields: this.#fieldsOf(type),
    }
  }

  /** Also adds the named types that `type` mentions. */
  #fieldsOf(type: Type): Member[] {
    const named = type.getAliasSymbol() ?? type.getSymbol()
    const typeArguments = type.isTypeReference() ? this.#checker.getTypeArguments(type) : []
    if (!named || !(named.flags & NAMED)) return this.#fieldsWithin(type)
    this.#add(named)
    const inner = isOurs(named) ? [] : [...typeArguments, ...(type.getAliasTypeArguments() ?? [])]
    return inner.flatMap((argument) => this.#fieldsOf(argument))
  }

  readonly #entered = new Set<Type>()

  #fieldsWithin(type: Type): Member[] {
    if (this.#entered.has(type)) return []
    this.#entered.add(type)
    try {
      if (type.isUnionType() || type.isIntersectionType())
        return unique(type.getTypes().flatMap((part) => this.#fieldsOf(part)))
      if (!type.isObjectType()) return []
      const checker = this.#checker
      const calls = checker.getSignaturesOfType(type, SignatureKind.Call)
      // What a call gives is described by the call's own text, unless it has a name.
      for (const call of calls) this.#fieldsOf(call.getReturnType())
      const given = calls
        .flatMap((call) => call.getParameters())
        .flatMap((parameter) => this.#fieldsOf(checker.getTypeOfSymbol(parameter)))
      const isWrittenOut = type.getSymbol()?.declarations[0]?.kind !== SyntaxKind.ObjectLiteralExpression
      return unique([...given, ...(isWrittenOut ? this.#membersOf(type) : [])])
    } finally {
      this.#entered.delete(type)
    }
  }
}

function unique(members: Member[]): Member[] {
  return members.filter(({ name }, i) => members.findIndex((other) => other.name === name) === i)
}

export function readPublicApi(): Entry[] {
  const api = new API()
  try {
    const config = resolve('tsconfig.types.json')
    const reader = new Reader(api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config)!)
    for (const file of ENTRY_POINTS) reader.addExportsOf(file)
    reader.addMatchers()
    return reader.entries
  } finally {
    api.close()
  }
}
