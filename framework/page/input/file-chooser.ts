import type { TabEvents } from '../../protocol/events.ts'
import { Locator } from '../locator.ts'
import type { Tab } from '../tab.ts'
import { Target } from '../target.ts'
import { type InputFiles, payloadsOf } from './files.ts'
import type { StepOptions } from './options.ts'

/** Stands where the system's dialog for choosing files would have opened. */
export class FileChooser<Owner> {
  readonly #page: Owner
  readonly #tab: Tab
  readonly #opened: TabEvents['fileChooser']

  /** @internal */
  constructor(page: Owner, tab: Tab, opened: TabEvents['fileChooser']) {
    this.#page = page
    this.#tab = tab
    this.#opened = opened
  }

  page(): Owner {
    return this.#page
  }

  /** The input, if it is in the document. */
  element(): Locator {
    return new Locator(new Target(this.#tab, [{ by: 'ref', ref: this.#opened.ref }], this.#opened.frame))
  }

  isMultiple(): boolean {
    return this.#opened.multiple
  }

  setFiles(files: InputFiles, options?: StepOptions): Promise<void> {
    const { chooser, frame } = this.#opened
    const target = new Target(this.#tab, [], frame)
    const verb = 'choose files in'
    return target.step(verb, async () =>
      target.send(verb, 'input.chooseFiles', { chooser, files: await payloadsOf(files) }, options),
    )
  }
}
