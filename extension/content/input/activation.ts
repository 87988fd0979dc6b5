/** User activation as the page reads it: https://html.spec.whatwg.org/multipage/interaction.html#tracking-user-activation */
import { ACTIVATION_MS } from '../../shared/input-calls.ts'
import { sendToParent } from './surroundings.ts'

/** On the global object, where the engines of other frames of this origin reach it. */
type Holder = Window & { ridealongActiveUntil?: number }

/** Renewing it in the frames above takes a round trip, which is not made for each key. */
const RENEW_MS = 500

let bySystem = false
let toldParentAt = 0

function framesOfThisOrigin(holder: Window): Holder[] {
  const inner = Array.from({ length: holder.length }, (_, index) => framesOfThisOrigin(holder[index]!)).flat()
  // A window of another origin shows no prototype.
  return Object.getPrototypeOf(holder) ? [holder, ...inner] : inner
}

/** For a frame that the input only passes through. */
export function activateAlone(): void {
  ;(window as Holder).ridealongActiveUntil = Date.now() + ACTIVATION_MS
  bySystem = false
}

export function activate(fromSystem = false): void {
  for (const frame of framesOfThisOrigin(window)) frame.ridealongActiveUntil = Date.now() + ACTIVATION_MS
  bySystem = fromSystem
}

/** The keys of a locator go straight to its frame, and count for those above it too. */
export async function activateAncestors(): Promise<void> {
  if (window === top || Date.now() - toldParentAt < RENEW_MS) return
  toldParentAt = Date.now()
  await sendToParent({ type: 'activated' })
}

/** One click opens one window, or one file chooser. */
export function consumeActivation(): void {
  for (const frame of framesOfThisOrigin(top ?? window)) frame.ridealongActiveUntil &&= 1
}

/** Whether the last activation was `input: 'os'`, which gets the browser's own dialogs, as a person does. */
export function isActivatedBySystem(): boolean {
  return bySystem
}

export function userActivation(): { isActive: boolean; hasBeenActive: boolean } {
  const until = (window as Holder).ridealongActiveUntil ?? 0
  return { isActive: Date.now() < until, hasBeenActive: until > 0 }
}
