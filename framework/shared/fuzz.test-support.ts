/** Seeded damage to good input, for the tests of parsers. `FUZZ_SEED` and `FUZZ_RUNS` search further. */
import fc from 'fast-check'
import { expect } from 'vitest'
import { hasCode, type ErrorCode } from './errors.ts'

const SCRAPS = [...'{}[]",:\\\'`*/+%#?-\n\r\0 '.split(''), '\uFEFF', '\uD800', 'é', '😀', '${', 'null', '-1', '1e999']
const NAMES = ['', '__proto__', 'constructor', 'toString', 'http://', 'http://[', '%', '\uD800', '*/', '\n', '\u2028']

const oddValue = fc.oneof(
  fc.constantFrom<unknown>(undefined, null, true, 0, -1, 0.5, 1e300, 2 ** 53 - 1, [], {}, [[]], [null], ...NAMES),
  fc.string({ unit: fc.constantFrom(...SCRAPS) }),
  fc.jsonValue({ maxDepth: 2 }),
)

/** The text with a few stretches cut out, doubled or replaced. */
export function damagedText(text: string): fc.Arbitrary<string> {
  const edit = fc.tuple(fc.nat(text.length), fc.nat(12), fc.option(fc.constantFrom('', ...SCRAPS)))
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (now, [at, length, scrap]) =>
          now.slice(0, at) + (scrap ?? now.slice(at, at + length).repeat(2)) + now.slice(at + length),
        text,
      ),
    )
}

function placesIn(value: unknown): [holder: object, key: string][] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, inner]): [object, string][] => [[value, key], ...placesIn(inner)])
}

/** A copy of the value in which a few parts are gone, are of another kind, or are other parts of it. */
export function damagedValue<T extends object>(value: T): fc.Arbitrary<T> {
  const place = fc.nat(placesIn(value).length - 1)
  const edit = fc.tuple(place, fc.oneof(fc.record({ odd: oddValue }), fc.record({ from: place })))
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = structuredClone(value)
    const places = placesIn(copy)
    for (const [at, how] of edits) {
      const part: unknown = 'odd' in how ? how.odd : Reflect.get(...places[how.from]!)
      Reflect.set(...places[at]!, structuredClone(part))
    }
    return copy
  })
}

/** Each input is taken, or refused with one of the codes. Both have to happen, or the inputs have missed the parser. */
export async function expectTakenOrRefused<T>(
  inputs: fc.Arbitrary<T>,
  parse: (input: T) => unknown,
  codes: ErrorCode[],
  runs = 300,
): Promise<void> {
  const outcomes = new Set<string>()
  const property = fc.asyncProperty(inputs, async (input) => {
    try {
      await parse(input)
      outcomes.add('taken')
    } catch (error) {
      if (!hasCode(error, ...codes)) throw error
      outcomes.add('refused')
    }
  })
  const { FUZZ_SEED = 1, FUZZ_RUNS = runs } = process.env
  await fc.assert(property, { seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS), includeErrorInReport: true })
  expect([...outcomes].sort()).toEqual(['refused', 'taken'])
}

/** JSON that is `depth` levels of `open` and `close` around `core`. */
export function nested(open: string, core: string, close: string, depth = 20_000): string {
  return open.repeat(depth) + core + close.repeat(depth)
}
