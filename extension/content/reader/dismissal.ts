/** Chooses what to click in each overlay. The clicking is Node's, by the same way as any other click. */
import { getAriaDisabled } from 'ivya/utils'
import type { Outcome, OverlayPlan, Inspections } from '../../../framework/shared/protocol/inspections.ts'
import { findCaptchas } from '../commands/captchas.ts'
import { descendants } from '../dom/shadow-roots.ts'
import { roleOf } from '../locators/locator-candidates.ts'
import { refOf } from '../locators/refs.ts'
import { isTicked, labelOf } from './controls.ts'
import type { Intent } from './overlay-words.ts'
import { answersIn, findOverlays, isConsentRequest, titleOf, type FoundOverlay } from './overlays.ts'
import { isDrawn } from './shown.ts'

type Options = Inspections['overlays'][0]
type Move = { controls: Element[]; outcome?: Outcome }

/** What turns off each purpose that is on. `undefined` if one of them cannot be reached, so that saving would consent. */
function switchesToClear(overlay: Element): Element[] | undefined {
  const on = [...descendants(overlay)].filter((it) => isTicked(it) && roleOf(it) !== 'radio' && !getAriaDisabled(it))
  const handles = on.map((toggle) => [...((toggle as HTMLInputElement).labels ?? []), toggle].find(isDrawn))
  return handles.every((handle) => handle !== undefined) ? handles : undefined
}

function nextMove({ element, kind }: FoundOverlay, { accept, tried }: Options): Move | undefined {
  const answers = answersIn(element, kind === 'consent').filter(({ control }) => !tried.includes(refOf(control)))
  const move = (intent: Intent, outcome?: Outcome, before: Element[] = []): Move | undefined => {
    const answer = answers.find((it) => it.intent === intent)
    return answer && { controls: [...before, answer.control], outcome }
  }
  if (kind !== 'consent') return move('close', 'closed')
  const switches = switchesToClear(element)
  return (
    move('decline', 'declined') ??
    (switches && move('save', 'declined', switches)) ??
    move('settings') ??
    move('close', 'closed') ??
    (accept ? move('accept', 'accepted') : undefined)
  )
}

export function planDismissals(root: Element, options: Options): OverlayPlan[] {
  const overlays: FoundOverlay[] = options.whole
    ? [{ element: root, kind: isConsentRequest(root) ? 'consent' : 'dialog', name: titleOf(root) }]
    : findOverlays(root)
  // Closing a captcha's dialog would hide why the test cannot go on.
  return overlays
    .filter(({ element }) => findCaptchas(element).length === 0)
    .map((overlay) => {
      const { element, kind, name, frame, doubtful } = overlay
      const { controls = [], outcome } = nextMove(overlay, options) ?? {}
      const clicks = controls.map((control) => ({ key: refOf(control), name: labelOf(control) }))
      return { key: refOf(element), kind, name, clicks, outcome, frame: frame && refOf(frame), doubtful }
    })
}
