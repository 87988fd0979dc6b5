/** Selectors for an element that shows a person no name: its id, its data attributes and its classes, if a person chose them. */
import { builtin } from '../dom/builtin.ts'

/** They say what state the element is in, or how it is laid out, and not what it is. */
const PASSING =
  /(?:^|[-_])(?:active|selected|hover(?:ed)?|focus(?:ed)?|open(?:ed)?|closed|disabled|current|visible|hidden|show|checked|expanded|collapsed|dirty|changed|highlighted|dragging|draggable|droppable|loading|animating|transition|state|status|index|mod|is|has|italic|bold|left|right|center|small|large)(?:[-_]|$)/i
const UTILITY = /^(?:tw|ng|css|sc|jss|svelte|[mp][trblxy]?|[wh]|bg|text|flex|grid|gap|items|justify|col|row|d)(?:-|$)/
const MAX_CLASSES = 3

/** Whether a person chose this value: it is made of words that can be spoken, and has no number. */
export function isWordy(value: string): boolean {
  const words = value.split(/[-_.:/ [\]]+|(?<=[a-z])(?=[A-Z])/).filter(Boolean)
  const spoken = (word: string): boolean =>
    /^[A-Za-z][a-z]{0,15}$/.test(word) && (word.length < 4 || !/[^aeiouy]{5}|^[^aeiouy]{4}|q(?!u)/i.test(word))
  const short = words.filter((word) => word.length < 3).length
  return words.length > 0 && words.every(spoken) && (short < 2 || words.length > 2 * short)
}

export function byDestination(link: Element): string[] {
  const end = /\/([^/?#]+)$/.exec(link.getAttribute('href') ?? '')?.[1]
  return end && isWordy(end) ? [`a[href$="/${end}"]`] : []
}

/** The best first. Of the classes, the rarest say the most. */
export function markupSelectors(element: Element): string[] {
  const id = builtin(element, 'id')
  const data = element
    .getAttributeNames()
    .map((name) => ({ name, value: element.getAttribute(name)! }))
    .filter(
      ({ name, value }) =>
        /^data-(?!ridealong|v-)[a-z-]+$/.test(name) &&
        !PASSING.test(name) &&
        !/^(?:true|false)$/.test(value) &&
        value.length <= 40 &&
        isWordy(value),
    )
  const root = element.getRootNode() as ParentNode
  const classes = [...element.classList]
    .filter((name) => name.length > 2 && isWordy(name) && !PASSING.test(name) && !UTILITY.test(name))
    .map((name) => `.${CSS.escape(name)}`)
    .map((selector) => ({ selector, count: root.querySelectorAll(selector).length }))
    .sort((a, b) => a.count - b.count)
  return [
    ...(isWordy(id) ? [`#${CSS.escape(id)}`] : []),
    ...data.map(({ name, value }) => `[${name}="${value}"]`),
    ...classes.slice(0, MAX_CLASSES).map(({ selector }) => selector),
  ]
}
