/** ivya has no way to be told about roles and names, so the build adds lines to its module that replace its own. */
import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { Plugin } from 'esbuild'

const ADDED = `
import * as patches from ${JSON.stringify(resolve('extension/content/aria/aria-patches.ts'))}
Object.assign(kImplicitRoleByTagName, patches.IMPLICIT_ROLES)
getExplicitAriaRole = (element) => patches.explicitRole(element, validRoles)
getPseudoContentImpl = patches.generatedText
const originalName = getElementAccessibleName
getElementAccessibleName = (element, includeHidden) => patches.patchedName(element, originalName(element, includeHidden))
`

export const patchIvya: Plugin = {
  name: 'patch-ivya',
  setup(build) {
    build.onLoad({ filter: /ivya.dist.src-[\w-]+\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')) + ADDED,
    }))
  },
}
