import { getAriaLevel } from 'ivya/utils'
import type { Block, Notice, Inspections } from '../../../framework/shared/protocol/inspections.ts'
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { composedContains } from '../dom/shadow-roots.ts'
import { roleOf } from '../locators/locator-candidates.ts'
import { refOf } from '../locators/refs.ts'
import { shownValue } from './controls.ts'
import { isDrawn, isInline, isReadableFrame, isShut, shownChildren, shownElements, shownText } from './shown.ts'
import { isDataTable, readTable } from './tables.ts'

const NOTICE_ROLES = ['alert', 'status', 'alertdialog']
/** A whole word of a class, as in `Toastify__toast` or `alert-danger`. */
const NOTICE_CLASS = /(?:^|[\s_-])(?:toast|snackbar|flash|alert|notification)(?:$|[\s_-])/i
/** A live region that is longer than this is the page's content. */
const MAX_NOTICE = 500

function noticeRole(element: Element): string | undefined {
  const role = roleOf(element)
  if (role && NOTICE_ROLES.includes(role)) return role
  if (element.ariaLive === 'assertive') return 'alert'
  if (element.ariaLive === 'polite') return 'status'
  return !role && NOTICE_CLASS.test(element.getAttribute('class') ?? '') ? 'status' : undefined
}

function findNotices(root: Element): Notice[] {
  const all = shownElements(root).filter((element) => noticeRole(element) && isDrawn(element) && shownText(element))
  const hasRole = (element: Element): boolean => NOTICE_ROLES.includes(roleOf(element) ?? '')
  const nests = (outer: Element, inner: Element): boolean => outer !== inner && composedContains(outer, inner)
  // Of a stack of toasts each is one notice, and of a notice with a role no part is another.
  const wholes = all.filter(
    (element) => !all.some((outer) => hasRole(outer) && !hasRole(element) && nests(outer, element)),
  )
  return wholes
    .filter((element) => !wholes.some((inner) => nests(element, inner)))
    .map((element) => ({ role: noticeRole(element)!, text: shownText(element) }))
    .filter(({ text }) => text.length <= MAX_NOTICE)
}

function markerOf(item: Element): string {
  const list = item.parentElement
  if (!(list instanceof HTMLOListElement)) return '- '
  return `${list.start + [...list.children].filter((child) => child.localName === 'li').indexOf(item)}. `
}

export function readBlocks(root: Element): Inspections['read'][1] {
  const blocks: Block[] = []
  let [line, marker] = ['', '']

  function endLine(): void {
    const text = normalizeSpace(line)
    if (text) blocks.push({ is: 'text', text: marker + text })
    if (text) marker = ''
    line = ''
  }

  function wholeBlock(element: Element): Block | undefined {
    if (isReadableFrame(element)) return { is: 'frame', key: refOf(element) }
    if (element instanceof HTMLPreElement) return { is: 'text', text: element.innerText.trimEnd() }
    if (isDataTable(element)) return { is: 'table', table: readTable(element) }
    const text = roleOf(element) === 'heading' && shownText(element)
    return text ? { is: 'heading', level: getAriaLevel(element) || 2, text } : undefined
  }

  function visit(element: Element): void {
    const { visibility, display } = getComputedStyle(element)
    const visible = visibility === 'visible'
    const whole = visible ? wholeBlock(element) : undefined
    const breaks = whole !== undefined || !(isInline(element) || display.startsWith('inline-'))
    if (breaks) endLine()
    if (whole) return void blocks.push(whole)
    if (element.localName === 'li') marker = markerOf(element)

    // Links and buttons that stand side by side are kept apart by their margins, not by a space.
    const gap =
      !isInline(element) || (element.localName === 'a' && element.previousSibling?.nodeName === 'A') ? ' ' : ''
    line += gap + ((visible && shownValue(element)) || '')
    for (const child of shownChildren(element)) {
      if (child instanceof Element) visit(child)
      else if (visible) line += (child as Text).data
    }
    if (!isInline(element)) line += ' '
    if (breaks) endLine()
    if (element.localName === 'li') marker = ''
  }

  const shown = !isShut(root) && (root.checkVisibility() || getComputedStyle(root).display === 'contents')
  if (shown) visit(root)
  endLine()
  return { url: location.href, title: document.title, blocks, notifications: shown ? findNotices(root) : [] }
}
