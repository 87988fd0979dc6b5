/** Finds what a file imports, in any of the ways to, and changes Playwright to Ridealong there. */
import { readFileSync } from 'node:fs'
import type { File, Node } from '@babel/types'
import { builtFile } from '../../core/files/package-files.ts'
import { TEST_PACKAGES } from '../playwright/sources.ts'
import { nameOf, walk, type Edit, type Finding, type TextFile } from './source-file.ts'

export interface Import {
  specifier: string
  /** The string that holds it. */
  literal: Node
  /** What is taken from it by name. `renamed` says whether it has another name in the file. */
  names: { name: string; node: Node; renamed: boolean }[]
  /** Whether the module's default export is taken. */
  takesDefault?: boolean
}

const LIBRARY_PACKAGES = ['playwright', 'playwright-core']
const TYPE_FILES = /^(?:@playwright\/test|playwright(?:-core)?)\/types\/(?:test|types)(?:\.d)?(?:\.[jt]s)?$/
/** Ridealong has other things by these names. */
const RENAMED: Record<string, string> = { Fixtures: 'FixtureDefinitions', LaunchOptions: 'BrowserLaunchOptions' }
const IN_COMMENT =
  /(?<=\bimport\(\s*['"]|@import\b[^'"]*['"])(?:@playwright\/test|playwright(?:-core|\/test)?)(?=['"])/g

function named(node: Node, local: Node): Import['names'][number] {
  return { name: nameOf(node) ?? '', node, renamed: node.start !== local.start }
}

function importAt(node: Node, parent: Node | undefined): Omit<Import, 'specifier'> | undefined {
  switch (node.type) {
    case 'ImportDeclaration': {
      const names = node.specifiers.flatMap((it) => (it.type === 'ImportSpecifier' ? named(it.imported, it.local) : []))
      return { literal: node.source, names, takesDefault: node.specifiers[0]?.type === 'ImportDefaultSpecifier' }
    }
    case 'ExportNamedDeclaration': {
      const names = node.specifiers.flatMap((it) => (it.type === 'ExportSpecifier' ? named(it.local, it.exported) : []))
      return node.source ? { literal: node.source, names } : undefined
    }
    case 'ExportAllDeclaration':
      return { literal: node.source, names: [] }
    case 'TSExternalModuleReference':
      return { literal: node.expression, names: [] }
    case 'TSImportType':
      return { literal: node.argument, names: node.qualifier ? [named(node.qualifier, node.qualifier)] : [] }
    case 'TSModuleDeclaration':
      return { literal: node.id, names: [] }
    case 'CallExpression': {
      if (!node.arguments[0] || (node.callee.type !== 'Import' && nameOf(node.callee) !== 'require')) return undefined
      const taken =
        parent?.type === 'VariableDeclarator' && parent.id.type === 'ObjectPattern' ? parent.id.properties : []
      const names = taken.flatMap((it) => (it.type === 'ObjectProperty' ? named(it.key, it.value) : []))
      return { literal: node.arguments[0], names }
    }
    default:
      return undefined
  }
}

export function importsOf(tree: File): Import[] {
  return [...walk(tree.program)].flatMap(([node, parent]) => {
    const found = importAt(node, parent)
    const specifier = found?.literal.type === 'Identifier' ? undefined : nameOf(found?.literal)
    return found && specifier ? { ...found, specifier } : []
  })
}

let exported: Set<string> | undefined

function isExported(name: string): boolean {
  exported ??= new Set(JSON.parse(readFileSync(builtFile('exported-names.json'), 'utf8')) as string[])
  return exported.has(name)
}

export function changeImports(file: TextFile, tree: File): { edits: Edit[]; todo: Finding[] } {
  const [edits, todo] = [[] as Edit[], [] as Finding[]]
  for (const { specifier, literal, names, takesDefault } of importsOf(tree)) {
    const isLibrary = LIBRARY_PACKAGES.includes(specifier)
    if (!isLibrary && !TEST_PACKAGES.includes(specifier) && !TYPE_FILES.test(specifier)) {
      if (/^(?:@playwright\/|playwright(?:-core)?\/)/.test(specifier))
        todo.push(file.finding(literal.start, `Ridealong has nothing in the place of '${specifier}'.`))
      continue
    }
    if (isLibrary && takesDefault) {
      todo.push(
        file.finding(literal.start, "Import what it uses by name, as in `import { chromium } from 'ridealong'`."),
      )
      continue
    }
    edits.push({ start: literal.start! + 1, end: literal.end! - 1, text: 'ridealong' })
    for (const { name, node, renamed } of names) {
      const ours = Object.hasOwn(RENAMED, name) ? RENAMED[name] : undefined
      const keepsName = !renamed && node.start! < literal.start!
      if (ours) edits.push({ start: node.start!, end: node.end!, text: keepsName ? `${ours} as ${name}` : ours })
      else if (['firefox', 'webkit'].includes(name))
        todo.push(
          file.finding(node.start, `\`${name}\` cannot be launched: Ridealong drives only Chromium-based browsers.`),
        )
      else if (name && !isExported(name)) todo.push(file.finding(node.start, `Ridealong does not export \`${name}\`.`))
    }
  }
  for (const { start, value } of tree.comments ?? []) {
    for (const { index, 0: specifier } of value.matchAll(IN_COMMENT)) {
      const at = start! + 2 + index
      edits.push({ start: at, end: at + specifier.length, text: 'ridealong' })
    }
  }
  return { edits, todo }
}
