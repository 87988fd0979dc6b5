/** The first replay, with the clock moved. It finds the locators that work, and what each step could assert. */
import type { FieldState, ShownText } from '../../shared/protocol/inspections.ts'
import type { Query } from '../../shared/query.ts'
import { toLocatorPattern } from '../../shared/text-pattern.ts'
import { textOfId, type Sighting } from '../steps/recorded-texts.ts'
import { frameOf, isArrival, isTyping, type Assertion, type Place } from '../steps/step.ts'
import { alone, asOneText, isPlainText, isValueIn, rank, RANK, type Ranked } from './candidates.ts'
import { performOrType } from './keystrokes.ts'
import { locatorsOf, workingLocators } from './locators.ts'
import { exchangeFor, type Playback } from './playback.ts'
import { enteredSource } from './request-fields.ts'
import type { Candidate, StepTrial } from './trial.ts'

const MAX_CANDIDATES = 5
const MAX_LOCATED = 10
/** A notice that showed for less than this could be gone before a spec looks. */
const NOTICE_MS = 1500
/** Beyond the time that the real site took. */
const GRACE_MS = 700
const PROMPT_MS = 1500
const LATE_MS = 10_000
/** Texts that come this far apart are the stages of one piece of work. */
const TRICKLE_MS = 300
const SHARE_AWAITED = 0.7
/** Typing that takes away this many texts has filtered a list. */
const FILTERED = 3

type Look = { place: Place; texts: ShownText[] }

function samePlace(a: Place, b: Place): boolean {
  return a.tab === b.tab && JSON.stringify(a.frame) === JSON.stringify(b.frame)
}

function saying(query: Query, text: string, expected: RegExp): Query {
  return JSON.parse(JSON.stringify(query), (_key, value: { text?: unknown } | null) =>
    value?.text === text ? { regex: expected.source, flags: '' } : value,
  ) as Query
}

export class Observer {
  readonly #firstValues = new Map<string, string>()
  readonly #elsewhere = new Set<string>()
  #fields: FieldState[] = []
  /** What the steps have entered so far. */
  #typed: string[] = []

  constructor(
    private readonly run: Playback,
    private readonly testIdAttribute: string,
  ) {}

