import { fileURLToPath } from 'node:url'
import { isUsersFile, readSource } from '../../../../reporter/model/source-files.ts'
import type { CallSite } from '../../../core/steps/call-site.ts'
import { SourceFile } from './source-file.ts'

const FRAME = /^\s+at (?:async )?(?:.*? \()?(.+):(\d+):(\d+)\)?$/

/** A place in a file as it was loaded. */
export interface Frame {
  file: SourceFile
  offset: number
}

/** The user's files, with the text that is running, which the disk may no longer have. */
export class LoadedFiles {
  readonly #files = new Map<string, SourceFile>()
  readonly #frames = new WeakMap<CallSite, Frame[]>()

  add(path: string, text: string): void {
    if (!this.#files.has(path)) this.#files.set(path, new SourceFile(path, text))
  }

  get(path: string): SourceFile | undefined {
    const text = this.#files.has(path) ? undefined : readSource(path)
    if (text !== undefined) this.add(path, text)
    return this.#files.get(path)
  }

  /** The user's frames, the innermost first. */
  framesOf(site: CallSite): Frame[] {
    if (!this.#frames.has(site)) this.#frames.set(site, this.framesIn(site.frames.join('\n')))
    return this.#frames.get(site)!
  }

  framesIn(stack: string): Frame[] {
    return stack.split('\n').flatMap((frame) => this.#parse(frame))
  }

  #parse(frame: string): Frame[] {
    const [, location = '', line, column] = FRAME.exec(frame) ?? []
    const path = (location.startsWith('file://') ? fileURLToPath(location) : location).replaceAll('\\', '/')
    const file = isUsersFile(path) ? this.get(path) : undefined
    return file ? [{ file, offset: file.offsetOf(Number(line), Number(column)) }] : []
  }
}
