/** Where each matcher takes its options, and which. `toBeVisible(false)` would otherwise be `toBeVisible()`. */
import { RidealongError } from '../../shared/errors.ts'
import { checkOptionNames } from '../options/arguments.ts'

type Signature = [before: number, ...options: string[]]

const TEXT: Signature = [1, 'ignoreCase', 'useInnerText']
const ANY_CASE: Signature = [1, 'ignoreCase']

/** Each also takes `timeout` and `signal`. The matchers that are not here check their own options. */
const SIGNATURES: Record<string, Signature> = {
  toBeAttached: [0, 'attached'],
  toBeChecked: [0, 'checked', 'indeterminate'],
  toBeDisabled: [0],
  toBeEditable: [0, 'editable'],
  toBeEmpty: [0],
  toBeEnabled: [0, 'enabled'],
  toBeFocused: [0],
  toBeHidden: [0],
  toBeInViewport: [0, 'ratio'],
  toBeVisible: [0, 'visible'],
  toContainClass: [1],
  toContainText: TEXT,
  toHaveAccessibleDescription: ANY_CASE,
  toHaveAccessibleErrorMessage: ANY_CASE,
  toHaveAccessibleName: ANY_CASE,
  toHaveAttribute: [2, 'ignoreCase'],
  toHaveClass: ANY_CASE,
  toHaveCount: [1],
  toHaveCSS: [2, 'ignoreCase', 'pseudo'],
  toHaveId: ANY_CASE,
  toHaveJSProperty: [2],
  toHaveRole: ANY_CASE,
  toHaveText: TEXT,
  toHaveTitle: ANY_CASE,
  toHaveURL: ANY_CASE,
  toHaveValue: ANY_CASE,
  toHaveValues: ANY_CASE,
}
const NOT_FLAGS = new Set(['pseudo', 'ratio', 'signal', 'timeout'])

function isOptions(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]'
}

function placeOfOptions(name: string, args: unknown[]): number {
  if (name === 'toHaveAttribute' && (args.length < 2 || isOptions(args[1]))) return 1
  // A name or a tree may stand before the options, or be left out.
  if (/Screenshot|Tree|AriaSnapshot/.test(name)) return args.length === 0 || isOptions(args[0]) ? 0 : 1
  return SIGNATURES[name]?.[0] ?? 1
}

function checkSignature(name: string, args: unknown[], place: number): void {
  const [, ...own] = SIGNATURES[name]!
  const refuse = (problem: string): Error => new RidealongError('InvalidArgument', `${name}() ${problem}`)
  if (args.length < place) throw refuse(`needs ${place === 1 ? 'an argument' : 'two arguments'}`)
  checkOptionNames(`${name}()`, args[place], [...own, 'signal', 'timeout'])
  if (args.slice(place + 1).some((extra) => extra !== undefined)) throw refuse('takes nothing after its options')
  for (const [option, value] of Object.entries(args[place] ?? {})) {
    if (value !== undefined && !NOT_FLAGS.has(option) && typeof value !== 'boolean')
      throw refuse(`takes true or false for \`${option}\``)
  }
}

/** Checks `args`, fills in the `timeout` of `expect.configure`, and takes the `signal` out. */
export function readArguments(
  name: string,
  given: unknown[],
  timeout: number | undefined,
): { args: unknown[]; signal?: AbortSignal } {
  const place = placeOfOptions(name, given)
  if (name in SIGNATURES) checkSignature(name, given, place)
  const options = given[place] ?? {}
  if (!isOptions(options) || (timeout === undefined && !('signal' in options))) return { args: given }
  const { signal, ...rest } = options
  const args = [...given]
  args[place] = { ...rest, timeout: rest.timeout ?? timeout }
  return { args, signal: signal as AbortSignal | undefined }
}
