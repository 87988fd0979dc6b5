/** Walks the installed Playwright's types: each member, option and event is ours too, or is refused with a reason. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { REFUSALS } from '../../framework/fixtures/page/refusals.ts'
import { REPO, run, tempFolder } from './harness/processes.ts'

const CLASSES = `Page Frame Locator FrameLocator ElementHandle JSHandle BrowserContext Browser Request Response Route
  Download Dialog ConsoleMessage WebError WebSocket WebStorage Worker Keyboard Mouse Touchscreen Clock APIRequest
  APIRequestContext APIResponse TestInfo TestStepInfo WorkerInfo`.split(/\s+/)

/** By the name that the list of refusals uses: Playwright's type, and ours. */
const PAIRS: [name: string, theirs: string, ours: string][] = [
  ...CLASSES.map((name): [string, string, string] => [name, `Theirs.${name}`, `Ours.${name}`]),
  ['FileChooser', 'Theirs.FileChooser', 'Ours.FileChooser<Ours.Page>'],
  ['selectors', 'Theirs.Selectors', 'typeof Ours.selectors'],
  // What `extend` takes is walked as what `use` does.
  [
    'test',
    "Omit<typeof Theirs.test, 'extend'>",
    "Omit<typeof Ours.test, 'use'> & { use(options: Ours.Fixtures): void }",
  ],
  ['test.describe', 'typeof Theirs.test.describe', 'typeof Ours.test.describe'],
  ['test.step', 'typeof Theirs.test.step', 'typeof Ours.test.step'],
  ['expect', 'typeof Theirs.expect', 'typeof Ours.expect'],
  ...['Locator', 'Page', 'APIResponse'].map((name): [string, string, string] => [
    `expect(${name})`,
    `ReturnType<typeof Theirs.expect<Theirs.${name}>>`,
    `ReturnType<typeof Ours.expect<Ours.${name}>>`,
  ]),
]

/** The compiler does the walking, and names what is missing in its error for each assignment to `never`. */
const WALKER = `
  import type * as Theirs from '${join(REPO, 'node_modules/@playwright/test/index.js')}'
  import type * as Ours from '${join(REPO, 'framework/index.ts')}'
  type NoOptions = Function | readonly unknown[] | RegExp | Date | Uint8Array | { evaluate: unknown } | { hash: unknown } | { postData(): unknown }
  type Keys<T> = 0 extends 1 & T ? never : T extends NoOptions ? never : T extends object ? (string extends keyof T ? never : keyof T & string) : never
  type Overloads<F> = F extends {
    (...a: infer A): any; (...b: infer B): any; (...c: infer C): any; (...d: infer D): any; (...e: infer E): any; (...g: infer G): any
  } ? A | B | C | D | E | G : never
  type KeysIn<A> = A extends unknown[] ? Keys<A[0]> | Keys<A[1]> | Keys<A[2]> | Keys<A[3]> : never
  type Options<F> = KeysIn<Overloads<F>>
  type Missing<Name extends string, T, O> = {
    [K in keyof T & string]: K extends keyof O ? \`\${Name}.\${K}(\${Exclude<Options<T[K]>, Options<O[K]>>})\` : \`\${Name}.\${K}\`
  }[keyof T & string]
  type EventsOf<O> = O extends { listenerCount(event: infer E): number } ? E : never
`

/** Overloads cannot be listed by a type, so the events are read from the text. */
function eventLines() {
  const source = readFileSync(join(REPO, 'node_modules/playwright-core/types/types.d.ts'), 'utf8')
  return ['Page', 'BrowserContext', 'Browser', 'WebSocket', 'Worker'].map((name) => {
    const [body] = new RegExp(`^export interface ${name} \\{[^]*?^\\}`, 'm').exec(source)!
    const events = [...body.matchAll(/^ {2}on\(event: ('\w+')/gm)].map(([, event]) => event)
    return `null! as \`no ${name}.on(\${Exclude<${events.join(' | ')}, EventsOf<Ours.${name}>>})\` satisfies never`
  })
}

test("what Playwright's API has, ours has or refuses by name", async () => {
  const folder = tempFolder()
  // The last pair shows that a gap of each kind is found.
  const pairs = [...PAIRS, ['Probe', 'Theirs.Keyboard', "Omit<Theirs.Keyboard, 'up' | 'type'> & { type(): void }"]]
  const lines = pairs.map(
    ([name, theirs, ours]) => `null! as \`no \${Missing<'${name}', ${theirs}, ${ours}>}\` satisfies never`,
  )
  writeFileSync(join(folder, 'walk.ts'), [WALKER, ...lines, ...eventLines()].join(';\n'))
  const typeRoots = [join(REPO, 'node_modules/@types')]
  const compilerOptions = { lib: ['es2023'], types: ['node'], typeRoots, noErrorTruncation: true }
  writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ extends: join(REPO, 'tsconfig.base.json'), compilerOptions }),
  )

  const { output } = await run(join(REPO, 'node_modules/.bin/tsc'), ['-p', '.'], { cwd: folder })
  const errors = output.split('\n').filter((line) => line.includes('error TS'))
  expect(errors.filter((line) => !/Type '"no .*"' does not satisfy the expected type 'never'/.test(line))).toEqual([])
  const missing = errors.flatMap((line) => [...line.matchAll(/"no ([^"]+)"/g)].map(([, name]) => name!))

  const refused = REFUSALS.filter(({ isIgnored }) => !isIgnored).flatMap(({ names }) => names)
  const unexplained = missing.filter((name) => !REFUSALS.some(({ names }) => names.includes(name)))
  expect(unexplained.toSorted().join(' ')).toBe('Probe.type(delay) Probe.up')
  expect(refused.filter((name) => !missing.includes(name)).join(' '), 'refused, though it exists').toBe('')
})
