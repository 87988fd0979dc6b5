import { RidealongError } from '../../shared/errors.ts'
import { didYouMean } from '../../shared/tree/similarity.ts'

// prettier-ignore
const ARIA_ROLES = [
  'alert', 'alertdialog', 'application', 'article', 'banner', 'blockquote', 'button', 'caption', 'cell', 'checkbox',
  'code', 'columnheader', 'combobox', 'complementary', 'contentinfo', 'definition', 'deletion', 'dialog', 'directory',
  'document', 'emphasis', 'feed', 'figure', 'form', 'generic', 'grid', 'gridcell', 'group', 'heading', 'img',
  'insertion', 'link', 'list', 'listbox', 'listitem', 'log', 'main', 'mark', 'marquee', 'math', 'menu', 'menubar',
  'menuitem', 'menuitemcheckbox', 'menuitemradio', 'meter', 'navigation', 'none', 'note', 'option', 'paragraph',
  'presentation', 'progressbar', 'radio', 'radiogroup', 'region', 'row', 'rowgroup', 'rowheader', 'scrollbar', 'search',
  'searchbox', 'separator', 'slider', 'spinbutton', 'status', 'strong', 'subscript', 'superscript', 'switch', 'tab',
  'table', 'tablist', 'tabpanel', 'term', 'textbox', 'time', 'timer', 'toolbar', 'tooltip', 'tree', 'treegrid',
  'treeitem',
] as const

/** ARIA's roles are offered by completion. Scenes and apps have others too. */
export type Role = (typeof ARIA_ROLES)[number] | (string & {})

/** No element of a page has any other role, so `toBeHidden()` would always hold for it. */
export function assertAriaRole(role: string): void {
  if ((ARIA_ROLES as readonly string[]).includes(role.toLowerCase())) return
  throw new RidealongError(
    'InvalidArgument',
    `no element of a page can have the role '${role}'`,
    didYouMean(role, [...ARIA_ROLES]) ?? 'page.tree() shows the roles that there are.',
  )
}
