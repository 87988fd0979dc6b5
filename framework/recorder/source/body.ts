/** The body of the test: each step, with what has to be set up before it and what is asserted after it. */
import type { RecordedEvent } from '../../shared/protocol/recording.ts'
import { quote } from '../../shared/text-pattern.ts'
import { attribute, type Attribution, type Effects } from '../steps/effects.ts'
import type { Merged } from '../steps/merge.ts'
import { eventsOf, isArrival, type Assertion, type EventOf, type SpecStep } from '../steps/step.ts'
import { actionSource } from './actions.ts'
import { changeAssertions } from './change-assertions.ts'
import { callSource, lasting, objectSource, templateSource, textSource } from './literals.ts'
import type { Script } from './script.ts'
import { expectedUrl, requestSource } from './url-assertions.ts'

/** Half of what a step may take by default. */
const SLOW_MS = 2500
/** The wait covers the step itself, a new window and its first page. */
const POPUP_MS = 15_000
const PAUSED = 'The recording was paused here. What was done meanwhile is not in the spec.'

/** The statements around one action. */
interface Around {
  before: string[]
  after: string[]
}

function pathOf(url: string | undefined): string | undefined {
  return url?.replace(/#.*/, '')
}

function matcherSource(assertion: Assertion): string {
  switch (assertion.that) {
    case 'text': {
      const { text, whole } = assertion
      return callSource(whole ? 'toHaveText' : 'toContainText', typeof text === 'string' ? quote(text) : String(text))
    }
    case 'value':
      return callSource('toHaveValue', quote(assertion.text))
    case 'tree':
      return callSource('toMatchTree', templateSource(assertion.yaml))
    case 'single':
      return 'toHaveCount(1)'
    default:
      return { visible: 'toBeVisible()', hidden: 'toBeHidden()', gone: 'toHaveCount(0)' }[assertion.that]
  }
}

class Body {
  readonly #attribution: Attribution
  /** The endpoints that the traffic log has by now. An assertion on one of them would pass on the old call. */
  readonly #logged = new Set<string>()
  readonly #said = new Set<string>()
  readonly #urls = new Map<number, string>()
  /** For the assertions of a step that was slow. */
  #timeout: number | undefined

  constructor(
    merged: Merged,
    readonly script: Script,
  ) {
    this.#attribution = attribute(merged)
  }

  #expect(subject: string, matcher: string): string {
    const options =
      this.#timeout === undefined ? '' : `${matcher.endsWith('()') ? '' : ', '}{ timeout: ${this.#timeout} }`
    return `await ${this.script.use('expect')}(${subject}).${matcher.slice(0, -1)}${options})`
  }

  #dialogs(step: SpecStep, { before, after }: Around): void {
    const dialogs = eventsOf(step, 'dialog').filter((dialog) => dialog.kind !== 'beforeunload')
    if (dialogs.length === 0) return
    const { script } = this
    const answerOf = ({ accepted, text, secret }: EventOf<'dialog'>): string =>
      accepted
        ? callSource('dialog.accept', text === undefined ? undefined : script.entered({ text, secret }))
        : 'dialog.dismiss()'
    for (const { text } of dialogs) script.noteTyped(text ?? '')
    // Each answer listens for the dialog after it.
    const listener = (rest: EventOf<'dialog'>[]): string => {
      const [first, ...others] = rest as [EventOf<'dialog'>, ...EventOf<'dialog'>[]]
      const answer = others.length > 0 ? `{ ${listener(others)}; return ${answerOf(first)} }` : answerOf(first)
      return `${script.tab(step.tab)}.once('dialog', (dialog) => ${answer})`
    }
    const name = script.fresh('asked')
    const message = textSource(dialogs[0]!.message, { keep: script.typed })
    before.push(listener(dialogs), `const ${name} = ${script.tab(step.tab)}.waitForEvent('dialog')`)
    const matcher = message.startsWith('/') ? 'toMatch' : 'toBe'
    after.push(`${script.use('expect')}((await ${name}).message()).${matcher}(${message})`)
  }

  #requests(step: SpecStep, { calls }: Effects, { before, after }: Around): void {
    const { script } = this
    const asserted = step.findings?.requests ?? (step.action.do === 'goto' ? [] : calls.map((call) => ({ call })))
    if (asserted.some(({ call }) => this.#logged.has(call.endpoint))) {
      before.unshift('net.clear()')
      this.#logged.clear()
    }
    for (const request of asserted) {
      after.push(this.#expect(script.use('net'), callSource('toHaveRequest', requestSource(request, script.typed))))
    }
    for (const call of this.#attribution.calls.get(step) ?? []) this.#logged.add(call.endpoint)
  }

  #popups(step: SpecStep, { before, after }: Around): void {
    for (const { tab = 0, opener } of eventsOf(step, 'popup')) {
      const from = this.script.tab(this.script.knows(opener) ? opener : step.tab)
      const name = this.script.nameTab(tab, 'popup')
      before.push(`const ${name}Opened = ${from}.waitForEvent('popup', { timeout: ${POPUP_MS} })`)
      after.push(`const ${name} = await ${name}Opened`)
      const url = eventsOf(step, 'navigation').findLast((event) => event.tab === tab)?.url
      if (url !== undefined) after.push(...this.#url(tab, url))
    }
  }

  /** With `untilLoaded`, it also waits for the page's scripts, which a step would otherwise come before. */
  #url(tab: number, url: string, untilLoaded = false): string[] {
    if (this.#urls.get(tab) === url || !/^https?:/.test(url)) return []
    this.#urls.set(tab, url)
    const { script } = this
    const expected = expectedUrl(url, script.options.baseURL, script.typed)
    if (untilLoaded) return [`await ${script.tab(tab)}.${callSource('waitForURL', expected)}`]
    return [this.#expect(script.tab(tab), callSource('toHaveURL', expected))]
  }

  #downloads(step: SpecStep, { after }: Around): void {
    for (const { name } of eventsOf(step, 'download')) {
      const general = lasting(name, { keep: this.script.typed })
      const expected = typeof general === 'string' ? quote(name) : `expect.stringMatching(/${general.regex}/)`
      const download = `await ${this.script.use('net')}.download()`
      after.push(`${this.script.use('expect')}(${download}).toMatchObject(${objectSource({ name: expected })})`)
    }
  }

  #assert({ after }: Around, assertion: Assertion): void {
    const { script } = this
    if (assertion.root !== 'app' && !script.knows(assertion.tab)) return
    const subject = script.locator(assertion, assertion.query)
    after.push(...script.declarations.splice(0), this.#expect(subject, matcherSource(assertion)))
  }

  notes(events: RecordedEvent[]): string[] {
    return events.flatMap((event) => {
      if (event.type === 'note') return [this.script.warn(event.text)]
      return event.type === 'resume' ? [this.script.warn(PAUSED)] : []
    })
  }

  step(step: SpecStep, isFirst: boolean): Around & { action: string } {
    const { script } = this
    const around: Around = { before: [], after: [] }
    if (step.root !== 'app' && !script.knows(step.tab)) {
      const name = script.nameTab(step.tab, 'page')
      if (name !== 'page') around.before.push(`const ${name} = await ${script.use('context')}.newPage()`)
    }
    const clearing = step.byKeys === 'cleared' ? [`await ${script.locator(step, step.query!)}.clear()`] : []
    const action = actionSource(step, script)
    around.before.push(...script.declarations.splice(0), ...clearing)
    if (step.waits) around.before.unshift(`await ${script.tab(step.tab)}.waitForStable()`)
    if (step.closes) around.before.push('// A click outside closes what is open.')
    if (step.action.do === 'goto') this.#urls.set(step.tab, step.action.url)
    const effects = this.#attribution.effects.get(step)!
    const { findings } = step
    const { took } = findings ?? effects
    const isSlow = took > Math.max(SLOW_MS, (script.options.timeout ?? 0) / 2)
    this.#timeout = isSlow ? Math.ceil(took / SLOW_MS) * 2 * SLOW_MS : undefined
    script.waits += this.#timeout ?? 0
    const closes = eventsOf(step, 'closed').some((event) => event.tab === step.tab)

    const moves = effects.url !== undefined && effects.url !== this.#urls.get(step.tab)
    const loads = findings?.loads === true && !isArrival(step)
    const leaves = moves && pathOf(effects.url) !== pathOf(this.#urls.get(step.tab))

    this.#dialogs(step, around)
    this.#requests(step, effects, around)
    this.#popups(step, around)
    this.#downloads(step, around)
    // After a write, a fragment only says where the page has scrolled to.
    const isAside = !leaves && findings !== undefined && findings.requests.length > 0 && findings.assertions.length > 0
    if (effects.url !== undefined && !closes && !isAside && (findings?.moves ?? true))
      around.after.push(...this.#url(step.tab, effects.url, loads ? leaves : findings !== undefined && isArrival(step)))
    // What the first page shows is where the test starts from, and no step's doing.
    const opens = isFirst && isArrival(step)
    const context = { typed: script.typed, proven: around.after.length > 0, said: this.#said, moves }
    const isPassive = ['assert', 'resize', 'hover'].includes(step.action.do)
    const assertions = findings?.assertions ?? (isPassive ? [] : changeAssertions(step, this.#attribution, context))
    for (const assertion of opens ? [] : assertions) this.#assert(around, assertion)
    if (loads && !leaves) around.after.push(`await ${script.tab(step.tab)}.waitForLoadState()`)
    around.after.push(...this.notes(step.after))
    return { ...around, action }
  }
}

/** The statements, with an empty one wherever a paragraph ends, and which of them is each step's action. */
export function bodyOf(merged: Merged, script: Script): { statements: string[]; actions: Map<SpecStep, number> } {
  const body = new Body(merged, script)
  const statements = body.notes(merged.before)
  const actions = new Map<SpecStep, number>()
  let opened = false
  for (const [index, step] of merged.steps.entries()) {
    const { before, action, after } = body.step(step, !opened)
    opened ||= step.action.do !== 'resize'
    actions.set(step, statements.length + before.length)
    statements.push(...[...before, action, ...after].map((it) => script.withNames(it, step)))
    const concludes = after.length > 0 || step.action.do === 'assert' || step.action.do === 'goto'
    if (concludes && merged.steps[index + 1]?.action.do !== 'assert') statements.push('')
  }
  return { statements: statements.at(-1) === '' ? statements.slice(0, -1) : statements, actions }
}
