import { fromWireError } from '../errors.ts'
import type { Reply } from './messages.ts'

interface Call<Tag> {
  resolve(result: unknown): void
  reject(error: Error): void
  tag: Tag
}

/** Requests that await their replies. */
export class PendingCalls<Tag = undefined> {
  readonly #calls = new Map<number, Call<Tag>>()
  #lastId = 0

  /** `send` gets the id that the reply has to carry. */
  start(send: (id: number) => void, tag: Tag): Promise<unknown> {
    const id = ++this.#lastId
    return new Promise((resolve, reject) => {
      // First, since a reply may come before `send` returns.
      this.#calls.set(id, { resolve, reject, tag })
      try {
        send(id)
      } catch (error) {
        this.#calls.delete(id)
        throw error
      }
    })
  }

  settle({ id, result, error }: Reply): void {
    const call = this.#calls.get(id)
    this.#calls.delete(id)
    if (error) call?.reject(fromWireError(error))
    else call?.resolve(result)
  }

  /** Rejects each call for which `errorFor` gives an error. */
  fail(errorFor: (tag: Tag) => Error | undefined): void {
    for (const [id, call] of this.#calls) {
      const error = errorFor(call.tag)
      if (!error) continue
      this.#calls.delete(id)
      call.reject(error)
    }
  }
}
