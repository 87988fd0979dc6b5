const MAX_IMAGE_SIDE = 1600

const images = new WeakMap<HTMLImageElement, { key: string; image: string }>()

/** Undefined if the source is empty, or holds pixels of another origin. */
function pixelsOf(source: CanvasImageSource, width: number, height: number): string | undefined {
  const scale = Math.min(1, MAX_IMAGE_SIDE / Math.max(width, height))
  const canvas = Object.assign(document.createElement('canvas'), { width: width * scale, height: height * scale })
  try {
    canvas.getContext('2d')?.drawImage(source, 0, 0, canvas.width, canvas.height)
    return canvas.toDataURL('image/webp', 0.9)
  } catch {
    return undefined
  }
}

function imageOf(element: HTMLImageElement): string | undefined {
  const { currentSrc: source, naturalWidth, naturalHeight, width } = element
  if (!element.complete || naturalWidth === 0) return undefined
  if (source.startsWith('data:image/svg')) return source
  // A vector drawing stays sharp when it is shown larger than it says that it is.
  const scale = /\.svg\b/.test(source) ? Math.max(1, width / naturalWidth) : 1
  const key = `${scale} ${source}`
  if (images.get(element)?.key !== key)
    images.set(element, { key, image: pixelsOf(element, naturalWidth * scale, naturalHeight * scale) ?? source })
  return images.get(element)?.image
}

/** The file that a `<use>` or an `<image>` draws from, unless that is this document. */
function fileOf({ href, baseURI }: SVGUseElement | SVGImageElement): string | undefined {
  const file = href.baseVal.startsWith('#') ? undefined : URL.parse(href.baseVal, baseURI)?.href.replace(/#.*/, '')
  return file === location.href.replace(/#.*/, '') ? undefined : file
}

/** What an element shows that is not in the DOM: a data URL, or the URL of what the page may not read. */
export function pictureOf(element: Element): string | undefined {
  if (element instanceof HTMLImageElement) return imageOf(element)
  if (element instanceof HTMLCanvasElement) return pixelsOf(element, element.width, element.height)
  if (element instanceof SVGUseElement || element instanceof SVGImageElement) return fileOf(element)
  if (element instanceof HTMLInputElement) return element.type === 'image' ? element.src : undefined
  if (!(element instanceof HTMLVideoElement)) return undefined
  const showsPoster = element.poster && element.played.length === 0
  return showsPoster
    ? element.poster
    : element.videoWidth
      ? pixelsOf(element, element.videoWidth, element.videoHeight)
      : undefined
}
