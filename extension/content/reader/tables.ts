import type { Table } from '../../../framework/shared/protocol/inspections.ts'
import { nameOf, roleOf } from '../locators/locator-candidates.ts'
import { isField, isTicked, shownValue } from './controls.ts'
import { shownChildren, shownElements, shownText } from './shown.ts'

const TABLES = ['table', 'grid', 'treegrid']
const CELLS = ['cell', 'gridcell', 'columnheader', 'rowheader']
const MAX_SPAN = 100

/** The outermost elements below `root` that have one of the roles. */
function below(root: Element, roles: string[]): Element[] {
  return shownChildren(root).flatMap((child) => {
    if (!(child instanceof Element)) return []
    return roles.includes(roleOf(child) ?? '') ? [child] : below(child, roles)
  })
}

/** A table that only lays the page out has tables or headings in it, and no header. It is read as text. */
export function isDataTable(element: Element): boolean {
  if (!TABLES.includes(roleOf(element) ?? '')) return false
  if (element.hasAttribute('role') || element.querySelector(':scope > :is(caption, thead), :scope > * > tr > th'))
    return true
  return !element.querySelector('table, h1, h2, h3, h4, iframe')
}

function cellText(cell: Element): string {
  const inner = shownElements(cell)
  const values = inner.filter(isField).map((field) => {
    const ticked = isTicked(field)
    return ticked === undefined ? shownValue(field) : ticked ? '[x]' : '[ ]'
  })
  const text = [shownText(cell), ...values].filter(Boolean).join(' ')
  return text || nameOf(cell)
}

function spanOf(cell: Element, name: 'colspan' | 'rowspan'): number {
  return Math.min(Number(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`)) || 1, MAX_SPAN)
}

export function readTable(table: Element): Table {
  const rows = below(table, ['row']).map((row) => ({ row, cells: below(row, CELLS) }))
  const grid: (string | undefined)[][] = rows.map(() => [])
  rows.forEach(({ cells }, y) => {
    let x = 0
    for (const cell of cells) {
      while (grid[y]![x] !== undefined) x++
      const [text, width] = [cellText(cell), spanOf(cell, 'colspan')]
      for (const line of grid.slice(y, y + spanOf(cell, 'rowspan'))) for (let i = 0; i < width; i++) line[x + i] = text
      x += width
    }
  })

  const isHeader = (cell: Element): boolean => cell.localName === 'th' || roleOf(cell) === 'columnheader'
  const body = rows.findIndex(({ row, cells }) => {
    const onlyHeaders =
      cells.some(isHeader) && cells.every((cell, x) => isHeader(cell) || (x === 0 && !shownText(cell)))
    return row.parentElement?.localName !== 'thead' && !onlyHeaders
  })
  const lines = grid.map((line) => Array.from(line, (text) => text ?? ''))
  const head = lines.splice(0, body < 0 ? lines.length : body)
  // Under a header that spans columns, each is named by both.
  const headers = (head.at(-1) ?? []).map((_, x) => [...new Set(head.map((line) => line[x]))].filter(Boolean).join(' '))
  return { name: nameOf(table), headers, rows: lines.filter((line) => line.length > 0) }
}
