/** Reports the texts that come and go. A replay can then tell which of its own were on the real site too. */
import type { RecordedEvent } from '../../../framework/shared/protocol/recording.ts'
import { shownTexts } from '../locators/shown-texts.ts'

export class Texts {
  #shown = new Set<string>()

  constructor(
    private readonly document: string,
    private readonly report: (event: RecordedEvent) => void,
  ) {}

  look(t: number): void {
    const now = new Set(shownTexts().map(({ id }) => id))
    const [added, removed] = [
      [...now].filter((id) => !this.#shown.has(id)),
      [...this.#shown].filter((id) => !now.has(id)),
    ]
    this.#shown = now
    if (added.length + removed.length > 0) this.report({ type: 'texts', t, document: this.document, added, removed })
  }
}
