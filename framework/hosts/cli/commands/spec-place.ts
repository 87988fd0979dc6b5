/** Whether the project's config runs a spec that a command has written, and whether its unit tests' config would too. */
import { basename, dirname, join, relative, resolve } from 'node:path'
import picomatch from 'picomatch'
import { configFiles, isOurs, loadVitestConfig, optionsIn, projectRoot, type Config } from '../live/project.ts'

const VITESTS_INCLUDE = ['**/*.{test,spec}.?(c|m)[jt]s?(x)']

/** The config and the projects that are written out in it. */
function projectsOf(config: Config): Config[] {
  return config.test?.projects?.filter((project) => typeof project === 'object') ?? [config]
}

function collects({ root = '.', test = {} }: Config, folder: string, spec: string): boolean {
  const path = relative(resolve(folder, test.root ?? root, test.dir ?? '.'), spec).replaceAll('\\', '/')
  const matches = (globs: string[]): boolean => globs.some((glob) => picomatch(glob, { dot: true })(path))
  return !path.startsWith('../') && matches(test.include ?? VITESTS_INCLUDE) && !matches(test.exclude ?? [])
}

/** The command that runs `spec` from `cwd`, or else warnings that say what stands in the way. */
export async function placeOf(spec: string, cwd: string): Promise<{ command?: string; warnings: string[] }> {
  const root = projectRoot(dirname(spec))
  const files = root === undefined ? [] : configFiles(root)
  const file = files.find(isOurs)
  if (!root || !file) return { warnings: [] }
  const shown = (path: string): string => relative(cwd, path).replaceAll('\\', '/')
  // Vitest takes this one when it is given none.
  const usual = files.find((each) => basename(each).startsWith('vite'))
  const loaded = await Promise.allSettled([...new Set([file, usual ?? file])].map(loadVitestConfig))
  const projects = loaded.flatMap((result) => (result.status === 'fulfilled' ? projectsOf(result.value) : []))
  const [ours, others] = [projects.filter(optionsIn), projects.filter((project) => !optionsIn(project))]
  if (ours.length === 0) return { warnings: [] }

  const fits = (path: string): boolean =>
    ours.some((project) => collects(project, root, path)) && !others.some((project) => collects(project, root, path))
  if (fits(spec)) {
    const options = [root !== cwd && `--root ${shown(root)}`, file !== usual && `--config ${basename(file)}`]
    return {
      command: ['npx vitest run', ...options, JSON.stringify(relative(root, spec)).replace(/^"([\w./-]+)"$/, '$1')]
        .filter(Boolean)
        .join(' '),
      warnings: [],
    }
  }
  const stem = basename(spec).replace(/(?:\.(?:spec|test|e2e))?\.[cm]?[jt]s$/, '')
  const better = [dirname(spec), join(root, 'specs')]
    .flatMap((folder) => ['e2e', 'spec'].map((kind) => join(folder, `${stem}.${kind}.ts`)))
    .find(fits)
  const fault = ours.some((project) => collects(project, root, spec))
    ? `The unit tests of ${shown(usual!)} collect this file too, and it fails there.`
    : `${shown(file)} does not collect this file, so no run has it.`
  return {
    warnings: [`${fault} ${better ? `Name it ${shown(better)}.` : "Move it, or change the config's patterns."}`],
  }
}
