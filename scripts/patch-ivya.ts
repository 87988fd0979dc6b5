/** ivya has no way to be told about roles and names, so the build adds lines to its module that replace its own. */
import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { Plugin } from 'esbuild'

/** esbuild takes an unknown name for a global, except in an export: there it fails the build. */
const ADDED = `
export { kImplicitRoleByTagName, getExplicitAriaRole, validRoles, getPseudoContentImpl, getElementAccessibleName }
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
    let patched = false
    build.onLoad({ filter: /ivya.dist.src-[\w-]+\.js$/ }, async ({ path }) => {
      patched = true
      return { contents: (await readFile(path, 'utf8')) + ADDED }
    })
    build.onEnd(() => (patched ? null : { errors: [{ text: 'ivya has no dist/src-*.js to patch' }] }))
  },
}
