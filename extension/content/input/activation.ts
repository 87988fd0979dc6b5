/** User activation as the page reads it: https://html.spec.whatwg.org/multipage/interaction.html#tracking-user-activation */

/** How long Chrome keeps transient activation. */
const LIFESPAN_MS = 5000

let activatedAt: number | undefined
let bySystem = false

export function activate(fromSystem = false): void {
  activatedAt = performance.now()
  bySystem = fromSystem
}

/** Whether the last activation was `input: 'os'`, which gets the browser's own dialogs, as a person does. */
export function isActivatedBySystem(): boolean {
  return bySystem
}

export function userActivation(): { isActive: boolean; hasBeenActive: boolean } {
  return {
    isActive: activatedAt !== undefined && performance.now() - activatedAt < LIFESPAN_MS,
    hasBeenActive: activatedAt !== undefined,
  }
}
