import { wayOf } from '../../../driver/tab/refs.ts'
import { identify, inspect } from '../../../features/reading/inspect.ts'
import { hasBeenRead, rereadTree, tree } from '../../../features/reading/tree.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { DIRECTIONS } from '../../../shared/protocol/inspections.ts'
import type { LiveRun, Output } from '../command-line/command.ts'
import { findElement, type Element } from '../live/acting.ts'
import { CliActions } from './cli-actions.ts'
import { warnOfCaptcha } from './navigation.ts'
import {
  actionResult,
  placeFor,
  renderChange,
  summaryOf,
  withNews,
  type Acting,
  type InTab,
  type Limited,
} from './outcome.ts'
import { partOf } from './reading.ts'

type On = Acting & { target: string }

/** Runs `body` in the chosen tab, and reports the steps that it took. */
export async function acting(
  input: Acting,
  run: LiveRun,
  body: (cliActions: CliActions) => Promise<unknown>,
): Promise<Output> {
  const cliActions = new CliActions(run, await placeFor(input, run))
  await body(cliActions)
  return actionResult(run, cliActions.place, cliActions.done)
}

function onElement(
  input: On,
  run: LiveRun,
  verb: string,
  body: (cliActions: CliActions, element: Element) => Promise<unknown>,
): Promise<Output> {
  return acting(input, run, async (cliActions) =>
    body(cliActions, await findElement(cliActions.place, input.target, verb)),
  )
}

export async function act(
  input: On & Limited & { text?: string; env?: string; keys?: string },
  run: LiveRun,
): Promise<Output> {
  const { text, env, keys } = input
  const cliActions = new CliActions(run, await placeFor(input, run))
  const { page, root } = cliActions.place
  const element = await findElement(cliActions.place, input.target, 'act on')
  if (!hasBeenRead(root)) await rereadTree(root)
  const from = page.url()
  if (text !== undefined) await cliActions.set(element, { text, env })
  if (keys !== undefined) await cliActions.press([keys], element)
  if (text === undefined && keys === undefined) await cliActions.click(element)

  await run.session.journal.settling
  const [read] = await Promise.allSettled([tree(root, { diff: true })])
  // The step is done, even if it has closed the page or led to one that cannot be read.
  if (read.status === 'rejected' && !page.isClosed()) run.session.journal.notify(String(read.reason).split('\n')[0]!)
  await warnOfCaptcha(cliActions.place, run)
  const data = {
    ...cliActions.done[0]!,
    steps: cliActions.done,
    url: page.url(),
    diff: read.status === 'fulfilled' ? read.value : undefined,
  }
  return withNews(run, data, ({ steps, url, diff }) => {
    const change = diff === undefined ? [] : [renderChange(diff, input)]
    return [...steps.map(summaryOf), ...(data.url === from ? [] : [`Now at ${url}`]), ...change].join('\n')
  })
}

export function click(
  input: Acting & { target?: string; text?: string; double?: boolean; button?: 'left' | 'right' | 'middle' },
  run: LiveRun,
): Promise<Output> {
  const target = input.target ?? (input.text === undefined ? undefined : `text:${input.text}`)
  if (target === undefined)
    throw new RidealongError('Usage', 'click needs `target`', 'Give a ref, role:name or a CSS selector.')
  return onElement({ ...input, target }, run, 'click', (cliActions, element) => cliActions.click(element, input))
}

export function type(
  input: Acting & { target?: string; text?: string; env?: string; append?: boolean; submit?: string },
  run: LiveRun,
): Promise<Output> {
  const { target, text, env, append = false, submit } = input
  if (text === undefined) throw new RidealongError('Usage', 'type needs `text`', 'See `ridealong type --help`.')
  return acting(input, run, async (cliActions) => {
    await cliActions.type(
      target === undefined ? undefined : await findElement(cliActions.place, target, 'type into'),
      { text, env },
      append,
    )
    if (submit) await cliActions.press([submit === 'tab' ? 'Tab' : 'Enter'])
  })
}

export function select(input: On & { options: string[] }, run: LiveRun): Promise<Output> {
  return onElement(input, run, 'select an option of', (cliActions, element) =>
    cliActions.select(element, input.options),
  )
}

