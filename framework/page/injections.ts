/** What a spec puts into every document of a page: init scripts and exposed functions. */
import { readFile } from 'node:fs/promises'
import { stringify } from 'devalue'
import { messageOf, RidealongError } from '../protocol/errors.ts'
import type { TabEvents } from '../protocol/events.ts'
import type { BrowserContext } from './context.ts'
import { argumentSource, decodeValue, isExpression, PRELUDE, sourceOf } from './evaluate.ts'
import type { Frame } from './frame.ts'
import type { Page } from './page.ts'
import type { Tab } from './tab.ts'

export type InitScript<Arg> = string | ((arg: Arg) => unknown) | { path?: string; content?: string }

export interface BindingSource {
  context: BrowserContext
  page: Page
  frame: Frame
}

export type Binding = (source: BindingSource, ...args: never[]) => unknown

/** The `content`, or the text of the file at `path`. */
export async function contentOf(
  { path, content }: { path?: string; content?: string },
  method: string,
): Promise<string> {
  if (typeof content === 'string') return content
  if (path === undefined) throw new RidealongError('InvalidArgument', `${method} needs a path or a content`)
  return readFile(path, 'utf8').catch((error: unknown) => {
    throw new RidealongError('InvalidArgument', `${method} could not read ${path}`, messageOf(error))
  })
}

async function initSource<Arg>(script: InitScript<Arg>, arg: Arg | undefined): Promise<string> {
  if (typeof script === 'function') return `${PRELUDE} ${sourceOf(script)}(${argumentSource(arg)})`
  if (arg !== undefined)
    throw new RidealongError('InvalidArgument', 'addInitScript() passes an argument only to a function')
  const text = typeof script === 'string' ? script : await contentOf(script ?? {}, 'addInitScript()')
  if (isExpression(`() => {${text}\n}`)) return text
  throw new RidealongError('InvalidArgument', 'the init script is not valid JavaScript', text.slice(0, 200))
}

/** The injections of a context, or those of a page, which come after its context's. */
export class Injections {
  readonly #scripts: string[] = []
  readonly #bindings = new Map<string, Binding>()
  /** The pages that these are in. */
  readonly #pages = new Map<Tab, Injections>()
  #sending: Promise<unknown> = Promise.resolve()

  constructor(private readonly outer?: Injections) {}

  /** Makes these the injections of `page`, and puts its context's into it. */
  async attach(tab: Tab, sourceOfCall: (frame: number) => BindingSource): Promise<void> {
    for (const holder of this.#chain) holder.#pages.set(tab, this)
    tab.on('closed', () => this.#chain.forEach((holder) => holder.#pages.delete(tab)))
    tab.on('binding', (call) => void this.#answer(tab, call, sourceOfCall(call.frame)))
    tab.on('initRefused', ({ url }) => {
      const remedy = 'Turn on "Allow User Scripts" in the details of the Ridealong extension, at chrome://extensions.'
      const summary = `the init scripts did not run in ${url}: its Content Security Policy or Permissions Policy forbids it`
      tab.scope.defer(() => Promise.reject(new RidealongError('EvaluateFailed', summary, remedy)))
    })
    await Promise.all([this.#sendScripts(tab), this.#sendBindings(tab)])
  }

  async addScript<Arg>(script: InitScript<Arg>, arg?: Arg): Promise<void> {
    this.#scripts.push(`try { (() => {${await initSource(script, arg)}\n})() } catch (error) { reportError(error) }`)
    await Promise.all([...this.#pages].map(([tab, own]) => own.#sendScripts(tab)))
  }

  async expose(name: string, binding: Binding): Promise<void> {
    if ([...this.#chain, ...this.#pages.values()].some((holder) => holder.#bindings.has(name)))
      throw new RidealongError('InvalidArgument', `a function named "${name}" has been exposed already`)
    this.#bindings.set(name, binding)
    await Promise.all([...this.#pages].map(([tab, own]) => own.#sendBindings(tab)))
  }

  get #chain(): Injections[] {
    return this.outer ? [this.outer, this] : [this]
  }

  async #sendScripts(tab: Tab): Promise<void> {
    const source = this.#chain.flatMap((holder) => holder.#scripts).join('\n')
    const send = (): Promise<void> => tab.send('scripts.setInit', { source })
    if (source) await (this.#sending = this.#sending.then(send, send))
  }

  async #sendBindings(tab: Tab): Promise<void> {
    const bindings = this.#chain.flatMap((holder) => [...holder.#bindings.keys()])
    if (bindings.length > 0) await tab.configure({ bindings })
  }

  async #answer(tab: Tab, { id, name, args, document }: TabEvents['binding'], source: BindingSource): Promise<void> {
    let outcome: { value: string } | { error: string }
    try {
      const binding = this.#chain.map((holder) => holder.#bindings.get(name)).find(Boolean)
      if (!binding) throw new Error(`${name} is not exposed`)
      outcome = { value: stringify(await binding(source, ...(decodeValue(args) as never[]))) }
    } catch (error) {
      outcome = { error: messageOf(error) }
    }
    // A page that has closed waits for nothing.
    await Promise.allSettled([tab.send('scripts.settle', { id, document, ...outcome })])
  }
}

/** An exposed function is a binding that is not told who calls it. */
export function bindingOf(callback: (...args: never[]) => unknown): Binding {
  return (_source, ...args) => callback(...args)
}
