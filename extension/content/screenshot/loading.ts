import type { ContentStep } from '../commands/step.ts'
import { areaOf, intersect } from '../dom/geometry.ts'
import { descendants } from '../dom/shadow-roots.ts'
import { nextChange } from '../waiting/wait.ts'

/** How long a picture that is not compared waits for what is loading. */
const MOMENT_MS = 1000
const LOOK_MS = 20

/** A background tells nobody that it has loaded. An image of ours with its URL joins the page's own request. */
const probes = new Map<string, HTMLImageElement>()

function inViewport(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect()
  // An image has no size until it has loaded.
  const box = { x, y, width: width || 1, height: height || 1 }
  return element.checkVisibility() && areaOf(intersect(box, { x: 0, y: 0, width: innerWidth, height: innerHeight })) > 0
}

function backgroundsOf(element: Element): HTMLImageElement[] {
  const urls = [...getComputedStyle(element).backgroundImage.matchAll(/url\("(https?:[^"]+)"\)/g)]
  return urls.flatMap(([, url = '']) => {
    if (performance.getEntriesByName(url).length > 0 || !inViewport(element)) return []
    const probe = probes.get(url) ?? Object.assign(new Image(), { src: url })
    probes.set(url, probe)
    return probe
  })
}

/** Waits for the fonts, and for the images that are in view. */
export async function loaded(strict: boolean, step: ContentStep): Promise<void> {
  const images = [...descendants(document)].flatMap((element) => {
    if (element instanceof HTMLImageElement) return !element.complete && inViewport(element) ? [element] : []
    return strict ? backgroundsOf(element) : []
  })
  const pending = (): string | undefined => {
    // Layout is what asks for a font.
    document.documentElement.getBoundingClientRect()
    const font = [...document.fonts].find(({ status }) => status === 'loading')
    const image = images.find(({ complete }) => !complete)
    return font ? `The font ${font.family}` : image && `The image ${image.currentSrc || image.src}`
  }
  const deadline = strict ? step.deadline : Math.min(step.deadline, Date.now() + MOMENT_MS)
  for (let what = pending(); what; what = pending()) {
    if (Date.now() < deadline) await nextChange(LOOK_MS)
    else if (strict) throw step.timedOut('Timeout', `${what} is still loading.`, 'Wait longer, or stub its request.')
    else return
  }
}
