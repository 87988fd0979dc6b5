import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { messageOf, RidealongError } from '../shared/errors.ts'
import type { RecordedEvent } from '../shared/protocol/recording.ts'
import { specFrom, type Spec, type SpecOptions } from './spec-source.ts'
import type { Merged } from './steps/merge.ts'

export interface SpecTarget {
  /** An absolute path. */
  out: string
  force?: boolean
}

/** `checkout.files` for `checkout.spec.ts`. */
export function filesFolderOf(out: string): string {
  return join(dirname(out), `${basename(out).replace(/(?:\.(?:spec|test))?\.[cm]?[jt]s$/, '')}.files`)
}

/** Refuses a place that the spec could not be written to. Call it before recording, so that no work is lost. */
export function assertWritable({ out, force }: SpecTarget): void {
  if (!/\.[cm]?[jt]s$/.test(out) || (existsSync(out) && statSync(out).isDirectory())) {
    throw new RidealongError(
      'InvalidArgument',
      `${out} is not the name of a spec`,
      'Give one such as specs/checkout.spec.ts.',
    )
  }
  if (existsSync(out) && !force) {
    throw new RidealongError(
      'FileExists',
      `${out} exists already`,
      'Choose another name, or pass --force to replace it.',
    )
  }
  try {
    let nearest = out
    while (!existsSync(nearest)) nearest = dirname(nearest)
    if (nearest !== out && !statSync(nearest).isDirectory()) throw new Error(`${nearest} is a file.`)
    accessSync(nearest, constants.W_OK)
  } catch (error) {
    throw new RidealongError('InvalidArgument', `cannot write ${out}`, messageOf(error))
  }
}

/** Writes the spec, and the files that it uploads. */
export async function writeSpec(
  events: RecordedEvent[],
  target: SpecTarget & SpecOptions,
  merged?: Merged,
): Promise<Spec> {
  assertWritable(target)
  const folder = filesFolderOf(target.out)
  const spec = await specFrom(events, { ...target, filesFolder: basename(folder) }, merged)
  for (const { name, content } of spec.files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  mkdirSync(dirname(target.out), { recursive: true })
  writeFileSync(target.out, spec.source)
  return spec
}
