import { replaceStates, type State } from '../../../shared/state-marks.ts'

/** A type, a class or an id at the end of a selector, escapes included. */
const LAST_NAME = /[.#]?(?:\\3\d |\\[^3]|[\w\u0080-\uffff-])+$/
const TRAILING_CONDITIONS = /(?:(?<!\\)(?:::?[\w-]+(?:\((?:[^()]|\([^()]*\))*\))?|\[[^[\]]*\]))+$/

/**
 * For each state in the selector, a name that an element has to have for that state to matter: `.menu` for
 * `nav .menu:hover > ul`. It errs towards `*`, which costs no more than an unneeded mark.
 */
export function subjectsOf(selector: string): [State, string][] {
  const subjects: [State, string][] = []
  replaceStates(selector, (state, index) => {
    const before = selector.slice(0, index).replace(TRAILING_CONDITIONS, '')
    subjects.push([state, LAST_NAME.exec(before)?.[0].toLowerCase() ?? '*'])
    return ''
  })
  return subjects
}
