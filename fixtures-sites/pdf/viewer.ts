import { getDocument, GlobalWorkerOptions } from 'pdfjs-dist'

GlobalWorkerOptions.workerSrc = 'worker.mjs'
const page = await (await getDocument('invoice.pdf').promise).getPage(1)
const viewport = page.getViewport({ scale: 1.5 })
const canvas = Object.assign(document.querySelector('canvas')!, { width: viewport.width, height: viewport.height })
await page.render({ canvasContext: canvas.getContext('2d')!, viewport }).promise
