/** A hidden page never finishes a smooth scroll, so while it is hidden its scrolls are instant. */
import { onDocumentMessage } from './documents.ts'

const INSTANT = { css: '* { scroll-behavior: auto !important }', origin: 'USER' } as const

onDocumentMessage('covered', (isCovered: boolean, tab, port) => {
  const injection = { ...INSTANT, target: { tabId: tab.id, documentIds: [port.documentId] } }
  // If the document has gone meanwhile, so has the need.
  void Promise.allSettled([isCovered ? chrome.scripting.insertCSS(injection) : chrome.scripting.removeCSS(injection)])
})
