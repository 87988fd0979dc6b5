/** ivya has no way to be told about roles and names, so the build adds lines to its module that replace its own. */
import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { Plugin } from 'esbuild'

const ADDED = `
import * as mends from ${JSON.stringify(resolve('extension/content/aria-mends.ts'))}
Object.assign(kImplicitRoleByTagName, mends.IMPLICIT_ROLES)
getExplicitAriaRole = (element) => mends.explicitRole(element, validRoles)
getPseudoContentImpl = mends.generatedText
const unmendedName = getElementAccessibleName
getElementAccessibleName = (element, includeHidden) => mends.mendedName(element, unmendedName(element, includeHidden))
`

export const mendIvya: Plugin = {
  name: 'mend-ivya',
  setup(build) {
    build.onLoad({ filter: /ivya.dist.src-[\w-]+\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')) + ADDED,
    }))
  },
}
