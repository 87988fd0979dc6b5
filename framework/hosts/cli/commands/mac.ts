import { redactor } from '../../../core/secrets/redactor.ts'
import { ASSERTABLE } from '../../../core/steps/assertable.ts'
import type { App } from '../../../fixtures/mac/app.ts'
import { linkOf } from '../../../fixtures/mac/desktop.ts'
import { Mac } from '../../../fixtures/mac/mac.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { RecordedAction } from '../../../shared/protocol/recording.ts'
import { describeQuery, type Query } from '../../../shared/query.ts'
import { diffTrees, renderDiff } from '../../../shared/tree/diff.ts'
import type { TreeNode } from '../../../shared/tree/node.ts'
import { renderTree } from '../../../shared/tree/render.ts'
import { report, type LiveRun, type Output } from '../command-line/command.ts'
import { changeOf } from '../live/acting.ts'
import { findNode } from '../live/app-targets.ts'
import type { LiveSession } from '../live/session.ts'
import { chordsIn, tickOf } from './cli-actions.ts'
import { renderChange, shortened, summaryOf, type Done, type Limited } from './outcome.ts'
import { picturePath } from './page-state.ts'

const SETTLE_MS = 2000

type InApp = Limited & { app?: string }

class Desktop {
  readonly mac: Mac
  /** The last is the current one. */
  apps: App[] = []

  constructor({ testSession }: LiveSession) {
    this.mac = new Mac(linkOf(testSession.scope))
  }

  use(app: App): App {
    this.apps = [...this.apps.filter((other) => other !== app), app]
    return app
  }
}

async function appFor({ app: id }: InApp, { session }: LiveRun): Promise<App> {
  const desktop = session.part(Desktop)
  const known = desktop.apps.findLast((app) => app.id === (id ?? app.id))
  if (known || id !== undefined) return desktop.use(known ?? (await desktop.mac.app(id!)))
  throw new RidealongError('Usage', 'no app is chosen', 'Pass --app ID, or begin with `ridealong mac launch ID`.')
}

/** An app that never rests is read as it is, and one that has quit gives nothing. */
async function settledTree(app: App): Promise<TreeNode | undefined> {
  const tree = app[ASSERTABLE].steadyTree(SETTLE_MS).catch(() => app[ASSERTABLE].nodes())
  const [read] = await Promise.allSettled([tree])
  return read.status === 'fulfilled' ? read.value : undefined
}

interface AppStep {
  action: RecordedAction
  query?: Query
  detail?: string
  run(): Promise<unknown>
}

/** Does the steps, notes them for `save`, and reports what they have changed. */
async function perform(app: App, steps: AppStep[], input: InApp, { session: { journal } }: LiveRun): Promise<Output> {
  await journal.settling
  const first = await app[ASSERTABLE].nodes()
  const done: Done[] = []
  let now: TreeNode | undefined = first
  for (const { action, query, detail, run } of steps) {
    done.push({ action: action.do, locator: query && describeQuery(query, 'app'), detail })
    const entry = journal.begin(summaryOf(done.at(-1)!))
    await run()
    const before: TreeNode | undefined = now
    now = await settledTree(app)
    const inSpec = journal.entries.flatMap(({ app: id }) => id ?? []).at(0) ?? app.id
    journal.keep(inSpec === app.id ? [{ root: 'app', action, query }] : [])
    if (inSpec !== app.id) {
      journal.add({ type: 'note', text: `A step in a second app, ${app.id}, is left out: ${entry.summary}` })
      continue
    }
    entry.app = app.id
    const entersValue = ['fill', 'select', 'check'].includes(action.do)
    if (now) journal.add({ type: 'change', change: changeOf(before, now, entersValue) })
  }
  const diff = now && renderDiff(diffTrees(first, now, { refs: true }))
  return report({ ...done[0]!, steps: done, diff }, (safe) =>
    [...safe.steps.map(summaryOf), safe.diff === undefined ? 'The app has gone.' : renderChange(safe.diff, input)].join(
      '\n',
    ),
  )
}

export async function apps(_input: object, { session }: LiveRun): Promise<Output> {
  return report(await session.part(Desktop).mac.apps(), (safe) =>
    safe.map(({ id, name, allowed }) => `${id}  ${name}${allowed ? '  (allowed)' : ''}`).join('\n'),
  )
}