export function hover(input: On, run: LiveRun): Promise<Output> {
  return onElement(input, run, 'hover', (cliActions, it) =>
    cliActions.do('hover', it, [{ do: 'hover' }], () => it.locator.hover()),
  )
}

export function keys(input: Acting & { keys: string[]; on?: string }, run: LiveRun): Promise<Output> {
  return acting(input, run, async (cliActions) =>
    cliActions.press(
      input.keys,
      input.on === undefined ? undefined : await findElement(cliActions.place, input.on, 'press keys in'),
    ),
  )
}

export function drag(input: On & { to: string }, run: LiveRun): Promise<Output> {
  return onElement(input, run, 'drag', async (cliActions, element) => {
    const goal = await findElement(cliActions.place, input.to, 'drag to')
    const action = { do: 'drag', target: goal.query } as const
    await cliActions.do('drag', element, [action], () => element.locator.dragTo(goal.locator), `to ${goal.source}`)
  })
}

export function dispatch(input: On & { event: string; init?: unknown }, run: LiveRun): Promise<Output> {
  const { event, init = {} } = input
  if (typeof init !== 'object' || init === null || Array.isArray(init))
    throw new RidealongError('Usage', '`init` takes a JSON object')
  return onElement(input, run, 'dispatch an event on', (cliActions, it) =>
    cliActions.do(
      'dispatch',
      it,
      [{ do: 'dispatch', event, init }],
      () => it.locator.dispatchEvent(event, init),
      event,
    ),
  )
}

export function focus(input: InTab & { target?: string }, run: LiveRun): Promise<Output> {
  return acting(input, run, async (cliActions) => {
    const { session } = run
    session.switchTo(cliActions.place.page)
    if (input.target === undefined)
      return cliActions.done.push({
        action: 'switch',
        detail: `to tab ${session.pages.indexOf(cliActions.place.page)}`,
      })
    const element = await findElement(cliActions.place, input.target, 'focus')
    return cliActions.do('focus', element, [{ do: 'focus' }], () => element.locator.focus())
  })
}

export async function scroll(
  input: InTab & { direction?: string; amount?: number; target?: string },
  run: LiveRun,
): Promise<Output> {
  const { direction: where = 'down', amount } = input
  const direction = DIRECTIONS.find((known) => known === where)
  if (!direction) {
    return onElement({ ...input, target: where }, run, 'scroll to', (cliActions, it) =>
      cliActions.do('scroll to', it, [{ do: 'scroll' }], () => it.locator.scrollIntoViewIfNeeded()),
    )
  }
  const place = await placeFor(input, run)
  const part = await partOf(place, input)
  const { journal } = run.session
  const way = wayOf(part.query).length > 0 ? wayOf((await identify(part, 'scroll')).query) : []
  const { scroller, ...now } = await inspect(part, 'scroll', 'scroll', {
    direction,
    amount,
    testIdAttribute: part.tab.options.testIdAttribute,
  })
  const query =
    scroller || way.length > 0 ? [...way, ...(scroller ?? [{ by: 'selector' as const, selector: 'html' }])] : undefined
  journal.begin(`scroll ${direction}`)
  journal.keep([{ action: { do: 'scroll', to: { x: now.x, y: now.y } }, query }], place.page)
  return withNews(run, now, ({ x, y, atEnd }) => `Scrolled to ${x}, ${y}${atEnd ? ', which is the end' : ''}.`)
}

export async function dismiss(input: InTab & { neverAccept?: boolean }, run: LiveRun): Promise<Output> {
  const cliActions = new CliActions(run, await placeFor(input, run))
  const accept = !input.neverAccept
  let outcome = { dismissed: [], remaining: [] } as Awaited<ReturnType<typeof cliActions.place.page.dismissOverlays>>
  await cliActions.do(
    'dismiss',
    undefined,
    [{ do: 'dismiss', accept }],
    async () => (outcome = await cliActions.place.page.dismissOverlays({ accept })),
  )
  return withNews(run, outcome, ({ dismissed, remaining }) => {
    const lines = [
      ...dismissed.map(
        ({ outcome: how, kind, name, by }) => `${how} ${kind} ${JSON.stringify(name)} with ${JSON.stringify(by)}`,
      ),
      ...remaining.map(({ kind, name }) => `could not dismiss ${kind} ${JSON.stringify(name)}`),
    ]
    return lines.join('\n') || 'No overlay.'
  })
}
