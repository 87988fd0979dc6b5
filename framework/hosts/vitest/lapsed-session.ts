/** Notices that a context which should be signed in has landed on a sign-in page. */
import { runInThisContext } from 'node:vm'
import type { SignedOutWhen } from '../../core/options/options.ts'
import type { Step, StepGuard } from '../../core/steps/scope.ts'
import { PRELUDE } from '../../driver/tab/evaluate.ts'
import { TARGET, Target } from '../../driver/tab/target.ts'
import { matchesUrl } from '../../driver/tab/urls.ts'
import type { TestSession } from '../../fixtures/page/browser.ts'
import type { ContextState } from '../../fixtures/page/context-state.ts'
import { STATE } from '../../fixtures/page/context.ts'
import type { Identity } from '../../fixtures/page/identity.ts'
import type { Page } from '../../fixtures/page/page.ts'
import { asksForSecret, isSignInAddress, looksLikeSignIn } from '../../fixtures/page/sign-in-page.ts'
import { hasCode, messageOf, RidealongError } from '../../shared/errors.ts'
import { pause } from '../../shared/signal.ts'

/** Has the person sign in on `page`, which `isDone` tells. Absent where there is nobody to ask. */
export type AskPerson = (page: Page, isDone: () => Promise<boolean>) => Promise<void>

/** Steps that change nothing on a site, and so can be done again. */
const PASSIVE = /^(?:go to|reload|wait for|read|count|open a page|connect to)\b/
const SIGNING_OUT = /(?:sign|log)[ _-]?(?:out|off)|^clear cookies$/i
/** Single sign-on passes through its sign-in page by itself. */
const PASSING_MS = 5000
const LOOK_MS = 200
const ON_PURPOSE = 'A test that goes there on purpose takes test.use({ signedOutWhen: false }).'

const withoutQuery = (url: string): string => url.split('?')[0]!
const askedUrl = (page: Page): string | undefined => page[TARGET].tab.askedUrl

/** Whether an assertion that has passed would have done so on any other page too. */
async function saysAbsent(title: string, target: Target): Promise<boolean> {
  if (/\.not\.(?!toBeHidden)\w+\(\)$/.test(title)) return true
  return target.query.length > 0 && (await target.read('count', { read: 'count' }, { ifNoFrame: 0 })) === 0
}

/** The plugin's function, in a worker, where it lacks the config's variables. */
export function ruleFromSource(source: string): SignedOutWhen {
  const rule = runInThisContext(`(() => {${PRELUDE} return ${source}})()`) as (...args: unknown[]) => boolean
  async function explained(...args: unknown[]): Promise<boolean> {
    try {
      return await Promise.resolve(rule(...args))
    } catch (error) {
      if (!(error instanceof ReferenceError)) throw error
      const remedy = "It runs in each worker, without the config's variables and imports. Write their values into it."
      throw new RidealongError('InvalidOption', `the function \`signedOutWhen\` threw: ${error.message}`, remedy)
    }
  }
  return Object.defineProperty(explained, 'length', { value: rule.length })
}

class SessionWatch implements StepGuard {
  /** Once the test has done something on the site, it may have signed out itself. */
  #hasActed = false
  /** It has asked to be signed out, or has asserted something that the sign-in page shows. */
  #meansIt = false
  #recovering: Promise<boolean> | undefined

  constructor(
    private readonly context: ContextState,
    private readonly identity: Identity,
    private readonly when: Exclude<SignedOutWhen, false> | undefined,
    private readonly askPerson: AskPerson | undefined,
  ) {}

