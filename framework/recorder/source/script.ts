/** What the steps of one spec share while it is being written: its names, its imports and its files. */
import { REDACTED } from '../../core/secrets/redactor.ts'
import { escapeRegex } from '../../shared/escape-regex.ts'
import { describeQuery, type Query } from '../../shared/query.ts'
import { quote } from '../../shared/text-pattern.ts'
import { boxIn } from '../steps/code-box.ts'
import type { CreatedName } from '../steps/created-names.ts'
import type { SpecStep } from '../steps/step.ts'
import { camelCase, nameOfLocator, wordsOf } from './identifiers.ts'
import { commentSource } from './literals.ts'
import { declarationOf, SUFFIX, withConstants, type UniqueName } from './unique-names.ts'

export interface SpecOptions {
  /** By default the recording's own. */
  title?: string
  /** URLs on this site are written from its root. */
  baseURL?: string
  /** The project has none, so the spec says it. */
  setsBaseURL?: boolean
  /** The folder beside the spec for uploads and the offline copy, such as `checkout.files`. */
  filesFolder?: string
  /** The name of the HAR in that folder that stands in for the site. */
  offline?: string
  /** The spec runs against its archive. */
  replay?: 'api' | 'all'
  /** What the project gives a step, in milliseconds. By default 5000. */
  timeout?: number
}

export interface SpecFile {
  /** Within `filesFolder`. */
  name: string
  content: Buffer
}

/** How far back a page is taken to show what was typed. */
const REMEMBERED_TEXTS = 30

/** A name that had a secret in it is found by the rest. */
export function withoutSecrets(query: Query): Query {
  const source = JSON.stringify(query)
  if (!source.includes(REDACTED)) return query
  return JSON.parse(source, (_key, value: { text?: unknown } | null) =>
    typeof value?.text === 'string' && value.text.includes(REDACTED)
      ? { regex: value.text.split(REDACTED).map(escapeRegex).join('.+'), flags: '' }
      : value,
  ) as Query
}

export class Script {
  readonly fixtures = new Set<string>()
  readonly preamble: string[] = []
  /** Those that have yet to be put before the statements that use them. */
  readonly declarations: string[] = []
  readonly files: SpecFile[] = []
  readonly warnings = new Set<string>()
  /** The environment variable for each secret field's label. */
  readonly secrets = new Map<string, string>()
  typed: string[] = []
  readsFiles = false
  /** The milliseconds that slow steps are allowed. */
  waits = 0
  readonly #tabs = new Map<number, string>()
  readonly #frames = new Map<string, string>()
  readonly #counts = new Map<string, number>()
  readonly #constants = new Map<string, string>()

  /** How often each locator has been written. */
  readonly uses = new Map<string, number>()
  readonly #locators = new Map<string, string>()
  readonly #names: (UniqueName & CreatedName)[] = []

  /** `draft` has written the same steps, and so knows which locators are used again. */
  constructor(
    readonly options: SpecOptions,
    private readonly draft?: Script,
  ) {}

  /** Declares a constant for each. An offline copy knows only the recorded name. */
  declareNames(names: CreatedName[]): void {
    const isUnique = !this.options.offline
    if (isUnique && names.length > 0) {
      this.use('replay')
      this.preamble.push(...SUFFIX)
    }
    for (const name of names) {
      const words = wordsOf(name.field)
      const named = { ...name, constant: this.fresh(camelCase(words.length > 0 ? words : ['name'])) }
      this.#names.push(named)
      this.preamble.push(declarationOf(named, isUnique))
    }
  }

  withNames(statement: string, { began }: SpecStep): string {
    return withConstants(
      statement,
      this.#names.filter(({ step }) => step.began <= began),
      !this.options.offline,
    )
  }

  use(fixture: string): string {
    this.fixtures.add(fixture)
    return fixture
  }

  /** `popup`, then `popup2`. */
  fresh(stem: string): string {
    const count = (this.#counts.get(stem) ?? 0) + 1
    this.#counts.set(stem, count)
    return count === 1 ? stem : `${stem}${count}`
  }

  knows(tab: number): boolean {
    return this.#tabs.has(tab)
  }

  nameTab(tab: number, stem: 'page' | 'popup'): string {
    const name = this.fresh(stem)
    this.#tabs.set(tab, name)
    return name
  }

  tab(tab: number): string {
    const name = this.#tabs.get(tab) ?? this.nameTab(tab, 'page')
    return name === 'page' ? this.use(name) : name
  }

  /** The constant for a frame, which is declared where it is first used. */
  #frame(tab: number, path: Query): string {
    const source = describeQuery(path, this.tab(tab)).replace(
      /\.locator(\('(?:[^'\\]|\\.)*'\))\.contentFrame\(\)/g,
      '.frameLocator$1',
    )
    if (!this.#frames.has(source)) {
      this.#frames.set(source, this.fresh('frame'))
      this.declarations.push(`const ${this.#frames.get(source)} = ${source}`)
    }
    return this.#frames.get(source)!
  }

