import { replaceStates, type State } from '../../../shared/state-marks.ts'

/** A type, a class or an id at the end of a selector, escapes included. */
const LAST_SIMPLE_SELECTORS = /(?:[.#]?(?:\\[\da-f]{1,6} ?|\\.|[\w\u0080-\uffff-])+)$/i
const TRAILING_PSEUDO_CLASSES = /(?:(?<!\\)::?[\w-]+(?:\((?:[^()]|\([^()]*\))*\))?)+$/

/**
 * For each state in the selector, something that an element has to match for that state to matter: `.menu` for
 * `nav .menu:hover > ul`. It errs towards `*`, which costs no more than an unneeded mark.
 */
export function subjectsOf(selector: string): [State, string][] {
  const subjects: [State, string][] = []
  replaceStates(selector, (state, index) => {
    const before = selector.slice(0, index).replace(TRAILING_PSEUDO_CLASSES, '')
    subjects.push([state, LAST_SIMPLE_SELECTORS.exec(before)?.[0] ?? '*'])
    return ''
  })
  return subjects
}
