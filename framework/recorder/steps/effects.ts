/** Decides what each step caused. An assertion on anything else would fail at random. */
import type { ChangedNode } from '../../shared/tree/change.ts'
import { isAnalytics, polledEndpoints, toCall, type Call } from './background.ts'
import type { Merged } from './merge.ts'
import { eventsOf, type EventOf, type SpecStep } from './step.ts'

/** How long after its cause an effect may begin: a debounce, an animation, a slow machine. */
const PROMPT_MS = 1500
/** A request that begins this soon after another has ended follows from it. */
const CHAIN_MS = 300
/** A page may say that it is working for this long before the outcome is no longer waited for. */
const BUSY_MS = 30_000
/** A status or an alert is meant for the person, so it is an answer even if it is this much later. */
const ANNOUNCE_MS = 4000
const VIEW_TEXTS = 4
const MAX_CALLS = 3
const BUSY = /(?:…|\.\.\.)$|^(?:loading|saving|please wait)\b/i

export interface Effects {
  /** The calls that are worth an assertion, of all that it has caused. */
  calls: Call[]
  caused: Call[]
  /** Where the tab has ended up, if the step has moved it. */
  url?: string
  /** The last of each document. */
  changes: EventOf<'change'>[]
  /** Milliseconds until its outcome was there. */
  took: number
}

export interface Attribution {
  effects: Map<SpecStep, Effects>
  /** Every call, caused or not, by its step. */
  calls: Map<SpecStep, Call[]>
  /** The places in a tree that change by themselves. */
  restless: Set<string>
  /** Those that may: they have changed at a time when no click or key explains it. */
  doubtful: Set<string>
}

export function isBusyText(text: string): boolean {
  return BUSY.test(text)
}

function textsIn(node: ChangedNode): number {
  const own = node.role === 'heading' ? VIEW_TEXTS : Number(node.name !== '')
  return node.children.reduce((sum, child) => sum + ('role' in child ? textsIn(child) : 1), own)
}

/** Until a page that has been reached shows this much, it is still being drawn. */
function isView(tree: ChangedNode | undefined): boolean {
  return tree !== undefined && textsIn(tree) >= VIEW_TEXTS
}

function announces(node: ChangedNode | undefined): boolean {
  if (node?.role === 'status' || node?.role === 'alert') return node.children.length > 0
  return node?.children.some((child) => 'role' in child && announces(child)) ?? false
}

function looksBusy(node: ChangedNode): boolean {
  if (node.role === 'button' && node.how !== 'renamed') return false
  if (node.role === 'progressbar' || (node.how === 'renamed' && isBusyText(node.name))) return true
  return node.children.some((child) => ('role' in child ? looksBusy(child) : isBusyText(child.text)))
}

/** A step is over only when a person has answered its dialogs. */
function answeredAt(step: SpecStep): number {
  return eventsOf(step, 'dialog').at(-1)?.t ?? step.t
}

/** The calls that began at once, or on the heels of one that did. */
function promptCalls(step: SpecStep, calls: Call[]): Set<Call> {
  const prompt = new Set<Call>()
  let until = answeredAt(step) + PROMPT_MS
  for (const call of calls) {
    if (call.t > until || call.t < step.t) continue
    prompt.add(call)
    // Only a call that is still open when the time is up can extend it, or a fast poll would go on for ever.
    if ((call.took ?? 0) > CHAIN_MS) until = Math.max(until, call.t + call.took! + CHAIN_MS)
  }
  return prompt
}

export function isWrite(call: { method: string }): boolean {
  return !/^(?:GET|HEAD|OPTIONS)$/.test(call.method)
}

function worthAsserting(calls: Call[], moved: boolean): Call[] {
  const answered = calls.filter((call) => call.status !== undefined && call.method !== 'OPTIONS')
  const writes = answered.filter(isWrite)
  // What a new page loads is that page's business, and may come from a cache next time.
  const reads = moved ? [] : answered.filter((call) => call.kind !== 'document')
  const chosen = writes.length > 0 ? writes : reads
  return [...new Map(chosen.map((call) => [call.endpoint, call])).values()].slice(0, MAX_CALLS)
}

function hostsVisited(steps: SpecStep[]): string[] {
  const urls = steps.flatMap((step) => [
    ...(step.action.do === 'goto' ? [step.action.url] : []),
    ...eventsOf(step, 'navigation').map(({ url }) => url),
  ])
  return [...new Set(urls.flatMap((url) => (URL.canParse(url) ? new URL(url).hostname : [])))]
}

