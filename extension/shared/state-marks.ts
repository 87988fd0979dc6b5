/** Only real input sets these pseudo-classes, so an attribute stands in for each. */
export const STATES = ['hover', 'active', 'focus', 'focus-visible', 'focus-within'] as const
export type State = (typeof STATES)[number]

export const MARK_PREFIX = 'ridealong-is-'

/** Escapes and strings come first, so that `.md\:hover` and `[title=":hover"]` are passed over. */
const STATE_IN_SELECTOR =
  /\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<!:):(hover|active|focus-visible|focus-within|focus)(?![\w-])/gis

/** A quick look, which errs towards yes. */
export function namesState(selector: string): boolean {
  return /:(?:hover|active|focus)/.test(selector)
}

export function replaceStates(selector: string, replace: (state: State, index: number) => string): string {
  return selector.replace(STATE_IN_SELECTOR, (match, state: string | undefined, index: number) =>
    state ? replace(state.toLowerCase() as State, index) : match,
  )
}

/** The selector with the same specificity, matching marked elements too. */
export function withMarks(selector: string): string {
  return replaceStates(selector, (state) => `:is(:${state}, [${MARK_PREFIX}${state}])`)
}

const MARK_IN_HTML = new RegExp(` ${MARK_PREFIX}[a-z-]+=""`, 'g')

export function withoutMarks(html: string): string {
  return html.replace(MARK_IN_HTML, '')
}
