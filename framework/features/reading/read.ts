import type { TimeoutOptions } from '../../core/options/page-options.ts'
import type { Target } from '../../driver/tab/target.ts'
import type { Block, Notice, Inspections, Table } from '../../shared/protocol/inspections.ts'
import { inFrame, inspect } from './inspect.ts'

/** A heading, and the text below it. */
export interface Section {
  /** Empty, with level 0, for what comes before the first heading. */
  heading: string
  /** The heading's level. */
  level: number
  /** Up to the next heading, one line for each paragraph, item or row. */
  text: string
}

/** What a page says, as `page.read()` returns it. */
export interface PageReading {
  /** The page's URL. */
  url: string
  /** The page's title. */
  title: string
  /** All of it, with `#` before a heading and `|` between cells. */
  text: string
  /** The text, divided at each heading. */
  sections: Section[]
  /** Tables and ARIA grids. */
  tables: Table[]
  /** Alerts, status messages and toasts. */
  notifications: Notice[]
}

const VERB = 'read'

async function readThroughFrames(target: Target, options?: TimeoutOptions): Promise<Inspections['read'][1]> {
  const own = await inspect(target, VERB, 'read', {}, options)
  const parts = await Promise.all(
    own.blocks.map(async (block) => {
      const inner = block.is === 'frame' ? await inFrame(target, block.key, readThroughFrames) : undefined
      return inner && !(inner instanceof Error) ? inner : { blocks: [block], notifications: [] }
    }),
  )
  const notifications = [own, ...parts].flatMap((part) => part.notifications)
  return { ...own, blocks: parts.flatMap((part) => part.blocks), notifications }
}

function linesOf(block: Block): string[] {
  switch (block.is) {
    case 'heading':
      return [`${'#'.repeat(block.level)} ${block.text}`]
    case 'text':
      return [block.text]
    case 'table': {
      const { name, headers, rows } = block.table
      return [name, ...[headers, ...rows].map((cells) => cells.join(' | '))].filter(Boolean)
    }
    case 'frame':
      return ['[a frame that could not be read]']
  }
}

export function readPage(target: Target, options?: TimeoutOptions): Promise<PageReading> {
  return target.step(VERB, async () => {
    const { title, blocks, notifications } = await readThroughFrames(target, options)
    const sections: Section[] = []
    for (const block of blocks) {
      if (block.is === 'heading') sections.push({ heading: block.text, level: block.level, text: '' })
      else {
        if (sections.length === 0) sections.push({ heading: '', level: 0, text: '' })
        const section = sections.at(-1)!
        section.text += (section.text ? '\n' : '') + linesOf(block).join('\n')
      }
    }
    const tables = blocks.flatMap((block) => (block.is === 'table' ? [block.table] : []))
    return { url: target.tab.url, title, text: blocks.flatMap(linesOf).join('\n'), sections, tables, notifications }
  })
}
