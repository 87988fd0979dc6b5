import { getAriaLevel } from 'ivya/utils'
import type { Spot, Inspections, Survey } from '../../../framework/shared/protocol/inspections.ts'
import { findCaptchas } from '../commands/captchas.ts'
import { nameOf, roleOf } from '../locators/locator-candidates.ts'
import { describeControl, describeField, formOf, isControl, isField, labelOf, spotOf, submitOf } from './controls.ts'
import { findOverlays } from './overlays.ts'
import { clip, isDrawn, isReadableFrame, shownElements, shownText } from './shown.ts'

const LANDMARKS = ['banner', 'navigation', 'main', 'complementary', 'contentinfo', 'search', 'region', 'form']
const MAX_LANDMARKS = 20
/** With up to this many elements, a survey is whole however slow the machine. */
const SMALL_PAGE = 500
/** Others hold tokens and settings. */
const DESCRIPTIVE_META = /^(?:description|keywords|author|generator|robots|viewport|(?:og|twitter|article):.+)$/i

function readMeta(): Record<string, string> {
  const tags = [...document.querySelectorAll('meta')].map((tag) => [
    tag.name || tag.getAttribute('property'),
    tag.content,
  ])
  const entries = [
    ['lang', document.documentElement.lang],
    ['canonical', document.querySelector<HTMLLinkElement>('link[rel=canonical]')?.href],
    ...tags.filter(([name]) => DESCRIPTIVE_META.test(name ?? '')),
  ]
  return Object.fromEntries(entries.filter(([, value]) => value)) as Record<string, string>
}

function readNavigation(elements: Element[]): Survey<Spot>['navigation'] {
  const links = new Map<HTMLAnchorElement, string>()
  for (const area of elements.filter((element) => ['navigation', 'banner'].includes(roleOf(element) ?? ''))) {
    for (const link of shownElements(area)) {
      if (link instanceof HTMLAnchorElement && link.href && isDrawn(link))
        links.set(link, nameOf(area) || roleOf(area)!)
    }
  }
  return [...links].map(([link, section]) => ({ text: clip(labelOf(link)), href: link.href, section }))
}

function readForms(fields: Element[], spot: (element: Element) => Spot): Survey<Spot>['forms'] {
  const groups = [...Map.groupBy(fields, formOf)].sort(([a], [b]) => Number(!a) - Number(!b))
  return groups.map(([form, members]) => {
    const submit = form && submitOf(form)
    // A field that is named `action` or `method` hides the form's own property.
    const attribute = (name: string): string => (form && Element.prototype.getAttribute.call(form, name)) ?? ''
    return {
      name: (form && nameOf(form)) || attribute('name') || attribute('id'),
      action: form ? URL.parse(attribute('action'), document.baseURI)?.href : undefined,
      method: form ? attribute('method').toUpperCase() || 'GET' : undefined,
      fields: members.map((field) => ({ ...describeField(field), ...spot(field) })),
      submit: submit && isDrawn(submit) ? { ...describeControl(submit), ...spot(submit) } : undefined,
    }
  })
}

export function survey(root: Element, { limit, budget, testIdAttribute }: Inspections['recon'][0]): Survey<Spot> {
  const deadline = performance.now() + budget
  const spots = new Map<Element, Spot>()
  function spot(element: Element): Spot {
    if (!spots.has(element)) spots.set(element, spotOf(element, { testIdAttribute }))
    return spots.get(element)!
  }

  const all = shownElements(root)
  const drawn = all.filter(isDrawn)
  const controls = drawn.filter(isControl)
  // A locator costs a search of the page. Where there are too many, links give way to fields and buttons.
  const isLink = (element: Element): number => Number(roleOf(element) === 'link')
  const kept = new Set<Element>()
  for (const control of controls.toSorted((a, b) => isLink(a) - isLink(b)).slice(0, limit)) {
    if (all.length > SMALL_PAGE && performance.now() > deadline) break
    spot(control)
    kept.add(control)
  }
  const withRole = (roles: string[]): Element[] => drawn.filter((element) => roles.includes(roleOf(element) ?? ''))

  return {
    url: location.href,
    title: document.title,
    meta: readMeta(),
    headings: withRole(['heading'])
      .map((heading) => ({ level: getAriaLevel(heading) || 2, text: shownText(heading) }))
      .filter(({ text }) => text),
    navigation: readNavigation(all),
    elements: controls.filter((it) => kept.has(it)).map((it) => ({ ...describeControl(it), ...spot(it) })),
    omitted: controls.length - kept.size,
    forms: readForms(
      controls.filter((it) => kept.has(it) && isField(it)),
      spot,
    ),
    landmarks: withRole(LANDMARKS)
      .slice(0, Math.min(limit, MAX_LANDMARKS))
      .map((landmark) => ({ role: roleOf(landmark)!, name: nameOf(landmark), ...spot(landmark) })),
    overlays: findOverlays(root)
      .filter(({ doubtful }) => !doubtful)
      .map(({ element, kind, name }) => ({ kind, name, ...spot(element) })),
    captchas: findCaptchas(),
    frames: drawn
      .filter(isReadableFrame)
      .map((frame) => ({ name: nameOf(frame), src: (frame as HTMLIFrameElement).src, ...spot(frame) })),
  }
}
