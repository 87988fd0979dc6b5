import {
  holdsForNone,
  matchesTexts,
  type Condition,
  type Verdict,
} from '../../../framework/shared/protocol/conditions.ts'
import { matchesText } from '../../../framework/shared/text-pattern.ts'
import { matchesTree } from '../../../framework/shared/tree/match.ts'
import { ariaTree, treeRoot } from '../aria/aria-tree.ts'
import { controlOf, fieldOf, hasState, wrongElement } from '../dom/element-state.ts'
import { isSecretField } from '../dom/element-text.ts'
import { viewportRatio } from '../dom/geometry.ts'
import { explainMissing } from '../locators/explain.ts'
import { findOne } from '../locators/locate.ts'
import { resolve } from '../locators/resolve.ts'
import { waitFor } from '../waiting/wait.ts'
import type { ContentStep } from './step.ts'

interface Observation {
  /** `undefined` if the condition can be called neither true nor false. */
  holds: boolean | undefined
  received?: unknown
  missing?: boolean
  secrets?: string[]
}

function hasClasses(element: Element, names: string[] = []): boolean {
  return names.every((name) => element.classList.contains(name))
}

function observeAll(condition: Condition, step: ContentStep): Observation | undefined {
  if (condition.is === 'url' || condition.is === 'title') {
    const received = condition.is === 'url' ? location.href : document.title
    return { holds: matchesText(received, condition.pattern), received }
  }
  if (condition.is !== 'count' && condition.is !== 'strings' && !(condition.is === 'classes' && condition.each)) {
    return undefined
  }
  const elements = resolve(step.query)
  const missing = elements.length === 0
  if (condition.is === 'count')
    return { holds: elements.length === condition.count, received: elements.length, missing }
  const received = elements.map((element) => fieldOf(element, condition.is === 'strings' ? condition.field : 'class'))
  const holds =
    condition.is === 'strings'
      ? matchesTexts(received, condition.patterns, condition.whole)
      : elements.length === condition.classes.length && elements.every((el, i) => hasClasses(el, condition.classes[i]))
  return { holds, received, missing }
}

function observeOne(condition: Condition, element: Element): Observation {
  switch (condition.is) {
    case 'state': {
      const holds = hasState(element, condition.state)
      return { holds, received: holds }
    }
    case 'string': {
      const received = fieldOf(element, condition.field)
      const secrets = condition.field === 'value' && isSecretField(controlOf(element)) ? [received] : undefined
      return { holds: matchesText(received, condition.pattern), received, secrets }
    }
    case 'values': {
      const select = controlOf(element)
      if (!(select instanceof HTMLSelectElement && select.multiple)) throw wrongElement(select, 'a <select multiple>')
      const received = [...select.selectedOptions].map((option) => option.value)
      return { holds: matchesTexts(received, condition.patterns, true), received }
    }
    case 'classes':
      return { holds: hasClasses(element, condition.classes[0]), received: element.classList.value }
    case 'attribute': {
      const received = element.getAttribute(condition.name)
      const secrets = received && condition.name === 'value' && isSecretField(element) ? [received] : undefined
      return {
        holds: received !== null && (!condition.pattern || matchesText(received, condition.pattern)),
        received,
        secrets,
      }
    }
    case 'css': {
      const received = getComputedStyle(element, condition.pseudo).getPropertyValue(condition.name)
      return { holds: matchesText(received, condition.pattern), received }
    }
    case 'inViewport': {
      const received = viewportRatio(element)
      return { holds: received > 0 && received >= (condition.ratio ?? 0) - 1e-9, received }
    }
    case 'tree': {
      const received = ariaTree(treeRoot(element))
      return { holds: matchesTree(received, condition.template), received }
    }
    default:
      throw new Error(`${condition.is} is not a condition on one element`)
  }
}

function observe(condition: Condition, step: ContentStep): Observation {
  const all = observeAll(condition, step)
  if (all) return all
  const element = findOne(step)
  return element ? observeOne(condition, element) : { holds: holdsForNone(condition), missing: true }
}

/** Waits until the condition is true, or with `negate` false. */
export async function check(condition: Condition, negate: boolean, step: ContentStep): Promise<Verdict> {
  let last: Observation = { holds: undefined }
  const met = await waitFor(step, () => {
    last = observe(condition, step)
    return last.holds === !negate || undefined
  })
  if (met) return { met }
  return {
    met: false,
    received: last.received,
    secrets: last.secrets,
    note: last.missing ? explainMissing(step.query) : undefined,
  }
}