  async #look(places: Place[]): Promise<Look[]> {
    const fields: FieldState[] = []
    const looks: Look[] = []
    for (const place of places) {
      const shown = await this.run.read(place, 'shown', { typed: this.#typed })
      looks.push({ place, texts: shown?.texts ?? [] })
      for (const [key, field] of Object.entries(shown?.fields ?? {})) {
        const values = JSON.stringify(field.values)
        if (!this.#firstValues.has(key)) this.#firstValues.set(key, values)
        if (this.#firstValues.get(key) !== values) fields.push(field)
      }
    }
    this.#fields = fields
    return looks
  }

  /** Waits for most of what came at once on the real site, for as long as that took. */
  async #await(trial: StepTrial, places: Place[]): Promise<Look[]> {
    const { run } = this
    const { step, texts, effects, writes } = trial
    const window = Math.max(effects.took, 0) + PROMPT_MS
    const lasting = texts.flatMap(({ added }) => [...added].filter(([, it]) => it.lasted === undefined))
    // Where a write has shown nothing at once, what came later is all that the person has waited for.
    const prompt = lasting.filter(([, it]) => it.delay <= window)
    const wanted = prompt.length > 0 || writes.length === 0 ? prompt : lasting.filter(([, it]) => it.delay <= LATE_MS)
    const delays = [...wanted.map(([, { delay }]) => delay), ...writes.map(({ t }) => t - step.t)]
    const isEcho = (id: string): boolean =>
      this.#typed.some((typed) => typed.length > 2 && textOfId(id).includes(typed))
    // After a reload the same texts are not new, so they are waited for as those that were there at the step's end.
    if (isArrival(step)) wanted.push(...texts.flatMap(({ shown }) => [...shown]))
    let looks: Look[] = []
    await run.until(step.tab, Math.max(0, ...delays) + GRACE_MS, async () => {
      await run.settle(step.tab)
      looks = await this.#look(places)
      const ids = new Set(looks.flatMap((look) => look.texts.map(({ id }) => id)))
      const missing = wanted.filter(([id]) => !ids.has(id))
      const answers = missing.length > 0 ? asOneText(run.answers) : ''
      const isResult = (id: string): boolean => isEcho(id) || isValueIn(answers, textOfId(id))
      const isThere = missing.length <= (1 - SHARE_AWAITED) * wanted.length && !missing.some(([id]) => isResult(id))
      return isThere && writes.every((call) => exchangeFor(call, run.exchanges))
    })
    return looks
  }

  async #locate({ tab, frame }: Place, { key, text, whole, expected, kind }: Ranked): Promise<Assertion | undefined> {
    const found = await this.run.read({ tab, frame }, 'result', {
      key,
      text,
      whole,
      testIdAttribute: this.testIdAttribute,
    })
    if (!found) return undefined
    if (kind === 'field') return { tab, query: [...frame, ...found.query], that: 'value', text }
    if (!found.byText) return { tab, query: [...frame, ...found.query], that: 'text', text: expected, whole }
    const query = typeof expected === 'string' ? found.query : saying(found.query, text, expected)
    return { tab, query: [...frame, ...query], that: 'visible' }
  }

  async #appeared(trial: StepTrial, next: StepTrial | undefined, before: Look, after: Look): Promise<Candidate[]> {
    const { place } = after
    // A person may go on before a result has come. It is this step's if it comes here without the next.
    const [own, later] = [trial, next].map((it) => it?.texts.find((changes) => samePlace(changes, place))?.added)
    const sighting = (id: string): Sighting | undefined => {
      const late = later?.get(id)
      return own?.get(id) ?? (late && { ...late, delay: late.delay + next!.step.t - trial.step.t })
    }
    const drawn = trial.texts.find((changes) => samePlace(changes, place))?.shown
    const old = new Set(before.texts.map(({ id }) => id))
    // What was entered and is still there in a page that is loaded anew has come from the server.
    const leadsOn = trial.moves && trial.writes.length > 0 && this.run.loadOf(place.tab).length > 0
    const kept = isArrival(trial.step) ? this.#typed : leadsOn ? trial.fresh : []
    const survives = (id: string): boolean => kept.some((it) => it.length > 2 && alone(it).test(textOfId(id)))
    const chosen = trial.writes.length > 0 ? trial.clicked.filter((name) => !trial.sets.includes(name)) : []
    const keys = new Set(before.texts.map(({ key }) => key))
    const fresh = after.texts.filter(({ id, kind, key }) => {
      if (survives(id)) return true
      // What was chosen has shown in its menu already. Its new place is the result.
      if (chosen.includes(textOfId(id)) && old.has(id) && !keys.has(key) && !kind) return true
      // The recording has no texts of fields, which may be secrets.
      if (kind === 'field' || kind === 'editor') return !old.has(id) && !isTyping(trial.step)
      const seen = old.has(id) ? undefined : sighting(id)
      return seen && (seen.lasted === undefined || (kind === 'notice' && seen.lasted >= NOTICE_MS))
    })
    const ranked = rank(fresh, {
      ...trial,
      chosen,
      answers: this.run.answers,
      urls: [trial.effects.url ?? '', ...this.run.exchanges.filter((it) => it.isCall).map(({ url }) => url)],
      before: before.texts.map(({ id }) => textOfId(id)),
      elsewhere: this.#elsewhere,
    })
    const candidates: Candidate[] = []
    for (const text of ranked.slice(0, MAX_LOCATED)) {
      const assertion = candidates.length < MAX_CANDIDATES && (await this.#locate(place, text))
      if (assertion)
        candidates.push({
          ...text,
          assertion,
          delay: (sighting(text.id) ?? drawn?.get(text.id))?.delay ?? trial.effects.took,
          survives: survives(text.id),
        })
    }
    return candidates
  }

  /** After a write, a page may take steps before it is ready for them. The last text that came says when it is. */
  async #readiness(trial: StepTrial, before: Look, after: Look): Promise<Candidate[]> {
    const drawn = trial.texts.find((changes) => samePlace(changes, after.place))?.shown ?? new Map<string, Sighting>()
    const old = new Set(before.texts.map(({ id }) => id))
    const fresh = [...drawn].filter(([id]) => !old.has(id)).sort(([, a], [, b]) => a.delay - b.delay)
    const [first, last] = [fresh[0], fresh.findLast(([id]) => isPlainText(textOfId(id)))]
    if (!first || !last || last[1].delay - first[1].delay < TRICKLE_MS) return []
    const [id, { delay }] = last
    const text = textOfId(id)
    let shown: ShownText | undefined
    await this.run.until(after.place.tab, PROMPT_MS, async () => {
      shown = (await this.#look([after.place]))[0]!.texts.find((it) => it.id === id)
      return shown !== undefined
    })
    const assertion = shown && (await this.#locate(after.place, { ...shown, text, expected: text, rank: 0 }))
    return assertion ? [{ assertion, rank: 0, delay, text, ready: true }] : []
  }

  /** What the steps were about, and has gone: the row that a write has deleted, the menu that a click outside has closed. */
  #vanished(trial: StepTrial, before: Look, after: Look): Candidate[] {
    const { tab, frame } = after.place
    const removed = trial.texts.find((changes) => samePlace(changes, after.place))?.removed
    const left = after.texts.map(({ id }) => textOfId(id))
    const asked = trial.writes.map(({ url }) => decodeURIComponent(url.replace(/%(?![\dA-F]{2})/gi, '%25')))
    const isSubject = (text: string): boolean =>
      [...trial.fresh, ...trial.earlier, ...trial.scopes].includes(text) || asked.some((url) => alone(text).test(url))
    const { closes, action } = trial.step
    const deletes = action.do === 'press' && /^(?:Delete|Backspace)$/.test(action.key)
    const gone = before.texts.filter(({ id, whole }) => whole && removed?.has(id)).map(({ id }) => textOfId(id))
    const texts = [...new Set(gone)].filter((text) => /\p{L}{3}/u.test(text) && !left.includes(text))
    const candidate = (text: string, rank: number): Candidate => {
      const query: Query = [
        ...frame,
        { by: 'text', pattern: toLocatorPattern(text, true) },
        { by: 'filter', visible: true },
      ]
      return { assertion: { tab, that: 'gone', query }, rank, delay: 0 }
    }
    if (closes) return texts.slice(0, 1).map((text) => candidate(text, RANK.other))
    // A filter often acts a moment after the last key, and then moves what the next step aims at.
    const filtered = isTyping(trial.step) && texts.length >= FILTERED && texts.find(isPlainText)
    if (filtered) return [{ ...candidate(filtered, 0), ready: true }]
    const subjects = trial.writes.length > 0 || deletes ? texts.filter(isSubject) : []
    return subjects.slice(0, 2).map((text) => candidate(text, RANK.notice - 5))
  }

  async observe(trial: StepTrial, next: StepTrial | undefined, timeout: number): Promise<void> {
    const { run } = this
    const { step } = trial
    trial.locators = await workingLocators(run, step, locatorsOf(step, [...trial.earlier, ...trial.fresh]), timeout)
    step.query = trial.locators[0] ?? step.query
    const places = [{ tab: step.tab, frame: frameOf(step.query ?? []) }, ...trial.texts]
      .map(({ tab, frame }) => ({ tab, frame }))
      .filter((place, i, all) => all.findIndex((it) => samePlace(it, place)) === i)
    this.#typed = [...trial.earlier, ...trial.fresh]
    const before = await this.#look(places)
    const entered = { typed: trial.fresh, clicked: trial.clicked, fields: this.#fields }
    const from = run.urlOf(step.tab)
    const idsIn = (looks: Look[]): Set<string> => new Set(looks.flatMap(({ texts }) => texts.map(({ id }) => id)))

    await performOrType(run, trial, idsIn(before), async () => idsIn(await this.#look(places)))
    // The person saw it before going on.
    if (next) await workingLocators(run, next.step, locatorsOf(next.step, []), timeout)
    const after = await this.#await(trial, places)

    const wasSet = new Set(entered.fields.map(({ name }) => name))
    if (step.action.do === 'check') trial.fieldsSet = this.#fields.flatMap(({ name }) => (wasSet.has(name) ? [] : name))
    trial.moves = run.urlOf(step.tab) !== from
    trial.loads = next?.step.tab === step.tab && run.hasLoadedScripts(step.tab)
    if (trial.moves) for (const { id } of before.flatMap(({ texts }) => texts)) this.#elsewhere.add(textOfId(id))
    for (const [i, look] of after.entries()) {
      trial.candidates.push(...(await this.#appeared(trial, next, before[i]!, look)))
      if (next && trial.writes.length > 0 && !isTyping(step))
        trial.candidates.push(...(await this.#readiness(trial, before[i]!, look)))
      if (!trial.moves && !isArrival(step)) trial.candidates.push(...this.#vanished(trial, before[i]!, look))
    }
    trial.requests = trial.effects.caused.flatMap((call) => {
      const exchange = exchangeFor(call, run.exchanges)
      if (!exchange || call.status === undefined) return []
      const echo = enteredSource(exchange.response, { ...entered, clicked: [], fields: [] })
      return [
        {
          call,
          body: enteredSource(exchange.body, entered),
          echo,
          delays: [call.t - step.t, exchange.start - run.began],
        },
      ]
    })
  }
}
