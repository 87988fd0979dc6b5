/** Draws an element from the DOM. A bundle of its own, which is injected for `mode: 'dom'` only. */
import { domToForeignObjectSvg } from 'modern-screenshot'
import type { Box, Size } from '../../../framework/shared/tree/node.ts'
import { OWN_UI } from '../dom/shadow-roots.ts'

interface Drawing {
  /** The element's own size. */
  size: Size
  /** What to draw, from the element's top left. It may reach beyond the element. */
  part: Box
  scale: number
  backdrop: string[]
  timeout: number
}

export type DomPictureHolder = { ridealongDomPicture?: typeof draw }

/** Not `decode()`, which waits for a frame that a hidden page never gets. */
function load(url: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = new Image()
    image.onload = (): void => resolve(image)
    image.onerror = (): void => reject(new Error('the browser could not draw the copy of the DOM'))
    image.src = url
  })
}

async function draw(element: Element, { size, part, scale, backdrop, timeout }: Drawing): Promise<string> {
  const svg = await domToForeignObjectSvg(element, {
    ...size,
    timeout,
    filter: (node) => !(node instanceof Element && node.hasAttribute(OWN_UI)),
    features: { restoreScrollPosition: true, copyScrollbar: false },
    // A copy lays its content out a little otherwise, which would bring scroll bars that the page has not.
    onCloneEachNode: (clone) => (clone as Partial<HTMLElement>).style?.setProperty('scrollbar-width', 'none'),
    // The page's own scroll position is in `part` already.
    onCloneNode(clone) {
      if (element !== document.documentElement) return
      const body = (clone as Element).querySelector('body')
      if (body) body.style.transform = getComputedStyle(document.body).transform
    },
  })
  const [width, height] = [Math.round(part.width * scale), Math.round(part.height * scale)]
  const content = svg.querySelector('foreignObject')!
  for (const [name, value] of Object.entries({ ...size, overflow: 'visible' })) content.setAttribute(name, `${value}`)
  svg.setAttribute('viewBox', `${part.x} ${part.y} ${part.width} ${part.height}`)
  svg.setAttribute('width', `${width}`)
  svg.setAttribute('height', `${height}`)
  // XML has no way to write these characters.
  const markup = new XMLSerializer().serializeToString(svg).replace(/[^\P{Cc}\t\n\r]|\p{Cs}|[\ufffe\uffff]/gu, '')
  const image = await load(`data:image/svg+xml;charset=utf-8,${encodeURIComponent(markup)}`)

  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d', { willReadFrequently: true })!
  for (const colour of backdrop) {
    context.fillStyle = colour
    context.fillRect(0, 0, width, height)
  }
  context.drawImage(image, 0, 0)
  return canvas.toDataURL()
}

;(globalThis as DomPictureHolder).ridealongDomPicture = draw
