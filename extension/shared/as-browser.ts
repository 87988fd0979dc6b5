/** Taken before a page can replace it. */
const postTask = scheduler.postTask.bind(scheduler)

/**
 * Runs `act` with no script beneath it, as Chrome's own input does. Promises and mutation observers then run after each
 * listener of an event that it dispatches, and not after the last. That is where frameworks render.
 *
 * Chrome reads `then` of a task's result itself, outside any script. It is no promise of Chrome's, so
 * `specs/parity/input-rules.spec.ts` pins it. The priority keeps the page's timers out from between two events of one
 * click or key, which for real input share a task.
 */
export function asBrowser<T>(act: () => T | Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    let isRead = false
    const result = {
      // oxlint-disable-next-line unicorn/no-thenable
      get then(): undefined {
        // Chrome reads it twice.
        if (isRead) return undefined
        isRead = true
        try {
          resolve(act())
        } catch (error) {
          reject(error)
        }
        return undefined
      },
    }
    postTask(() => result, { priority: 'user-blocking' }).catch(reject)
  })
}
