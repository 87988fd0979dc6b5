import { formatDuration, RidealongError } from '../../shared/errors.ts'
import type { Condition, ElementState, TextField, Verdict } from '../../shared/protocol/conditions.ts'
import { describePattern, normalizeSpace, quote, toTextPattern, type TextPattern } from '../../shared/text-pattern.ts'
/** The matchers that are one condition each. Pages, scenes and apps all answer them. */
import { textArgument } from '../locators/finder.ts'
import { redactor } from '../secrets/redactor.ts'
import type { Assertable } from '../steps/assertable.ts'
import { assertionFailure, foundBy, type Matcher, type MatcherCall } from './define.ts'

type Call = MatcherCall<Assertable>
type Text = string | RegExp
export interface Options {
  timeout?: number
  ignoreCase?: boolean
  useInnerText?: boolean
}

const MAX_SHOWN = 600

export function showValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(showValue).join(', ')}]`
  if (typeof value !== 'string') return String(value)
  const text = redactor.text(value)
  return (
    quote(text.slice(0, MAX_SHOWN)) + (text.length > MAX_SHOWN ? ` and ${text.length - MAX_SHOWN} more characters` : '')
  )
}

export function notMet(
  call: MatcherCall<unknown>,
  timeout: number,
  expected: string,
  received: string,
  note?: string,
): Error {
  return assertionFailure(`${call.title} was not met within ${formatDuration(timeout)}`, [
    `Expected: ${expected}`,
    `Received: ${received}`,
    note,
  ])
}

async function expectCondition(
  call: Call,
  condition: Condition,
  expected: string,
  options: Options | undefined,
  show: (received: Verdict['received']) => string = showValue,
): Promise<void> {
  const timeout = call.subject.scope.timeoutOf(options)
  const { met, received, note } = await call.subject.check(condition, { negate: call.negate, timeout })
  if (met) return
  const shown = received === undefined ? 'no element' : show(received)
  const error = notMet(call, timeout, `${call.negate ? 'not ' : ''}${expected}`, shown, note)
  foundBy.set(error, received)
  throw error
}

/** A matcher for a state or, with `opposite`, for its absence. The option named `option` turns it round, as in Playwright. */
function stateMatcher(
  state: ElementState,
  words: [on: string, off: string],
  opposite = false,
  option?: string,
): Matcher<Assertable> {
  return async (call, options?: Options & Record<string, unknown>) => {
    const wanted = (opposite !== call.negate) === (option !== undefined && options?.[option] === false)
    const timeout = call.subject.scope.timeoutOf(options)
    const { met, received, note } = await call.subject.check({ is: 'state', state }, { negate: !wanted, timeout })
    const word = (on: unknown): string => words[on ? 0 : 1]
    if (!met) throw notMet(call, timeout, word(wanted), received === undefined ? 'no element' : word(received), note)
  }
}

function nameArgument(name: unknown, method: string): void {
  if (typeof name !== 'string' || name === '')
    throw new RidealongError('InvalidArgument', `${method} takes a name first, and got ${showValue(name)}`)
}

function pattern(value: Text, whole: boolean, options?: Options, raw = false): TextPattern {
  return toTextPattern(textArgument(value, 'this matcher'), { whole, ignoreCase: options?.ignoreCase, raw })
}

function expectString(
  call: Call,
  field: TextField,
  value: Text | readonly Text[],
  whole: boolean,
  options?: Options,
): Promise<void> {
  const raw = field === 'value' || field === 'id'
  const tidy = (received: unknown): unknown =>
    Array.isArray(received) ? received.map(tidy) : raw ? received : normalizeSpace(String(received))
  const show = (received: unknown): string => showValue(tidy(received))
  const containing = whole ? '' : 'containing '
  if (!Array.isArray(value)) {
    const one = pattern(value as Text, whole, options, raw)
    return expectCondition(
      call,
      { is: 'string', field, pattern: one },
      containing + describePattern(one),
      options,
      show,
    )
  }
  const patterns = (value as Text[]).map((item) => pattern(item, whole, options, raw))
  const expected = `${containing}[${patterns.map(describePattern).join(', ')}]`
  return expectCondition(call, { is: 'strings', field, patterns, whole }, expected, options, show)
}

function fieldMatcher(field: TextField): Matcher<Assertable> {
  return (call, value: Text, options?: Options) => expectString(call, field, value, true, options)
}

function textMatcher(whole: boolean): Matcher<Assertable> {
  return (call, value: Text | Text[], options?: Options) => {
    if (!whole && Array.isArray(value) && value.length === 0) {
      const remedy = 'To expect no element, use toHaveCount(0).'
      throw new RidealongError('InvalidArgument', 'toContainText() got an empty list, which any page contains', remedy)
    }
    return expectString(call, options?.useInnerText ? 'innerText' : 'text', value, whole, options)
  }
}

const checked = stateMatcher('checked', ['checked', 'unchecked'], false, 'checked')
const indeterminate = stateMatcher('indeterminate', ['indeterminate', 'not indeterminate'])

export const conditionMatchers: Record<string, Matcher<Assertable>> = {
  toBeAttached: stateMatcher('attached', ['attached', 'detached'], false, 'attached'),
  toBeVisible: stateMatcher('visible', ['visible', 'hidden'], false, 'visible'),
  toBeHidden: stateMatcher('visible', ['visible', 'hidden'], true),
  toBeEnabled: stateMatcher('enabled', ['enabled', 'disabled'], false, 'enabled'),
  toBeDisabled: stateMatcher('enabled', ['enabled', 'disabled'], true),
  toBeEditable: stateMatcher('editable', ['editable', 'read-only or disabled'], false, 'editable'),
  toBeFocused: stateMatcher('focused', ['focused', 'not focused']),
  toBeEmpty: stateMatcher('empty', ['empty', 'not empty']),
  toBeChecked(call, options?: { checked?: boolean; indeterminate?: boolean }) {
    if (options?.indeterminate && options.checked === false)
      throw new RidealongError(
        'InvalidArgument',
        "toBeChecked() can't assert indeterminate and checked at the same time",
      )
    return (options?.indeterminate ? indeterminate : checked)(call, options as never)
  },

  toHaveText: textMatcher(true),
  toContainText: textMatcher(false),
  toHaveValue: fieldMatcher('value'),
  toHaveId: fieldMatcher('id'),
  toHaveClass: fieldMatcher('class'),
  toHaveRole: fieldMatcher('role'),
  toHaveAccessibleName: fieldMatcher('name'),
  toHaveAccessibleDescription: fieldMatcher('description'),
  toHaveAccessibleErrorMessage: fieldMatcher('error'),

  toHaveCount(call, count: number, options?: Options) {
    if (!Number.isInteger(count) || count < 0)
      throw new RidealongError('InvalidArgument', `toHaveCount() takes a whole number, and got ${showValue(count)}`)
    return expectCondition(call, { is: 'count', count }, String(count), options)
  },
  toHaveValues(call, values: Text[], options?: Options) {
    if (!Array.isArray(values)) throw new RidealongError('InvalidArgument', 'toHaveValues() takes a list of values')
    const patterns = values.map((value) => pattern(value, true, options, true))
    return expectCondition(call, { is: 'values', patterns }, `[${patterns.map(describePattern).join(', ')}]`, options)
  },
  toContainClass(call, value: string | string[], options?: Options) {
    const classes = [value].flat().map((names) => {
      if (typeof names === 'string') return names.match(/\S+/g) ?? []
      throw new RidealongError('InvalidArgument', 'toContainClass() takes strings', 'toHaveClass() takes a RegExp too.')
    })
    return expectCondition(
      call,
      { is: 'classes', classes, each: Array.isArray(value) },
      `containing ${showValue(value)}`,
      options,
    )
  },
  toHaveAttribute(call, name: string, ...rest: [(Text | Options)?, Options?]) {
    const [second] = rest
    nameArgument(name, 'toHaveAttribute()')
    const hasValue = typeof second === 'string' || second instanceof RegExp
    if (!hasValue && rest.length > 0 && typeof second !== 'object') textArgument(second as never, 'toHaveAttribute()')
    const options = hasValue ? rest[1] : second
    const wanted = hasValue ? pattern(second, true, options, true) : undefined
    const show = (received: unknown): string => (received === null ? `no ${name}` : `${name}=${showValue(received)}`)
    return expectCondition(
      call,
      { is: 'attribute', name, pattern: wanted },
      wanted ? `${name}=${describePattern(wanted)}` : name,
      options,
      show,
    )
  },
  toHaveCSS(call, name: string, value: Text, options?: Options & { pseudo?: string }) {
    nameArgument(name, 'toHaveCSS()')
    const wanted = pattern(value, true, options)
    const pseudo = options?.pseudo?.replace(/^:*/, '::')
    return expectCondition(
      call,
      { is: 'css', name, pseudo, pattern: wanted },
      `${name}: ${describePattern(wanted)}`,
      options,
    )
  },
  toBeInViewport(call, options?: Options & { ratio?: number }) {
    const { ratio: least = 0 } = options ?? {}
    if (!(typeof least === 'number' && least >= 0 && least <= 1))
      throw new RidealongError('InvalidArgument', `a ratio is from 0 to 1, and not ${showValue(least)}`)
    const expected = options?.ratio ? `at least ${options.ratio * 100}% in the viewport` : 'in the viewport'
    const show = (ratio: unknown): string => `${Math.round(Number(ratio) * 100)}% in the viewport`
    return expectCondition(call, { is: 'inViewport', ratio: options?.ratio }, expected, options, show)
  },
  toHaveTitle(call, title: Text, options?: Options) {
    const wanted = pattern(title, true, options)
    return expectCondition(call, { is: 'title', pattern: wanted }, describePattern(wanted), options)
  },
}
