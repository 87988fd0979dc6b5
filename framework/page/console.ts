import { consoleEntrySchema, pageErrorSchema, type ConsoleEntry } from '../protocol/console.ts'
import { learnFromLogged } from '../secrets/traffic.ts'
import { decodeValue } from './evaluate.ts'
import type { Page } from './page.ts'
import type { Tab } from './tab.ts'

function argumentsOf({ args }: ConsoleEntry): unknown[] {
  try {
    return args ? (decodeValue(args) as unknown[]) : []
  } catch {
    // A page can forge an entry.
    return []
  }
}

/** One call of the page's console. */
export class ConsoleMessage {
  readonly #entry: ConsoleEntry
  readonly #page: Page

  /** @internal */
  constructor(entry: ConsoleEntry, page: Page) {
    this.#entry = entry
    this.#page = page
  }

  /** The method's name, but `warning` for `warn`. */
  type(): string {
    return this.#entry.type
  }

  text(): string {
    return this.#entry.text
  }

  /** Copies of the arguments as they were at the call. */
  args(): { jsonValue(): Promise<unknown> }[] {
    return argumentsOf(this.#entry).map((value) => ({ jsonValue: () => Promise.resolve(value) }))
  }

  /** Lines and columns count from 0. */
  location(): { url: string; lineNumber: number; columnNumber: number } {
    const [, url = '', line = 1, column = 1] = /([^\s(]+):(\d+):(\d+)\)?$/.exec(this.#entry.caller.slice(-2000)) ?? []
    return { url, lineNumber: Number(line) - 1, columnNumber: Number(column) - 1 }
  }

  page(): Page {
    return this.#page
  }

  toString(): string {
    return this.text()
  }
}

/** An uncaught error, as a context reports it. */
export interface WebError {
  error(): Error
  page(): Page
}

export function followConsole(page: Page, tab: Tab, report: (message: ConsoleMessage) => void): void {
  tab.onPageMessage('console', (payload) => {
    const entry = consoleEntrySchema.safeParse(payload).data
    if (!entry) return
    learnFromLogged(entry.text, () => argumentsOf(entry))
    report(new ConsoleMessage(entry, page))
  })
}

export function followErrors(tab: Tab, report: (error: Error) => void): void {
  tab.onPageMessage('pageerror', (payload) => {
    const entry = pageErrorSchema.safeParse(payload).data
    if (entry) report(Object.assign(new Error(entry.message), { name: entry.name, stack: entry.stack }))
  })
}
