import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from '@babel/parser'

/** What a module exports, types included. `ridealong migrate` checks a suite's imports against it. */
export function exportedNames(file: string): string[] {
  const { body } = parse(readFileSync(file, 'utf8'), { sourceType: 'module', plugins: ['typescript'] }).program
  return body.flatMap((node) => {
    if (node.type === 'ExportAllDeclaration') return exportedNames(join(dirname(file), node.source.value))
    if (node.type !== 'ExportNamedDeclaration') return []
    const { declaration, specifiers } = node
    const declared = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration]
    const ids = [
      ...declared.map((it) => (it && 'id' in it ? it.id : undefined)),
      ...specifiers.map((it) => it.exported),
    ]
    return ids.flatMap((id) => (id?.type === 'Identifier' ? id.name : []))
  })
}
