import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { types } from 'node:util'
import type { PDFPageProxy } from 'pdfjs-dist'
import { checkOptionNames } from '../../core/options/arguments.ts'
import { messageOf, RidealongError } from '../../shared/errors.ts'

/** A path, the bytes that `page.pdf()` gives, a file from `mac.files` or `net`, or a page's `Download`. */
export type PdfSource =
  | string
  | Uint8Array
  | {
      /** The content of a file that an app has saved, or of a download. */
      bytes: Uint8Array
    }
  | {
      /** The path of a download. */
      path(): Promise<string>
    }

/** The options of `readPdf`. */
export interface ReadPdfOptions {
  /** For a PDF that is encrypted. By default none. */
  password?: string
}

/** One page of a PDF. */
export interface PdfPage {
  /** In the order in which it is drawn, with a line break after each line. A scanned page has none. */
  text: string
  /** In points, of which 72 make an inch. */
  width: number
  /** In points, of which 72 make an inch. */
  height: number
}

/** What a PDF says. */
export interface PdfContents {
  /** The text of all its pages, with an empty line between them. */
  text: string
  /** In order. */
  pages: PdfPage[]
}

async function bytesOf(source: PdfSource): Promise<Uint8Array> {
  if (types.isUint8Array(source)) return source
  if (typeof source === 'string') {
    return readFile(source).catch((error: unknown) => {
      throw new RidealongError('InvalidArgument', `could not read ${source}`, messageOf(error))
    })
  }
  const { bytes, path } = (source ?? {}) as { bytes?: unknown; path?: unknown }
  if (types.isUint8Array(bytes)) return bytes
  if (typeof path === 'function') return bytesOf((await path.call(source)) as string)
  const remedy = types.isPromise(source) ? 'It got a promise: await that first.' : undefined
  throw new RidealongError('InvalidArgument', 'readPdf() takes a path, bytes, a saved file or a download', remedy)
}

function findPdfjs(): string {
  try {
    return dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))
  } catch {
    const remedy = 'Run `npm install --save-dev pdfjs-dist@4`. Later versions work too, on a Node that they support.'
    throw new RidealongError('Unsupported', 'readPdf() needs the package pdfjs-dist', remedy)
  }
}

async function readPage(page: PDFPageProxy): Promise<PdfPage> {
  const { items } = await page.getTextContent()
  const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')
  const { width, height } = page.getViewport({ scale: 1 })
  return { text: text.trim(), width, height }
}

function explain(error: unknown, bytes: Uint8Array, password: string | undefined): RidealongError {
  const start = Buffer.from(bytes.subarray(0, 1024)).toString('latin1')
  let cause = `It is damaged or cut short: ${messageOf(error)}`
  if ((error as Error).name === 'PasswordException')
    cause = password === undefined ? 'It is encrypted. Pass { password }.' : 'The password is wrong.'
  else if (bytes.length === 0) cause = 'It is empty.'
  else if (/^\s*<(?:!doctype|html)/i.test(start)) cause = 'It is a web page, perhaps one that asks to sign in.'
  else if (!start.includes('%PDF-')) cause = 'It is not a PDF.'
  return new RidealongError('InvalidArgument', 'could not read the PDF', cause)
}

/**
 * Reads the text and the pages of a PDF. It needs the package `pdfjs-dist`.
 * @example expect((await readPdf(await page.pdf())).text).toContain('Total: $12.00')
 */
export async function readPdf(source: PdfSource, options?: ReadPdfOptions): Promise<PdfContents> {
  checkOptionNames('readPdf()', options, ['password'])
  const folder = findPdfjs()
  const [bytes, { getDocument }] = await Promise.all([bytesOf(source), import('pdfjs-dist/legacy/build/pdf.mjs')])
  const loading = getDocument({
    // A copy, since pdf.js takes the buffer away from its owner.
    data: new Uint8Array(bytes),
    password: options?.password,
    // Without these, text in a font that is not embedded is lost, as Japanese often is.
    cMapUrl: join(folder, 'cmaps/'),
    standardFontDataUrl: join(folder, 'standard_fonts/'),
    isEvalSupported: false,
    // A part that is skipped would pass `not.toContain`.
    stopAtErrors: true,
    verbosity: 0,
  })
  try {
    const document = await loading.promise
    const pages: PdfPage[] = []
    for (let number = 1; number <= document.numPages; number++)
      pages.push(await readPage(await document.getPage(number)))
    return { text: pages.map(({ text }) => text).join('\n\n'), pages }
  } catch (error) {
    throw explain(error, bytes, options?.password)
  } finally {
    await loading.destroy()
  }
}
