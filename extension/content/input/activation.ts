/** User activation as the page reads it: https://html.spec.whatwg.org/multipage/interaction.html#tracking-user-activation */

/** How long Chrome keeps transient activation. */
const LIFESPAN_MS = 5000

let activatedAt: number | undefined

export function activate(): void {
  activatedAt = performance.now()
}

export function userActivation(): { isActive: boolean; hasBeenActive: boolean } {
  return {
    isActive: activatedAt !== undefined && performance.now() - activatedAt < LIFESPAN_MS,
    hasBeenActive: activatedAt !== undefined,
  }
}
