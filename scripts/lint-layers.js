/** An oxlint plugin that holds every import, of types too, to the order of folders in `layers.json`. */
import { readFileSync } from 'node:fs'
import { posix, relative, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

const ROOT = fileURLToPath(new URL('..', import.meta.url))
/** @type {string[]} */
const ORDER = JSON.parse(readFileSync(resolve(ROOT, 'layers.json'), 'utf8'))
const LAYERED = /^(?:framework|reporter)(?:\/|$)/

/** @type {(from: string, to: string) => string | undefined} */
function faultOf(from, to) {
  if (from.startsWith('extension') && LAYERED.test(to) && !to.startsWith('framework/shared'))
    return 'The extension imports only framework/shared.'
  if (!LAYERED.test(from)) return undefined
  const unlisted = [from, to].find((folder) => !ORDER.includes(folder))
  if (unlisted) return `${unlisted} is not in layers.json. Add it below the folders that it imports.`
  if (ORDER.indexOf(to) <= ORDER.indexOf(from)) return undefined
  return `${from} may not import ${to}, which is below it in layers.json. Move the code up, or pass it in.`
}

/** @typedef {{ source?: { value?: unknown } | null }} Importer */

const imports = {
  /** @param {{ filename: string, report(problem: { node: object, message: string }): void }} context */
  create(context) {
    const from = posix.dirname(relative(ROOT, context.filename).replaceAll(sep, '/'))
    /** @param {Importer} node */
    function check(node) {
      const path = node.source?.value
      if (typeof path !== 'string' || !path.startsWith('.')) return
      const to = posix.dirname(posix.join(from, path))
      // A unit test may borrow the specs' samples.
      const message = context.filename.endsWith('.test.ts') && to.startsWith('specs') ? undefined : faultOf(from, to)
      if (message) context.report({ node, message })
    }
    const kinds = [
      'ImportDeclaration',
      'ImportExpression',
      'ExportNamedDeclaration',
      'ExportAllDeclaration',
      'TSImportType',
    ]
    return Object.fromEntries(kinds.map((kind) => [kind, check]))
  },
}

export default { meta: { name: 'layers' }, rules: { imports } }
