/** ivya has no way to be told about roles and names, so the build adds lines to its module that replace its own. */
import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { Plugin } from 'esbuild'

/** esbuild takes an unknown name for a global, except in an export: there it fails the build. */
const ADDED = `
export { getAriaDisabled, getAriaRole, kAriaDisabledRoles, kImplicitRoleByTagName, getExplicitAriaRole, validRoles, getPseudoContentImpl, getElementAccessibleName }
import * as patches from ${JSON.stringify(resolve('extension/content/aria/aria-patches.ts'))}
import { labelsOf } from ${JSON.stringify(resolve('extension/content/aria/labels.ts'))}
Object.assign(kImplicitRoleByTagName, patches.IMPLICIT_ROLES)
getExplicitAriaRole = (element) => patches.explicitRole(element, validRoles)
getPseudoContentImpl = patches.generatedText
const originalDisabled = getAriaDisabled
getAriaDisabled = (element) =>
  originalDisabled(element) || patches.inheritsDisabled(element, () => kAriaDisabledRoles.includes(getAriaRole(element)))
const originalName = getElementAccessibleName
getElementAccessibleName = (element, includeHidden) => patches.patchedName(element, originalName(element, includeHidden))
`

/** A text, what replaces it, and how often ivya has it. */
type Replacement = [before: string, after: string, times?: number]

/**
 * For the middle of a function: labels are found in linear time, a reset button has a label too, a comment splits no
 * text, `visible=false` means hidden, and a RegExp may have `v`.
 */
const REPLACED: Replacement[] = [
  ['element.labels', 'labelsOf(element)', 6],
  ['root.type === "button")) value', 'root.type === "button" || root.type === "reset")) value'],
  [
    '} else {\n\t\t\t\t\tif (currentImmediate)',
    '} else if (child.nodeType !== Node.COMMENT_NODE) { if (currentImmediate)',
  ],
  ['isElementVisible(root) === Boolean(body)', 'isElementVisible(root) === (body !== "false")'],
  ['/[dgimsuy]/', '/[dgimsuvy]/'],
]

function replaced(source: string, [before, after, times = 1]: Replacement): string {
  const parts = source.split(before)
  if (parts.length - 1 !== times)
    throw new Error(`ivya has this text ${parts.length - 1} times, not ${times}: ${before}`)
  return parts.join(after)
}

export const patchIvya: Plugin = {
  name: 'patch-ivya',
  setup(build) {
    let patched = false
    build.onLoad({ filter: /ivya.dist.src-[\w-]+\.js$/ }, async ({ path }) => {
      patched = true
      return { contents: REPLACED.reduce(replaced, await readFile(path, 'utf8')) + ADDED }
    })
    build.onEnd(() => (patched ? null : { errors: [{ text: 'ivya has no dist/src-*.js to patch' }] }))
  },
}
