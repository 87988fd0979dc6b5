import type { DialogAnswer, DialogRequest } from '../protocol/commands/dialog.ts'
import { RidealongError } from '../protocol/errors.ts'
import type { Page } from './page.ts'
import type { Tab } from './tab.ts'

type Reply = (answer: DialogAnswer) => void | Promise<void>

/** The key under which a dialog keeps the way to answer it for a spec that has not. */
const CLOSE: unique symbol = Symbol('close')

/** An `alert`, `confirm`, `prompt` or `beforeunload` prompt. Its page stands still until it is answered. */
export class Dialog {
  readonly #request: DialogRequest
  readonly #page: Page
  readonly #tab: Tab
  #reply: Reply | undefined

  /** @internal */
  constructor(request: DialogRequest, page: Page, tab: Tab, reply: Reply) {
    this.#request = request
    this.#page = page
    this.#tab = tab
    this.#reply = reply
  }

  type(): DialogRequest['type'] {
    return this.#request.type
  }

  message(): string {
    return this.#request.message
  }

  defaultValue(): string {
    return this.#request.defaultValue
  }

  page(): Page {
    return this.#page
  }

  /** `text` is what a `prompt` returns. */
  accept(text?: string): Promise<void> {
    return this.#answer('accept', { accept: true, text })
  }

  dismiss(): Promise<void> {
    return this.#answer('dismiss', { accept: false })
  }

  /** @internal */
  async [CLOSE](accept: boolean): Promise<void> {
    // If the page has gone meanwhile, so has the dialog.
    if (this.#reply) await Promise.allSettled([this.#send({ accept })])
  }

  #answer(verb: string, answer: DialogAnswer): Promise<void> {
    return this.#tab.scope.step(`${verb} the ${this.type()} dialog`, () => {
      if (answer.text === undefined || typeof answer.text === 'string') return this.#send(answer)
      throw new RidealongError('InvalidArgument', `accept() takes a string, and got ${typeof answer.text}`)
    })
  }

  async #send(answer: DialogAnswer): Promise<void> {
    const reply = this.#reply
    if (!reply) throw new RidealongError('InvalidArgument', `this ${this.type()} dialog has been answered already`)
    this.#reply = undefined
    await reply(answer)
  }
}

/** Those who may listen for a page's dialogs: the page and its context. */
export interface DialogAudience {
  listens(): boolean
  tell(dialog: Dialog, onError: () => void): void
}

function replyTooLate({ type }: DialogRequest, { accept }: DialogAnswer): void {
  if (type === 'alert' || accept === (type === 'beforeunload')) return
  throw new RidealongError(
    'Unsupported',
    `could not answer the ${type} dialog: its page has gone on as if nobody listened`,
    'That frame may use neither synchronous requests nor cookies, so it cannot wait for an answer.',
  )
}

/** The dialogs of one page. */
export class Dialogs {
  readonly #open = new Set<Dialog>()

  constructor(
    private readonly page: Page,
    private readonly tab: Tab,
    private readonly audience: DialogAudience,
  ) {
    tab.on('dialog', ({ id, waits, ...request }) =>
      this.#raise(request, (answer) =>
        waits ? tab.send('dialog.answer', { id, ...answer }) : replyTooLate(request, answer),
      ),
    )
  }

  /** What to tell a step that has run out of time, if a dialog is the cause. */
  get obstacle(): string | undefined {
    const [dialog] = this.#open
    if (!dialog) return undefined
    const remedy = "A 'dialog' listener has to call accept() or dismiss(), before the step that raised it can end."
    return `Its ${dialog.type()} dialog ${JSON.stringify(dialog.message())} is still open.\n${remedy}`
  }

  /** Before a navigation from outside the page, which closes dialogs as in a browser. False if the spec chose to stay. */
  async mayLeave(evenUnheard = false): Promise<boolean> {
    await Promise.all([...this.#open].map((dialog) => dialog[CLOSE](false)))
    // With no listener the answer is yes, and the page's own listeners run during the navigation.
    if (!(evenUnheard || this.audience.listens()) || !(await this.#call('objectsToLeaving'))) return true
    let accepted: boolean | undefined
    this.#raise({ type: 'beforeunload', message: '', defaultValue: '' }, ({ accept }) => {
      accepted = accept
      this.tab.changed.notify()
    })
    if ((await this.tab.until(() => accepted, this.tab.navigationTimeoutOf())) === undefined)
      throw new RidealongError('DialogOpen', 'could not leave the page', this.obstacle)
    if (!accepted) await this.#call('stay')
    return accepted!
  }

  /** A page that cannot be reached, such as an error page, has no say. */
  async #call(name: string): Promise<boolean> {
    const target = { query: [], title: 'ask the page', timeout: 0 }
    return (await this.tab.inFrame('world.call', target, { name }).catch(() => false)) === true
  }

  #raise(request: DialogRequest, reply: Reply): void {
    const dialog = new Dialog(request, this.page, this.tab, (answer) => {
      this.#open.delete(dialog)
      return reply(answer)
    })
    this.#open.add(dialog)
    const unheard = (): void => void dialog[CLOSE](request.type === 'beforeunload')
    if (this.audience.listens()) this.audience.tell(dialog, unheard)
    else unheard()
  }
}
