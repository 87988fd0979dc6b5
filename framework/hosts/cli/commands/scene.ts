import { QUERY } from '../../../core/locators/finder.ts'
import { Locator } from '../../../fixtures/page/locator.ts'
import type { SceneLocator } from '../../../fixtures/scene/scene-locator.ts'
import { sceneOf, type Scene } from '../../../fixtures/scene/scene.ts'
import type { RecordedAction } from '../../../shared/protocol/recording.ts'
import { SHAPE_ROLES, type SceneObject } from '../../../shared/protocol/scene.ts'
import { describeQuery } from '../../../shared/query.ts'
import { quote } from '../../../shared/text-pattern.ts'
import type { Box } from '../../../shared/tree/node.ts'
import { report, type LiveRun, type Output } from '../command-line/command.ts'
import { perform } from '../live/acting.ts'
import type { TargetFrame } from '../live/choose-tab.ts'
import { splitNaming } from '../live/targets.ts'
import {
  actionResult,
  placeFor,
  shortened,
  summaryOf,
  type Acting,
  type Done,
  type InTab,
  type Limited,
} from './outcome.ts'

const ROLES = new Set<string>([...SHAPE_ROLES, 'img', 'canvas', 'group', 'shape'])

async function sceneFor(input: Acting, run: LiveRun): Promise<{ scene: Scene; place: TargetFrame }> {
  const place = await placeFor(input, run)
  const scene = await sceneOf(place.page)
  return { scene: place.root.query.length > 0 ? scene.within(new Locator(place.root)) : scene, place }
}

async function locate(scene: Scene, target: string): Promise<SceneLocator> {
  const [, x, y] = /^([\d.]+),([\d.]+)$/.exec(target) ?? []
  if (x && y) return scene.at(Number(x), Number(y))
  if (target === 'selected') return scene.selected()
  if (target.startsWith('#')) return scene.getById(target.slice(1))
  const { kind = '', name = '' } = splitNaming(target) ?? {}
  if (kind === 'color') return scene.getByColor(name)
  const by = (exact?: true): SceneLocator =>
    ROLES.has(kind)
      ? scene.getByRole(kind, name ? { name, exact } : {})
      : scene.getByText(kind === 'text' ? name : target, { exact })
  return (await by().count()) > 1 && (await by(true).count()) > 0 ? by(true) : by()
}

/** A step that the generator has no statement for becomes a comment that names it. */
async function step(
  run: LiveRun,
  place: TargetFrame,
  done: Done,
  work: () => Promise<void>,
  on?: [SceneLocator, RecordedAction],
): Promise<Output> {
  const { journal } = run.session
  const summary = summaryOf(done)
  // A spec's `scene` is that of its first page.
  const isPlain = journal.tabOf(place.page) === 0 && place.root.query.length === 0
  const steps = on && isPlain ? [{ root: 'scene' as const, query: on[0][QUERY], action: on[1] }] : []
  await perform(run.session, place, { summary, steps, run: work })
  if (steps.length === 0) journal.add({ type: 'note', text: `Add this step: ${summary}` })
  return actionResult(run, place, [done])
}

function renderBox({ x, y, width, height }: Box): string {
  return `${Math.round(width)}x${Math.round(height)} at ${Math.round(x)},${Math.round(y)}`
}

function renderObject({ role, name, id, box, fill, stroke, selected }: SceneObject): string {
  const facts = [
    name && JSON.stringify(name),
    id && `#${id}`,
    renderBox(box),
    fill && `fill ${fill}`,
    stroke && `stroke ${stroke}`,
  ]
  return [role, ...facts, selected && '[selected]'].filter(Boolean).join(' ')
}

export async function tree(input: InTab & Limited, run: LiveRun): Promise<Output> {
  const { scene } = await sceneFor(input, run)
  return report({ tree: await scene.tree() }, (safe) => shortened(safe.tree, input) || 'The scene is empty.')
}

export async function text(input: InTab & Limited, run: LiveRun): Promise<Output> {
  const { scene } = await sceneFor(input, run)
  return report({ text: await scene.text() }, (safe) => shortened(safe.text, input))
}

export async function objects(input: InTab & Limited & { target?: string }, run: LiveRun): Promise<Output> {
  const { scene } = await sceneFor(input, run)
  const found = await (input.target === undefined ? scene : await locate(scene, input.target)).objects()
  return report(found, (safe) => shortened(safe.map(renderObject).join('\n'), input) || 'No object.')
}

export async function canvases(input: InTab, run: LiveRun): Promise<Output> {
  const { scene } = await sceneFor(input, run)
  return report({ profile: await scene.profile(), canvases: await scene.canvases() }, (safe) => {
    const lines = safe.canvases.map(({ index, kind, box, unreadable }) =>
      [index, kind, renderBox(box), unreadable ?? []].flat().join('  '),
    )
    return [`Profile: ${safe.profile}`, ...lines].join('\n')
  })
}

async function point(
  verb: 'click' | 'dblclick' | 'hover',
  input: Acting & { target: string },
  run: LiveRun,
): Promise<Output> {
  const { scene, place } = await sceneFor(input, run)
  const object = await locate(scene, input.target)
  const done = { action: verb, locator: describeQuery(object[QUERY], 'scene') }
  return step(run, place, done, () => object[verb](), [object, { do: verb }])
}

export function click(input: Acting & { target: string; double?: boolean }, run: LiveRun): Promise<Output> {
  return point(input.double ? 'dblclick' : 'click', input, run)
}

export function hover(input: InTab & { target: string }, run: LiveRun): Promise<Output> {
  return point('hover', input, run)
}

export async function insert(input: InTab & { text: string }, run: LiveRun): Promise<Output> {
  const { scene, place } = await sceneFor(input, run)
  return step(run, place, { action: `scene.insert(${quote(input.text)})` }, () => scene.insert(input.text))
}

export async function slides(input: InTab & { slide?: string }, run: LiveRun): Promise<Output> {
  const { scene, place } = await sceneFor(input, run)
  if (input.slide !== undefined) {
    const slide = /^\d+$/.test(input.slide) ? Number(input.slide) : input.slide
    return step(run, place, { action: `scene.slides.goTo(${JSON.stringify(slide)})` }, () => scene.slides.goTo(slide))
  }
  const data = {
    slides: await scene.slides.list(),
    current: (await scene.slides.current()).number,
    notes: await scene.slides.notes(),
  }
  return report(data, (safe) => {
    const lines = safe.slides.map(({ number, id }) => `${number === safe.current ? '*' : ' '} ${number}  ${id}`)
    return [...lines, ...(safe.notes ? [`Notes: ${safe.notes}`] : [])].join('\n')
  })
}