  async around<T>(step: Step, run: () => Promise<T>): Promise<T> {
    const isPassive = step.kind === 'assertion' || PASSIVE.test(step.title)
    this.#hasActed ||= step.title === 'clear cookies' || (!isPassive && this.#pages.length > 0)
    this.#meansIt ||= !isPassive && SIGNING_OUT.test(step.title)
    if (this.when === undefined) return run()
    let result: T
    try {
      result = await run()
    } catch (error) {
      const mayRepeat = isPassive || hasCode(error, 'ElementNotFound')
      if ((await this.#recover(error)) && mayRepeat) return run()
      throw error
    }
    // What an assertion found on a sign-in page, such as that an error is absent, says nothing about the app.
    const hasRecovered = (!this.#hasActed || (await this.#provesNothing(step))) && (await this.#recover())
    return hasRecovered && !step.title.startsWith('wait for') ? run() : result
  }

  async beforeBaseline(): Promise<void> {
    if (this.when === undefined && this.#hasActed) return
    const page = await this.#findSignedOut()
    if (page) throw this.#error(page, 'No baseline is written from that page.')
  }

  async #provesNothing({ kind, title, subject }: Step): Promise<boolean> {
    if (this.#meansIt || kind !== 'assertion' || !(subject instanceof Target)) return false
    if ((await this.#findSignedOut())?.[TARGET].tab !== subject.tab) return false
    if (await saysAbsent(title, subject)) return true
    this.#meansIt = true
    return false
  }

  get #pages(): Page[] {
    return [...this.context.open].filter((page) => /^https?:/.test(page.url()))
  }

  async #matches(url: string, page: Page): Promise<boolean> {
    const { when } = this
    if (when === undefined) return looksLikeSignIn(page)
    if (typeof when === 'function') return when(new URL(url), page)
    const forms = [url, withoutQuery(url), url.split(/[?#]/)[0]!]
    return forms.some((form) => matchesUrl(form, when, this.context.options.baseURL))
  }

  /** A rule that looks at the page cannot judge an address alone. */
  async #wasAskedFor(page: Page): Promise<boolean> {
    const url = askedUrl(page)
    if (url === undefined) return false
    const looksAtPage = this.when === undefined || (typeof this.when === 'function' && this.when.length > 1)
    return looksAtPage ? isSignInAddress(url) : this.#matches(url, page)
  }

  async #findSignedOut(): Promise<Page | undefined> {
    for (const page of this.#pages) {
      if ((await this.#matches(page.url(), page)) && !(await this.#wasAskedFor(page))) return page
    }
    return undefined
  }

  /** Whether the context was signed out and no longer is. Throws if it stays so. Steps that overlap share one look. */
  #recover(failure?: unknown): Promise<boolean> {
    return (this.#recovering ??= this.#signInAgain(failure).finally(() => (this.#recovering = undefined)))
  }

  async #signInAgain(failure: unknown): Promise<boolean> {
    const { scope, lease } = this.context
    if (scope.signal.aborted) return false
    let page = await this.#findSignedOut()
    const deadline = Date.now() + (failure ? 0 : Math.min(scope.timeoutOf(), PASSING_MS))
    while (page && Date.now() < deadline) page = await pause(LOOK_MS).then(() => this.#findSignedOut())
    if (!page) return false
    if (!this.askPerson || lease.browser.throwaway) {
      if (hasCode(failure, 'SignedOut')) throw failure
      throw this.#error(page, failure ? `The step failed there: ${messageOf(failure).split('\n')[0]}` : undefined)
    }
    const [shown, asked] = [page, askedUrl(page)]
    await this.askPerson(shown, () => this.#isSignedIn(shown, asked))
    if (asked !== undefined && !this.#hasActed && shown.url() !== asked) await shown.goto(asked)
    return true
  }

  /** Signing in may lead over other sites, and over a page that asks for a code. */
  async #isSignedIn(page: Page, asked: string | undefined): Promise<boolean> {
    const url = page.url()
    if (asked !== undefined && new URL(url).origin !== new URL(asked).origin) return false
    await page.waitForLoadState()
    if (await this.#matches(url, page)) return false
    return (url === asked || !(await asksForSecret(page))) && page.url() === url
  }

  #error(page: Page, detail?: string): RidealongError {
    const { throwaway, profile } = this.context.lease.browser
    const { name } = this.identity
    const [who, remedy] = !throwaway
      ? [`the profile "${profile}"`, 'Sign in there, and run the tests again.']
      : name
        ? [name, 'Its session has lapsed or was not saved whole. Sign in anew, and save the state again.']
        : [
            'this throwaway browser',
            'Set `signIn` or `storageState`, which stand in for you where you are not attached.',
          ]
    const evidence = this.when === undefined ? 'looks like a sign-in page' : 'matches `signedOutWhen`'
    const cause = `The page is at ${withoutQuery(page.url())}, which ${evidence}.`
    return new RidealongError('SignedOut', `${who} is signed out`, cause, detail, remedy, ON_PURPOSE)
  }
}

/** Watches each context of `session` that should be signed in. Gives what a failure should say of where it ended. */
export function watchForLapse(
  session: TestSession,
  when: SignedOutWhen | undefined,
  askPerson: AskPerson | undefined,
): () => Promise<string | undefined> {
  const contexts: { context: ContextState; hasSession: boolean }[] = []
  session.contextHooks.add(({ [STATE]: context }, identity) => {
    if (when === false || identity.signingIn) return
    const hasSession = identity.name !== undefined || !context.lease.browser.throwaway
    contexts.push({ context, hasSession })
    if (hasSession || (identity.person && when !== undefined))
      session.scope.guards.add(new SessionWatch(context, identity, when, askPerson))
  })
  return async () => {
    // A visitor has no session to lose. A password field on the very page that they asked for tells nothing.
    const pages = contexts.flatMap(({ context, hasSession }) =>
      [...context.open].filter((page) => hasSession || page.url() !== askedUrl(page)),
    )
    for (const page of pages) {
      if (isSignInAddress(askedUrl(page) ?? '') || !(await looksLikeSignIn(page))) continue
      const remedy = when === undefined ? ' With `signedOutWhen`, a lapsed session stops the run at once.' : ''
      return `The test ended on a sign-in page, ${withoutQuery(page.url())}, so it may be signed out.${remedy}`
    }
    return undefined
  }
}
