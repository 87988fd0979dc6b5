/** The path of a page with this body, on the fixture server. */
export function show(html: string, more: Record<string, string | number> = {}) {
  return `/pages/show?${new URLSearchParams({ html, ...more } as Record<string, string>).toString()}`
}

/** What `work` rejects with, as it is printed. */
export function failureOf(work: PromiseLike<unknown>) {
  return Promise.resolve(work).then(
    () => 'no failure',
    (error: Error) => `${error.name}: ${error.message}`,
  )
}

/** Long enough to look once, where the point is that the wait fails. */
export const BRIEFLY = { timeout: 50 }
