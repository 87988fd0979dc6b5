/** Vitest's projects know nothing of each other. Here each run gets the ones it depends on, whatever its filters. */
import {
  BaseSequencer,
  type TestProject,
  type TestSpecification,
  type Vitest,
  type VitestPluginContext,
} from 'vitest/node'
import { RidealongError } from '../../shared/errors.ts'
import { supportOf, type PlannedProject } from './plan.ts'
import './suite-context.ts'

function plannedFor(plan: PlannedProject[], { name }: TestProject): PlannedProject {
  return plan.find(({ id }) => id === name)!
}

/** Adds every test of the projects that `specs` need, in place of those that a filter has picked from them. */
function withSupport(plan: PlannedProject[], vitest: Vitest, specs: TestSpecification[]): TestSpecification[] {
  const support = supportOf(specs.map(({ project }) => plannedFor(plan, project)))
  return [
    ...specs.filter(({ project }) => !support.has(plannedFor(plan, project))),
    ...[...support].flatMap(({ id, files }) =>
      files.map((file) =>
        vitest.getProjectByName(id).createSpecification(file.replaceAll('\\', '/'), { testNamePattern: /(?:)/ }),
      ),
    ),
  ]
}

/** Brings back the projects that `--project` has dropped and the others need. */
async function restoreProjects(
  plan: PlannedProject[],
  context: VitestPluginContext,
  configOf: (planned: PlannedProject) => object,
): Promise<void> {
  const { vitest, injectTestProjects } = context
  const chosen = vitest.projects.map((project) => plannedFor(plan, project))
  const missing = [...supportOf(chosen)].filter((planned) => !chosen.includes(planned))
  if (missing.length === 0) return
  vitest.config.project.push(...missing.map(({ id }) => id))
  // Vitest does not call this hook for a project that is added late.
  for (const project of await injectTestProjects(missing.map(configOf)))
    for (const hook of project.vite.config.getSortedPluginHooks('configureVitest'))
      await Promise.resolve(hook({ ...context, project }))
}

const prepared = new WeakSet<object>()

export async function includeSupport(
  plan: PlannedProject[],
  context: VitestPluginContext,
  configOf: (planned: PlannedProject) => object,
): Promise<void> {
  const { vitest } = context
  if (prepared.has(vitest.config)) return
  prepared.add(vitest.config)
  const isFiltered = vitest.config.project.length > 0
  // Each kind of run passes through this method, which is not public.
  const runFiles = Reflect.get(Object.getPrototypeOf(vitest) as object, 'runFiles') as unknown
  if (typeof runFiles !== 'function') {
    const remedy = 'Update Ridealong, or go back to the Vitest that you had before.'
    throw new RidealongError('VersionMismatch', 'this version of Vitest cannot be made to run setup projects', remedy)
  }
  Reflect.set(vitest, 'runFiles', (specs: TestSpecification[], ...rest: unknown[]): unknown => {
    vitest.provide('ridealongRunsTests', true)
    const wanted = specs.filter(({ project }) => isFiltered || plannedFor(plan, project).project.default !== false)
    return runFiles.call(vitest, withSupport(plan, vitest, wanted), ...rest)
  })
  await restoreProjects(plan, context, configOf)
}

/** Files start in the order of their names, which suites with one worker rely on. Each shard gets its own setup. */
export function sequencerFor(plan: PlannedProject[]): typeof BaseSequencer {
  return class extends BaseSequencer {
    override async shard(specs: TestSpecification[]): Promise<TestSpecification[]> {
      const support = supportOf(specs.map(({ project }) => plannedFor(plan, project)))
      const own = await super.shard(specs.filter(({ project }) => !support.has(plannedFor(plan, project))))
      const needed = supportOf(own.map(({ project }) => plannedFor(plan, project)))
      return [...own, ...specs.filter(({ project }) => needed.has(plannedFor(plan, project)))]
    }

    override sort(specs: TestSpecification[]): Promise<TestSpecification[]> {
      const place = ({ project }: TestSpecification): number => plan.indexOf(plannedFor(plan, project))
      return Promise.resolve(specs.toSorted((a, b) => place(a) - place(b) || a.moduleId.localeCompare(b.moduleId)))
    }
  }
}