export function attribute({ steps }: Merged): Attribution {
  const hosts = hostsVisited(steps)
  const calls = new Map<SpecStep, Call[]>()
  const entries = steps.flatMap((step, index) => {
    const own = eventsOf(step, 'request').flatMap((request) => toCall(request) ?? [])
    calls.set(step, own)
    const candidates = own.filter((call) => !call.polled && !isAnalytics(call.parsed, hosts))
    const prompt = promptCalls(step, step.action.do === 'assert' ? [] : candidates)
    return candidates.map((call) => ({ call, step: index, delay: call.t - step.t, prompt: prompt.has(call) }))
  })
  const polled = polledEndpoints(entries.filter(({ call }) => call.kind !== 'document'))
  const caused = steps.map((): Call[] => [])
  for (const { call, step, prompt } of entries) if (prompt && !polled.has(call.endpoint)) caused[step]!.push(call)

  const effects = new Map<SpecStep, Effects>()
  const stirrings = new Map<string, number>()
  const [restless, doubtful] = [new Set<string>(), new Set<string>()]
  for (const [index, step] of steps.entries()) {
    const own = caused[index]!
    let until = Math.max(answeredAt(step), ...own.map((call) => call.t + (call.took ?? 0))) + PROMPT_MS
    let url: string | undefined
    const changes = new Map<string, EventOf<'change'>>()
    const touches = new Map<string, number>()
    // One that began just before the step is answered during it.
    const nearby = steps.slice(Math.max(0, index - 1), index + 1).flatMap((it) => calls.get(it)!)
    const polls = nearby.filter((call) => call.polled === true || polled.has(call.endpoint))
    const explains = /^(?:click|dblclick|press|check|goto|reload|back|forward)$/.test(step.action.do)
    let [busy, announced, ended] = [false, false, until - PROMPT_MS]

    for (const event of step.after) {
      if (event.type === 'pause') break
      const began = (event.type === 'change' && event.since) || event.t
      const answers =
        event.type === 'change' && !announced && announces(event.change.tree) && began <= until + ANNOUNCE_MS
      const counts: boolean =
        event.cause !== undefined || began <= until || answers || (busy && began <= until + BUSY_MS)
      // Whenever it comes, the steps that follow are taken there.
      if (event.type === 'navigation' && (event.tab ?? 0) === step.tab) url = event.url
      if (event.type === 'navigation' || event.type === 'popup') until = Math.max(until, event.t + PROMPT_MS)
      if (event.type === 'navigation' || event.type === 'popup')
        busy ||= ![...changes.values()].some(({ change }) => isView(change.tree))
      if (event.type !== 'change') continue
      for (const place of event.touched?.map((it) => (event.document ?? '') + it) ?? []) {
        const tally = counts ? touches : stirrings
        tally.set(place, (tally.get(place) ?? 0) + 1)
        if (tally.get(place)! >= (counts ? 3 : 2)) restless.add(place)
        const followsPoll = polls.some(({ t, took = 0 }) => t <= event.t && event.t <= t + took + CHAIN_MS)
        if (!counts || followsPoll || tally.get(place)! > 1 || !explains) doubtful.add(place)
      }
      if (!counts) continue
      const replaces = (old: EventOf<'change'>): boolean => !event.frame && old.tab === event.tab
      const top = changes.get(JSON.stringify([event.tab, undefined]))
      if (top && top.document !== event.document)
        for (const [key, old] of changes) if (replaces(old)) changes.delete(key)
      changes.set(JSON.stringify([event.tab, event.frame]), event)
      if (began > until) ended = Math.max(ended, event.t)
      announced = announces(event.change.tree)
      busy =
        (event.change.tree !== undefined && looksBusy(event.change.tree)) ||
        (url !== undefined && !isView(event.change.tree))
    }
    const moved = url !== undefined || ['goto', 'reload', 'back', 'forward'].includes(step.action.do)
    const leaves = moved || eventsOf(step, 'popup').length > 0
    effects.set(step, {
      calls: worthAsserting(own, leaves),
      caused: own,
      url,
      changes: [...changes.values()],
      took: ended - answeredAt(step),
    })
  }
  return { effects, calls, restless, doubtful }
}
