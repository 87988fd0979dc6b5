/** Contexts of our own, for measuring. This runs before the hooks are installed, so they are not observed. */
const context = new OffscreenCanvas(8, 8).getContext('2d', { willReadFrequently: true })!
const { getContext } = OffscreenCanvas.prototype
const { drawImage } = OffscreenCanvasRenderingContext2D.prototype

export function measure(text: string, font: string, style: Partial<CanvasTextDrawingStyles>): TextMetrics {
  return Object.assign(context, { font, textAlign: 'left', textBaseline: 'alphabetic', ...style }).measureText(text)
}

/** The alpha values of a thumbnail; `undefined` for pixels of another origin, which the page may not read. */
export function alphasOf(
  source: CanvasImageSource,
  part: [number, number, number, number],
  edge: number,
): number[] | undefined {
  // A new canvas each time, since one such image would spoil it for good.
  const probe = getContext.call(new OffscreenCanvas(edge, edge), '2d', { willReadFrequently: true }) as typeof context
  try {
    probe.imageSmoothingQuality = 'medium'
    drawImage.call(probe, source, ...part, 0, 0, edge, edge)
    return [...probe.getImageData(0, 0, edge, edge).data].filter((_, index) => index % 4 === 3)
  } catch {
    return undefined
  }
}
