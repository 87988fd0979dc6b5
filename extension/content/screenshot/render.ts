import type { Params, Result } from '../../../framework/shared/protocol/commands/index.ts'
import { moved } from '../../../framework/shared/tree/box.ts'
import type { ContentStep } from '../commands/step.ts'
import { composedParent } from '../dom/shadow-roots.ts'
import type { DomPictureHolder } from './dom-picture.ts'
import { anchorFixed, releaseFloating, settleFloating } from './floating.ts'
import { subjectBox, withSubject } from './reveal.ts'
import { restage } from './stage.ts'

/** The colours that lie behind the element, from the back to the front. The body's fills the whole page. */
function backdropOf(element: Element): string[] {
  const behind: Element[] = []
  for (let outer = composedParent(element); outer; outer = composedParent(outer)) behind.unshift(outer)
  const layers = behind.length > 0 ? behind : [document.body ?? element]
  return ['#fff', ...layers.map((layer) => getComputedStyle(layer).backgroundColor)]
}

export async function render(
  { area, clip, omitBackground, scale = devicePixelRatio }: Params<'picture.render'>,
  step: ContentStep,
): Promise<Result<'picture.render'>> {
  const element = await withSubject(area, step, (found) => found)
  restage()
  releaseFloating()
  if (area === 'page') settleFloating(element)
  if (area !== 'element') anchorFixed()

  const box = subjectBox(area, element, clip, step)
  const { x, y, width, height } = element.getBoundingClientRect()
  const image = await (globalThis as DomPictureHolder).ridealongDomPicture!(element, {
    size: { width, height },
    part: moved(box, -x, -y),
    scale,
    backdrop: backdropOf(element).slice(omitBackground ? 1 : 0),
    timeout: Math.max(step.deadline - Date.now(), 1),
  })
  return { image, box }
}
