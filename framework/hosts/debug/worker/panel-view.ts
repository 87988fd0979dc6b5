/** A test's steps and source, as the panel may show them. */
import type { SourceLocation } from '../../../../reporter/model/model.ts'
import type { PanelSource, PanelStep } from '../../../../reporter/model/panel.ts'
import { fromRoot } from '../../../../reporter/model/source-files.ts'
import { cleanStart } from '../../../../reporter/worker/clean.ts'
import { redactor } from '../../../core/secrets/redactor.ts'
import { blankOut } from '../../../core/secrets/spans.ts'
import type { Step } from '../../../core/steps/scope.ts'
import type { Frame, LoadedFiles } from '../source/loaded-files.ts'
import { nodesAt } from '../source/syntax.ts'
import type { Occasion } from './stop.ts'

const MAX_STEPS = 200

function depthOf({ parent }: Step): number {
  return parent?.kind === 'group' ? depthOf(parent) + 1 : 0
}

function placeOf({ file, offset }: Frame, root: string): SourceLocation {
  return { file: fromRoot(root, file.path), line: file.lineOf(offset) }
}

/** Whether one of `places` is on a line of the frame's statement. */
export function isOnStatement({ file, offset }: Frame, places: SourceLocation[], root: string): boolean {
  const lines = places.filter((place) => place.file === fromRoot(root, file.path)).map(({ line }) => line)
  if (lines.length === 0) return false
  const statement = nodesAt(file.syntax, offset).find(({ type }) => /(?:Statement|Declaration)$/.test(type))
  // A statement may hold a function, whose lines are others'.
  return lines.some((line) => file.lineOf(statement?.start ?? offset) <= line && line <= file.lineOf(offset))
}

export function stepsView(steps: Map<Step, PanelStep['state']>, files: LoadedFiles): PanelStep[] {
  return [...steps].slice(-MAX_STEPS).map(([step, state]) => {
    const [frame] = files.framesOf(step.site)
    return { title: cleanStart(step.title, 300), state, depth: depthOf(step), line: frame?.file.lineOf(frame.offset) }
  })
}

/** Each file once, at its innermost frame. */
export function sourcesView(frames: Frame[], root: string): PanelSource[] {
  return frames
    .filter((frame, i) => frames.findIndex(({ file }) => file === frame.file) === i)
    .map((frame) => {
      const text = frame.file.text.replace(/^\uFEFF/, '')
      const lines = blankOut(text, redactor.spans(text), { keepLines: true }).trimEnd().split(/\r?\n/)
      return { ...placeOf(frame, root), lines }
    })
}

/** For the terminal. `flag` is what a live command needs to reach the page, if one can. */
export function announcement(
  { reason, step, error }: Occasion,
  frame: Frame | undefined,
  root: string,
  flag?: string,
): string {
  const place = frame && placeOf(frame, root)
  const at = place ? ` at ${place.file}:${place.line}` : ''
  if (reason === 'step') return redactor.text(`Stopped${at}, before: ${step!.title}`)
  if (reason === 'end') return `Stopped${at}, at the end of the test`
  const cause = reason === 'failure' ? `, which has failed\n${String(error)}` : ', by page.pause()'
  const hint =
    flag === undefined
      ? ''
      : `\nFrom another terminal, \`ridealong read${flag}\` and the other live commands reach the page.`
  return redactor.text(`Stopped${at}${cause}${hint}`)
}
