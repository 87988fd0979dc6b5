import type { TestContext } from 'vitest'
import type { TestOptions } from '../../core/options/options.ts'
import { DEFAULT_TIMEOUT, PAGE_DEFAULTS } from '../../core/options/page-options.ts'
import { replayModeOfRun } from '../../core/options/replay-mode.ts'
import type { devices } from '../../features/emulation/devices.ts'
import { linkOf } from '../../fixtures/mac/desktop.ts'
import { Mac } from '../../fixtures/mac/mac.ts'
import { Net } from '../../fixtures/net/net.ts'
import { Browser, openContext, SESSION } from '../../fixtures/page/browser.ts'
import '../../fixtures/page/lacking.ts'
import { STATE, type BrowserContext } from '../../fixtures/page/context.ts'
import type { Page } from '../../fixtures/page/page.ts'
import type { APIRequestContext } from '../../fixtures/request/api-request.ts'
import type { SceneProfile } from '../../fixtures/scene/profiles/profile.ts'
import { observeDrawing, sceneOf, type Scene } from '../../fixtures/scene/scene.ts'
import { clientOf, type APIRequest } from './api.ts'
import { attachLastPictures } from './last-pictures.ts'
import { CONSTANT_FIXTURES } from './playwright-types.ts'
import { hookPreparesScene } from './scene-hooks.ts'
import { identityOfTest, notePluginOption } from './sign-in.ts'
import { beginSession, runSettings } from './test-session.ts'
import { downloaders } from './test-state.ts'
import { filmAttempt } from './video.ts'

/** What a test can ask for in its first parameter. */
export interface Fixtures extends TestOptions, Readonly<typeof CONSTANT_FIXTURES> {
  /** Calls an API, with cookies of its own. It starts signed in as `page` does. */
  request: APIRequestContext
  /** What a worker's fixture makes API clients with. */
  playwright: {
    /** The same as the export `request`. */
    request: APIRequest
    /** The same as the export `devices`. */
    devices: typeof devices
  }
  /** A blank page in a window of its own. */
  page: Page
  /** The traffic of that page, and of the others in its context. */
  net: Net
  /** What the page's canvases and drawings show, as objects. */
  scene: Scene
  /** Profiles of your own for `scene`, which are tried before the built-in ones. */
  sceneProfiles: SceneProfile[]
  /** The profile that `page` is in. */
  context: BrowserContext
  /** The way to a second profile. */
  browser: Browser
  /** The desktop and its native apps. */
  mac: Mac
}

type Definitions = {
  [Name in keyof Fixtures]:
    | Fixtures[Name]
    | ((context: Omit<Fixtures, Name> & TestContext, use: (value: Fixtures[Name]) => Promise<void>) => Promise<void>)
}

const DEFAULTS: TestOptions = {
  acceptDownloads: undefined,
  actionTimeout: undefined,
  allowOrigins: undefined,
  baseURL: undefined,
  contextOptions: undefined,
  locateOnlyVisible: undefined,
  navigationTimeout: undefined,
  profile: undefined,
  replay: 'off',
  signedOutWhen: undefined,
  signIn: undefined,
  slowMo: 0,
  storageState: undefined,
  timeout: DEFAULT_TIMEOUT,
  trace: false,
  video: 'off',
  ...PAGE_DEFAULTS,
}
export const OPTION_NAMES: (keyof TestOptions)[] = Object.keys(DEFAULTS).toSorted() as (keyof TestOptions)[]

function eachOption<Values = TestOptions>(valueOf: (name: keyof TestOptions) => unknown): Values {
  return Object.fromEntries(OPTION_NAMES.map((name) => [name, valueOf(name)])) as Values
}

function withContextOptions(options: TestOptions): TestOptions {
  const isUnset = (name: keyof TestOptions): boolean => options[name] === DEFAULTS[name]
  const taken = Object.entries(options.contextOptions ?? {}).filter(([name]) => isUnset(name as keyof TestOptions))
  return { ...options, ...Object.fromEntries(taken) }
}

// Vitest reads a fixture's needs from its parameters, and sets up only those that a test asks for.
/** @internal */
export const DEFINITIONS: Omit<Definitions, 'playwright'> = {
  ...CONSTANT_FIXTURES,
  request: ({ browser, task }, use) => use(clientOf(browser[SESSION], task)),

  // An option is a fixture, which is what lets `test.override` set it.
  ...eachOption<Pick<Definitions, keyof TestOptions>>(
    (name) =>
      ({ task }: TestContext, use: (value: unknown) => Promise<void>) => {
        notePluginOption(task, name)
        return use(runSettings().options[name] ?? DEFAULTS[name])
      },
  ),

  replay: ({}, use) => use(replayModeOfRun() ?? runSettings().options.replay ?? DEFAULTS.replay),

  browser: Object.assign(
    (given: TestOptions & TestContext, use: (browser: Browser) => Promise<void>) => {
      const options = withContextOptions(eachOption((name) => given[name]))
      const session = beginSession(given.task, options)
      filmAttempt(given.task, session, options.video)
      return use(new Browser(session))
    },
    { toString: () => `({ ${OPTION_NAMES.join(', ')} }) => {}` },
  ),

  context: async ({ browser, task }, use) => {
    const { signIn, storageState } = browser[SESSION].options as Partial<TestOptions>
    const identity = identityOfTest(browser[SESSION], task, { signIn, storageState })
    const context = await openContext(browser[SESSION], identity)
    await use(context)
    await attachLastPictures(context, task)
  },

  net: async ({ context, task }, use) => {
    const { network } = context[STATE]
    if (downloaders.has(task)) await network.expectDownloads()
    await use(new Net(network))
  },
  mac: ({ browser }, use) => use(new Mac(linkOf(browser[SESSION].scope))),

  page: async ({ context, task }, use) => {
    if (await hookPreparesScene(task)) await observeDrawing(context)
    await use(await context.newPage())
  },

  sceneProfiles: ({}, use) => use([]),
  scene: async ({ page, sceneProfiles }, use) => use(await sceneOf(page, sceneProfiles)),
}