  /** One that is used again gets a constant, which is declared where it is first used. */
  locator(place: Pick<SpecStep, 'root' | 'tab'>, given: Query): string {
    const query = withoutSecrets(given)
    const source = this.#source(place, query)
    this.uses.set(source, (this.uses.get(source) ?? 0) + 1)
    if (query.length === 0 || (this.draft?.uses.get(source) ?? 0) < 2) return source
    if (!this.#locators.has(source)) {
      this.#locators.set(source, this.fresh(nameOfLocator(query)))
      this.declarations.push(`const ${this.#locators.get(source)} = ${source}`)
    }
    return this.#locators.get(source)!
  }

  #source({ root = 'page', tab }: Pick<SpecStep, 'root' | 'tab'>, query: Query): string {
    if (root === 'app') return describeQuery(query, 'app')
    const inner = query.findLastIndex((step) => step.by === 'frame') + 1
    if (root === 'page' || inner > 0) {
      const holder = inner > 0 ? this.#frame(tab, query.slice(0, inner)) : this.tab(tab)
      return describeQuery(query.slice(inner), root === 'page' ? holder : `${this.use('scene')}.within(${holder})`)
    }
    const isFirst = this.#tabs.get(tab) === 'page'
    return describeQuery(query, isFirst ? this.use('scene') : `${this.use('scene')}.within(${this.tab(tab)})`)
  }

  noteTyped(text: string): void {
    if (text.trim()) this.typed = [...this.typed.slice(-REMEMBERED_TEXTS), text.trim()]
  }

  /** Returns the comment that says it in the spec. */
  warn(text: string): string {
    this.warnings.add(text)
    return commentSource(`TODO: ${text}`)
  }

  /** An expression for what was typed. */
  entered({ text = '', secret }: { text?: string; secret?: string }): string {
    return secret === undefined ? quote(text) : this.secret(secret)
  }

  /** The constant that holds what was typed into a secret field. */
  secret(label: string): string {
    const box = boxIn(label)
    if (box) return `${this.secret(box.code)}.charAt(${box.index})`
    const known = this.#constants.get(label)
    if (known) return known
    const words = wordsOf(label.toLowerCase())
    // The ending keeps the name clear of keywords and of the spec's other names.
    if (!/^(?:password|passphrase|passcode|pin|token|key|secret|code|number|cvc)$/.test(words.at(-1) ?? ''))
      words.push(words.includes('password') ? 'text' : 'secret')
    const stem = camelCase(words)
    const name = this.fresh(stem)
    const variable = `E2E_${words.join('_').toUpperCase()}${name.slice(stem.length)}`
    this.#constants.set(label, name)
    this.secrets.set(label, variable)

    if (this.options.offline ?? this.options.replay) {
      this.preamble.push('// The copy takes any value.', `const ${name} = process.env.${variable} ?? 'Stand-in-4242'`)
    } else {
      const problem = quote(`Set the environment variable ${variable} to what goes into "${label}".`)
      this.preamble.push(`const ${name} = process.env.${variable}`, `if (!${name}) throw new Error(${problem})`)
    }
    return name
  }

  /** An expression for the path of a file beside the spec. */
  path(name: string): string {
    this.readsFiles = true
    return `join(files, ${quote(name)})`
  }

  /** Keeps a file beside the spec under its own name, which the page will see. */
  addFile(fileName: string, content: Buffer): string {
    const safe = fileName.replace(/[\p{Cc}/\\:]/gu, '_').replace(/^\.*$/, 'file')
    const isTaken = (name: string): boolean =>
      name === this.options.offline || this.files.some((file) => file.name === name && !file.content.equals(content))
    const name = isTaken(safe) ? `${this.files.length + 1}/${safe}` : safe
    if (!this.files.some((file) => file.name === name)) this.files.push({ name, content })
    return this.path(name)
  }
}
