/** Which projects of a Playwright config run, with which files, and in which order. */
import { relative } from 'node:path'
import type { FullConfig, FullProject } from '../../core/options/playwright-config.ts'
import { RidealongError } from '../../shared/errors.ts'
import { didYouMean } from '../../shared/tree/similarity.ts'
import { specFinder } from './spec-files.ts'
import { otherEngine } from './use-options.ts'

export interface PlannedProject {
  /** Its name in Vitest, where no two may have the same. */
  id: string
  project: FullProject
  files: string[]
  /** All that have to pass before it, also through others. */
  dependencies: PlannedProject[]
  teardown?: PlannedProject
  /** Projects of one stage run side by side, after those of the stages before. */
  stage: number
}

/** The name of each project in Vitest. */
export function projectIds({ projects }: FullConfig): string[] {
  return projects.map(({ name }, place) => {
    const namesakes = projects.slice(0, place).filter((other) => other.name === name).length
    return (name || 'tests') + (namesakes > 0 ? `-${namesakes + 1}` : '')
  })
}

/** Those that `chosen` cannot run without: their dependencies, and the teardowns of all of them. */
export function supportOf(chosen: PlannedProject[]): Set<PlannedProject> {
  const support = new Set<PlannedProject>()
  const add = ({ dependencies, teardown }: PlannedProject): void => {
    for (const needed of [dependencies, teardown ?? []].flat()) support.add(needed)
  }
  chosen.forEach(add)
  support.forEach(add)
  return support
}

/** Projects for another browser engine are left out. */
export function planProjects(config: FullConfig): PlannedProject[] {
  const [ids, filesOf] = [projectIds(config), specFinder()]
  const fault = (what: string, remedy?: string): Error =>
    new RidealongError('InvalidOption', `in ${relative(process.cwd(), config.configFile)}, ${what}`, remedy)
  const planned = config.projects.flatMap((project, place): PlannedProject[] =>
    otherEngine(project) ? [] : [{ id: ids[place]!, project, files: filesOf(project), dependencies: [], stage: 0 }],
  )
  if (planned.length === 0) throw fault('no project is for Chromium', "Add one with devices['Desktop Chrome'].")

  const named = (name: string): PlannedProject[] => {
    if (config.projects.some((project) => project.name === name))
      return planned.filter(({ project }) => project.name === name)
    throw fault(`there is no project "${name}" to depend on`, didYouMean(name, ids))
  }
  for (const each of planned) {
    const all = new Set(each.project.dependencies.flatMap(named))
    for (const { project } of all) for (const further of project.dependencies.flatMap(named)) all.add(further)
    each.dependencies = [...all].toReversed()
    if (each.project.teardown) each.teardown = named(each.project.teardown)[0]
  }

  const stageOf = (each: PlannedProject, path: PlannedProject[]): number => {
    if (path.includes(each)) throw fault(`the project "${each.id}" has to wait for itself`, 'Check its `dependencies`.')
    const tornDown = planned.filter((other) => [other, ...other.dependencies].some(({ teardown }) => teardown === each))
    const before = new Set([...each.dependencies, ...tornDown])
    return Math.max(-1, ...[...before].map((other) => stageOf(other, [...path, each]))) + 1
  }
  for (const each of planned) each.stage = stageOf(each, [])
  return planned
}
