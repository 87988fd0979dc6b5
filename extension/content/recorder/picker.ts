/** Lets a person choose an element to assert on. The page does not hear that click. */
import type { AssertionKind, RecordedAction } from '../../../framework/shared/protocol/recording.ts'
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { ariaTree, treeRoot } from '../aria/aria-tree.ts'
import { isSecretField, textOf } from '../dom/element-text.ts'
import { roleOf } from '../locators/locator-candidates.ts'
import { MOUSE_EVENTS, type Bar } from './bar.ts'
import type { DocumentRecording } from './take.ts'
import { closest, controlAround, hitAt, isTextField } from './targets.ts'

const WHOLES = new Set(
  `alert alertdialog article dialog figure form grid group list listbox main menu navigation region status table
  tablist tabpanel toolbar tree`.split(/\s+/),
)

function assertionOn(element: Element, kind: AssertionKind): RecordedAction {
  if (kind === 'tree') return { do: 'assert', that: 'tree', tree: ariaTree(treeRoot(element)) }
  if (kind !== 'text') return { do: 'assert', that: kind }
  if (isSecretField(element)) return { do: 'assert', that: 'visible' }
  if (isTextField(element) || element instanceof HTMLSelectElement)
    return { do: 'assert', that: 'value', text: element.value }
  return { do: 'assert', that: 'text', text: normalizeSpace(textOf(element)) }
}

export class Picker {
  /** From the press that picks until the last event of its click. */
  #swallowing = false

  constructor(
    private readonly recording: DocumentRecording,
    private readonly bar: Bar,
  ) {
    recording.always('pointermove', (event) => recording.state.picking && bar.outline(this.#elementAt(event)))
    recording.always('pointerout', ({ relatedTarget }) => relatedTarget ?? bar.outline(undefined))
    for (const type of MOUSE_EVENTS) recording.always(type, (event) => this.#intercept(event))
    recording.always('keydown', (event) => {
      this.#swallowing = false
      if (!recording.state.picking || event.key !== 'Escape') return
      event.stopImmediatePropagation()
      event.preventDefault()
      recording.emit({ pressed: 'cancel' })
    })
  }

  update(): void {
    if (!this.recording.state.picking) this.bar.outline(undefined)
  }

  #elementAt({ clientX, clientY }: MouseEvent): Element | undefined {
    const hit = hitAt(clientX, clientY)
    if (!hit) return undefined
    if (this.recording.state.picking !== 'tree') return hit.matches('label') ? hit : controlAround(hit)
    return closest(hit, (outer) => WHOLES.has(roleOf(outer) ?? '')) ?? document.body
  }

  #intercept(event: MouseEvent): void {
    const { recording } = this
    const { picking } = recording.state
    if (!event.isTrusted) return
    if (event.type === 'pointerdown') this.#swallowing = picking !== undefined
    if (!this.#swallowing) return
    event.stopImmediatePropagation()
    event.preventDefault()
    const element = event.type === 'pointerdown' ? this.#elementAt(event) : undefined
    if (!element || !picking) return

    recording.changes.rebase()
    const aimed = recording.aim(element)
    // A locator made of the text would turn "reads otherwise" into "not found". Counting would be worse than that.
    const plain = picking === 'text' ? recording.locate(element, true) : aimed.query
    const isLasting = plain.every((step) => step.by !== 'nth' && step.by !== 'selector')
    recording.act(assertionOn(element, picking), isLasting ? { ...aimed, query: plain } : aimed)
    recording.emit({ pressed: 'cancel' })
  }
}
