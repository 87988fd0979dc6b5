/** Runs jobs one after another, in the order of their coming. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve()

  take<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#last.then(job)
    this.#last = Promise.allSettled([result])
    return result
  }
}
