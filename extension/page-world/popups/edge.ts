import type { StandInReport } from '../../../framework/shared/protocol/commands/popup.ts'
import type { PageLink } from '../link.ts'

export function reportStandIn(link: PageLink, is: StandInReport['is'], what: string): void {
  link.emit('standIn', { is, what } satisfies StandInReport)
}

/** Tells the test what a page has asked of a stand-in that it cannot do. The page may catch an error; the test fails. */
export class StandInEdge {
  constructor(
    private readonly link: PageLink,
    /** What the other window is to this one. */
    private readonly role: 'opener' | 'popup',
  ) {}

  /** Gives the error for the page. `verb` comes before the member, as in "read opener.app". */
  reached(verb: string, path: string[]): Error {
    const what = `${verb} ${this.#nameOf(path)}`
    reportStandIn(this.link, 'impossible', what)
    return new Error(`Ridealong's stand-in cannot ${what}. Set \`popups: 'real'\`.`)
  }

  /** For what the other window has asked of this one. */
  reachedFromOther(verb: string, path: string[]): void {
    reportStandIn(
      this.link,
      'impossible',
      `${verb} ${[this.role === 'opener' ? 'popup' : 'opener', ...path].join('.')}`,
    )
  }

  /** A member that is taken may yet be called. Only the test's end can tell that its value was wanted. */
  noteRead(path: string[]): void {
    reportStandIn(this.link, 'read', this.#nameOf(path))
  }

  noteUse(path: string[]): void {
    reportStandIn(this.link, 'used', this.#nameOf(path))
  }

  /** What a call gives. It may be dropped or awaited, and no more. */
  resultOf(path: string[]): object {
    const refuse = (): never => {
      throw this.reached('get the result of', path)
    }
    return new Proxy(
      {},
      { get: (_result, name) => (name === 'then' ? undefined : refuse()), has: refuse, ownKeys: refuse },
    )
  }

  #nameOf(path: string[]): string {
    return [this.role, ...path].join('.')
  }
}
