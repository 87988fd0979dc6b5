import { resolve } from 'node:path'
import { writeWhole } from '../../core/files/write-whole.ts'
import { checkOptionNames } from '../../core/options/arguments.ts'
import type { TimeoutOptions } from '../../core/options/page-options.ts'
import type { Tab } from '../../driver/tab/tab.ts'
import { RidealongError } from '../../shared/errors.ts'
import { assertDebuggerAllowed } from './refusals.ts'

/** A length is a number of pixels, or a text with `px`, `in`, `cm` or `mm`. */
export interface PdfOptions extends TimeoutOptions {
  /** Prints `headerTemplate` and `footerTemplate`. By default false. */
  displayHeaderFooter?: boolean
  /** As `headerTemplate`. */
  footerTemplate?: string
  /** `Letter`, `Legal`, `Tabloid`, `Ledger` or `A0` to `A6`. It wins over `width` and `height`. By default `Letter`. */
  format?: string
  /** HTML, in which the classes `date`, `title`, `url`, `pageNumber` and `totalPages` are filled in. */
  headerTemplate?: string
  /** Of the paper. By default 11 inches. */
  height?: string | number
  /** By default false. */
  landscape?: boolean
  /** By default none. */
  margin?: {
    /** The top margin. By default 0. */
    top?: string | number
    /** The right margin. By default 0. */
    right?: string | number
    /** The bottom margin. By default 0. */
    bottom?: string | number
    /** The left margin. By default 0. */
    left?: string | number
  }
  /** Adds bookmarks for the headings. By default false. */
  outline?: boolean
  /** Such as `1-3, 5`. By default all. */
  pageRanges?: string
  /** Where to save it too. */
  path?: string
  /** Lets an `@page` rule choose the paper. By default false. */
  preferCSSPageSize?: boolean
  /** By default false. */
  printBackground?: boolean
  /** From 0.1 to 2. By default 1. */
  scale?: number
  /** Adds the structure that screen readers use. By default false. */
  tagged?: boolean
  /** Of the paper. By default 8.5 inches. */
  width?: string | number
}

/** The options that `Page.printToPDF` takes as they are. */
const PLAIN = [
  'displayHeaderFooter',
  'footerTemplate',
  'headerTemplate',
  'landscape',
  'pageRanges',
  'preferCSSPageSize',
  'printBackground',
  'scale',
] as const
const NAMES = [...PLAIN, 'format', 'height', 'margin', 'outline', 'path', 'tagged', 'timeout', 'width'].toSorted()

const PER_INCH: Record<string, number> = { px: 96, in: 1, cm: 2.54, mm: 25.4 }
const PAPERS = new Map([
  ['letter', ['8.5in', '11in']],
  ['legal', ['8.5in', '14in']],
  ['tabloid', ['11in', '17in']],
  ['ledger', ['17in', '11in']],
  ...[841, 594, 420, 297, 210, 148, 105].map((width, n, widths): [string, string[]] => [
    `a${n}`,
    [`${width}mm`, `${widths[n - 1] ?? 1189}mm`],
  ]),
])

function inches(length: string | number): number {
  const [, amount, unit = 'px'] = /^(\d*\.?\d+) ?(px|in|cm|mm)?$/.exec(String(length).toLowerCase()) ?? []
  if (amount !== undefined) return Number(amount) / PER_INCH[unit]!
  throw new RidealongError('InvalidArgument', `a length is a number of px, in, cm or mm, not ${JSON.stringify(length)}`)
}

function printParameters(options: PdfOptions): Record<string, unknown> {
  checkOptionNames('pdf()', options, NAMES)
  checkOptionNames("pdf()'s margin", options.margin, ['bottom', 'left', 'right', 'top'])
  const {
    format,
    width = '8.5in',
    height = '11in',
    margin: { top = 0, right = 0, bottom = 0, left = 0 } = {},
  } = options
  const paper = format === undefined ? [width, height] : PAPERS.get(String(format).toLowerCase())
  if (!paper) {
    const all = 'The formats are Letter, Legal, Tabloid, Ledger and A0 to A6.'
    throw new RidealongError('InvalidArgument', `there is no paper format ${JSON.stringify(format)}`, all)
  }
  const [paperWidth, paperHeight] = paper.map(inches)
  const [marginTop, marginRight, marginBottom, marginLeft] = [top, right, bottom, left].map(inches)
  return {
    ...Object.fromEntries(PLAIN.map((name) => [name, options[name]])),
    paperWidth,
    paperHeight,
    marginTop,
    marginRight,
    marginBottom,
    marginLeft,
    generateTaggedPDF: options.tagged ?? options.outline ?? false,
    generateDocumentOutline: options.outline,
  }
}

export function printToPdf(tab: Tab, options: PdfOptions = {}): Promise<Buffer> {
  const title = 'print the page to a PDF'
  return tab.scope.step(title, async () => {
    const print = printParameters(options)
    assertDebuggerAllowed(tab.options, 'page.pdf()')
    const pdf = Buffer.from(
      await tab.send('tab.pdf', { print, title, timeout: tab.navigationTimeoutOf(options) }),
      'base64',
    )
    if (options.path !== undefined) await writeWhole(resolve(options.path), pdf)
    return pdf
  })
}