export async function launch(input: Limited & { id: string; args?: string[] }, run: LiveRun): Promise<Output> {
  const desktop = run.session.part(Desktop)
  await settledTree(desktop.use(await desktop.mac.launch(input.id, { args: input.args })))
  return tree({ full: input.full }, run)
}

export async function tree(input: InApp & { target?: string }, run: LiveRun): Promise<Output> {
  const app = await appFor(input, run)
  const whole = await app[ASSERTABLE].nodes()
  const part = input.target === undefined ? whole : findNode(whole, input.target).node
  return report({ app: app.id, tree: renderTree(part, { refs: true }) }, (safe) => shortened(safe.tree, input))
}

export async function act(
  input: InApp & { target: string; text?: string; env?: string; keys?: string },
  run: LiveRun,
): Promise<Output> {
  const { text, env } = input
  const app = await appFor(input, run)
  const { node, query } = findNode(await app[ASSERTABLE].nodes(), input.target)
  const element = app.getByRef(node.ref!)

  function set(value: string): AppStep {
    if (node.checked !== undefined) {
      const checked = tickOf(value, describeQuery(query, 'app'))
      return { action: { do: 'check', checked }, query, run: () => element.setChecked(checked) }
    }
    if (node.role === 'combobox')
      return { action: { do: 'select', options: [value] }, query, run: () => element.selectOption(value) }
    if (env !== undefined) redactor.learn(value)
    return { action: { do: 'fill', text: value }, query, run: () => element.fill(value) }
  }
  const presses = chordsIn(input.keys === undefined ? [] : [input.keys]).map((key, index): AppStep => {
    const press = (): Promise<void> => (index === 0 ? element : app.keyboard).press(key)
    return { action: { do: 'press', key }, query: index === 0 ? query : undefined, detail: key, run: press }
  })
  const steps = [...(text === undefined ? [] : [set(text)]), ...presses]
  return perform(
    app,
    steps.length > 0 ? steps : [{ action: { do: 'click' }, query, run: () => element.click() }],
    input,
    run,
  )
}

export async function keys(input: InApp & { keys: string[] }, run: LiveRun): Promise<Output> {
  const app = await appFor(input, run)
  const steps = chordsIn(input.keys).map((key): AppStep => ({
    action: { do: 'press', key },
    detail: key,
    run: () => app.keyboard.press(key),
  }))
  return perform(app, steps, input, run)
}

export async function menu(input: InApp & { path?: string[]; list?: boolean }, run: LiveRun): Promise<Output> {
  const { path = [] } = input
  const app = await appFor(input, run)
  if (path.length >= 2 && !input.list)
    return perform(
      app,
      [{ action: { do: 'menu', path }, detail: path.join(' > '), run: () => app.menu(...path) }],
      input,
      run,
    )
  return report(await app.menuItems(...path), (safe) => {
    const lines = safe.map(({ name, enabled, checked, hasSubmenu }) =>
      [name, hasSubmenu && '>', checked && '[checked]', !enabled && '[disabled]'].filter(Boolean).join(' '),
    )
    return lines.join('\n')
  })
}

export async function windows(input: InApp, run: LiveRun): Promise<Output> {
  const found = await (await appFor(input, run)).windows()
  return report(
    found.map(({ title, frame, minimized }) => ({ title, frame, minimized })),
    (safe) =>
      safe.map(({ title, minimized }) => `${JSON.stringify(title)}${minimized ? ' [minimised]' : ''}`).join('\n') ||
      'No window.',
  )
}

export async function screenshot(input: InApp & { file?: string }, run: LiveRun): Promise<Output> {
  const path = picturePath(input.file, run)
  if (!path.endsWith('.png')) throw new RidealongError('Usage', "an app's picture is a PNG", 'End its name in .png.')
  await (await appFor(input, run)).screenshot({ path })
  return report({ path }, (safe) => safe.path)
}

export async function quit(input: InApp, run: LiveRun): Promise<Output> {
  const app = await appFor(input, run)
  await app.quit()
  run.session.part(Desktop).apps.pop()
  return report({ app: app.id }, (safe) => `Quit ${safe.app}.`)
}
