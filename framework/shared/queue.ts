/** Runs jobs one after another, in the order in which they were added. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve()

  run<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#last.then(job)
    this.#last = Promise.allSettled([result])
    return result
  }
}
