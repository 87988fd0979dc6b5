/** Longer chains of promises than this are rare between two events of one key press or click. */
const MICROTASK_DEPTH = 24

/** After a real event the microtask queue is emptied. That is where frameworks render and editors read the DOM. */
export async function microtasks(): Promise<void> {
  for (let turn = 0; turn < MICROTASK_DEPTH; turn++) await Promise.resolve()
}
