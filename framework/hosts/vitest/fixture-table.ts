/** The fixtures of one `test`, as far as they have to be known outside of Vitest, which keeps them to itself. */
import { RidealongError } from '../../shared/errors.ts'

export type Callable = (...args: unknown[]) => unknown
export type Values = Record<string, unknown>

export interface FixtureSettings {
  auto?: boolean
  injected?: boolean
  option?: boolean
  scope?: string
  timeout?: number
}

interface Fixture {
  name: string
  value: unknown
  scope: string
  /** The one that it replaces, and may ask for by its own name. */
  parent: Fixture | undefined
}

export type FixtureTable = ReadonlyMap<string, Fixture>

const SETTINGS: Record<string, string[]> = {
  auto: ['boolean'],
  box: ['boolean', 'string'],
  injected: ['boolean'],
  option: ['boolean'],
  scope: ['string'],
  timeout: ['number'],
  title: ['string'],
}

/** A fixture's settings are told from a list of two values by their keys. */
export function splitFixture(fixture: unknown): [value: unknown, settings?: FixtureSettings] {
  const [value, settings] = Array.isArray(fixture) && fixture.length === 2 ? (fixture as unknown[]) : []
  const given = Object.entries(Object(settings) as object)
  const hasSettings =
    given.some(([key]) => typeof value === 'function' || !['timeout', 'title'].includes(key)) &&
    given.every(([key, setting]) => SETTINGS[key]?.includes(typeof setting))
  return hasSettings ? [value, settings as FixtureSettings] : [fixture]
}

/** The names in a function's first parameter, which is how both Playwright and Vitest learn what it needs. */
export function needsOf(body: unknown): string[] {
  if (typeof body !== 'function') return []
  const source = String(body).replace(/\/\*[^]*?\*\/|\/\/.*|(['"`]).*?\1/g, '')
  let pattern = /^[^(=]*\(\s*\{([^]*)/.exec(source)?.[1] ?? ''
  const nested = /\{[^{}]*\}|\[[^[\]]*\]|\([^()]*\)/
  while (nested.test(pattern.slice(0, pattern.indexOf('}') + 1))) pattern = pattern.replace(nested, '')
  return pattern
    .split('}', 1)[0]!
    .split(',')
    .flatMap((entry) => /^\s*([\p{ID_Continue}$]+)/u.exec(entry)?.[1] ?? [])
}

/** Has Vitest, which reads a function's text, set up the fixtures that `needs` names. */
export function needing<Body extends object>(needs: () => Iterable<string>, body: Body): Body {
  return Object.assign(body, { toString: () => `({ ${[...needs()].join(', ')} }) => {}` })
}

export function withFixtures(table: FixtureTable, fixtures: Values): FixtureTable {
  const added = Object.entries(fixtures).map(([name, fixture]): [string, Fixture] => {
    const [[value, settings], parent] = [splitFixture(fixture), table.get(name)]
    return [name, { name, value, parent, scope: settings?.scope ?? parent?.scope ?? 'test' }]
  })
  return new Map([...table, ...added])
}

/** The fixtures that `names` come to, each after those that it needs. Those of a file or a worker are Vitest's to set up. */
export function setUpOrder(table: FixtureTable, names: string[]): { own: Fixture[]; wider: string[] } {
  const [seen, own, wider] = [new Set<Fixture>(), [] as Fixture[], [] as string[]]
  const visit = (fixture: Fixture | undefined): void => {
    if (!fixture || seen.has(fixture)) return
    seen.add(fixture)
    if (fixture.scope !== 'test') return void wider.push(fixture.name)
    for (const need of needsOf(fixture.value)) visit(need === fixture.name ? fixture.parent : table.get(need))
    own.push(fixture)
  }
  for (const name of names) visit(table.get(name))
  return { own, wider }
}

/** Sets `fixtures` up in `context`, runs `body`, and tears them down. */
export async function useFixtures(
  [fixture, ...rest]: Fixture[],
  context: Values,
  body: () => unknown,
): Promise<unknown> {
  if (!fixture) return body()
  let inner: Promise<unknown> | undefined
  const use = async (value: unknown): Promise<void> => {
    context[fixture.name] = value
    // What follows `use` is teardown, which has to run after a failure too.
    await Promise.allSettled([(inner = useFixtures(rest, context, body))])
  }
  await (typeof fixture.value === 'function' ? (fixture.value as Callable)(context, use) : use(fixture.value))
  if (inner) return inner
  throw new RidealongError('InvalidArgument', `the fixture \`${fixture.name}\` returned without calling use()`)
}
