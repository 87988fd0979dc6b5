import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { Routes } from '../http.ts'

const packaged = (name: string): Buffer => readFileSync(createRequire(import.meta.url).resolve(`pdfjs-dist/${name}`))

/** F1 is embedded, as the fonts of most documents are, and F2 is left to the viewer. The last line has no space characters. */
const CONTENT = `0.9 g 30 150 340 40 re f 0 g
BT /F1 20 Tf 40 163 Td (Invoice 2041) Tj ET
BT /F2 11 Tf 40 120 Td (Teapot, blue) Tj 250 0 Td (24.00) Tj ET
BT /F1 11 Tf 40 60 Td [(P) 30 (ayment) -280 (is) -280 (due) -280 (in) -280 (30) -280 (days.)] TJ ET`

function stream(bytes: string): string {
  return `<< /Length ${bytes.length} >>\nstream\n${bytes}\nendstream`
}

function invoice(): Buffer {
  const font = packaged('standard_fonts/LiberationSans-Regular.ttf').toString('latin1')
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 220] /Contents 4 0 R /Resources << /Font << /F1 5 0 R /F2 6 0 R >> >> >>',
    stream(CONTENT),
    '<< /Type /Font /Subtype /TrueType /BaseFont /Helvetica /Encoding /WinAnsiEncoding /FontDescriptor 7 0 R >>',
    '<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >>',
    '<< /Type /FontDescriptor /FontName /Helvetica /Flags 32 /FontFile2 8 0 R >>',
    stream(font),
  ]
  let file = '%PDF-1.4\n'
  const entries = objects.map((object, index) => {
    const entry = `${String(file.length).padStart(10, '0')} 00000 n \n`
    file += `${index + 1} 0 obj\n${object}\nendobj\n`
    return entry
  })
  const size = objects.length + 1
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${entries.join('')}`
  return Buffer.from(
    `${file}${table}trailer << /Size ${size} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`,
    'latin1',
  )
}

export default {
  'GET /invoice.pdf': ({ response }) =>
    void response.writeHead(200, { 'content-type': 'application/pdf' }).end(invoice()),
  'GET /worker.mjs': ({ response }) =>
    void response.writeHead(200, { 'content-type': 'text/javascript' }).end(packaged('build/pdf.worker.min.mjs')),
} satisfies Routes
