import { relative, resolve } from 'node:path'
import { redactEvent } from '../../../recorder/redact-event.ts'
import { writeSpec } from '../../../recorder/spec-file.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { RECORDING_FORMAT } from '../../../shared/protocol/recording.ts'
import { report, type LiveRun, type Output } from '../command-line/command.ts'
import { placeOf } from './spec-place.ts'

export async function steps(
  { drop = [], clear }: { drop?: string[]; clear?: boolean },
  { session: { journal } }: LiveRun,
): Promise<Output> {
  await journal.settling
  const numbers = drop
    .flatMap((list) => list.split(','))
    .map((word) => (word === 'last' ? journal.entries.length : Number(word)))
  const wrong = numbers.findIndex((number) => !journal.entries[number - 1])
  if (wrong >= 0)
    throw new RidealongError('Usage', `--drop takes \`last\`, or numbers from 1 to ${journal.entries.length}`)
  if (clear) journal.clear()
  journal.entries = journal.entries.filter((_, index) => !numbers.includes(index + 1))
  return report(
    journal.entries.map(({ summary }, index) => ({ number: index + 1, summary })),
    (safe) => safe.map(({ number, summary }) => `${number}  ${summary}`).join('\n') || 'No steps so far.',
  )
}

export async function save(
  { file, title, force }: { file: string; title?: string; force?: boolean },
  { session, cwd }: LiveRun,
): Promise<Output> {
  const { journal, testSession } = session
  await journal.settling
  const events = journal.entries.flatMap((entry) => entry.events).map(redactEvent)
  if (!events.some(({ type }) => type === 'action'))
    throw new RidealongError('InvalidRecording', 'there are no steps to save', 'Begin with `ridealong open URL`.')
  const app = journal.entries.find((entry) => entry.app)?.app
  if (app) events.unshift({ type: 'start', format: RECORDING_FORMAT, app, t: 0 })
  const path = resolve(cwd, file)
  const spec = await writeSpec(events, { out: path, force, title, baseURL: testSession.options.baseURL })
  const evaluated =
    journal.evaluations > 0 ? ['What `eval` ran is not in the spec. If it changed the page, add it.'] : []
  const { command, warnings } = await placeOf(path, cwd)
  const data = {
    command,
    path,
    title: spec.title,
    steps: spec.steps,
    assertions: spec.assertions,
    variables: [...spec.secrets.values()],
    warnings: [...spec.warnings, ...evaluated, ...warnings],
  }
  return report(data, (safe) =>
    [
      `Wrote ${relative(cwd, path)}: ${safe.steps} steps, ${safe.assertions} assertions. It has not been run.`,
      ...(safe.variables.length > 0
        ? [`It reads what is secret from the environment: set ${safe.variables.join(', ')}.`]
        : []),
      ...(safe.command ? [`Run it with \`${safe.command}\`.`] : []),
      ...safe.warnings.map((warning) => `! ${warning}`),
    ].join('\n'),
  )
}
