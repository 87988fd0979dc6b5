/** What a user builds on our types. With `declaration`, the compiler has to find a public name for each inferred type. */
const FIXTURES = `import { expect as baseExpect, test as base, RidealongError, type Locator, type Page } from 'ridealong'

export class Editor {
  constructor(readonly page: Page) {}
  get keyboard() {
    return this.page.keyboard
  }
  readonly save = () => this.page.getByRole('button', { name: 'Save' })
}

export const test = base.extend<{ editor: Editor }, { account: string }>({
  account: [({}, use, { workerIndex }) => use('user' + workerIndex), { scope: 'worker' }],
  editor: ({ page }, use) => use(new Editor(page)),
})

export const expect = baseExpect.extend({
  async toHaveAmount(locator: Locator, amount: number) {
    return { pass: Number(await locator.textContent()) === amount, message: () => (this.isNot ? 'same' : 'other') }
  },
})

export const isTimeout = (error: unknown) => error instanceof RidealongError && error.code === 'Timeout'
`

const SPEC = `import type { Page } from 'ridealong'
import { expect, test } from './fixtures.js'

test('is typed', async ({ editor, account }) => {
  await editor.keyboard.type(account)
  await expect(editor.save()).toHaveAmount(3).then(() => undefined)
  await expect.soft(editor.save()).not.toHaveAmount(4)
  await expect(editor.save()).not.toBeHidden()
  // @ts-expect-error The amount is a number.
  await expect(editor.save()).toHaveAmount('3')
  // @ts-expect-error There is no such matcher.
  await expect(editor.save()).toHaveAmmount(3)
})

// These gave nothing in 0.1.0.
export const stub = (page: Page): Promise<void> => page.route('/api', (route) => route.abort())
export const prepare = (page: Page): Promise<void> => page.addInitScript('window.early = 1')
export const expose = (page: Page): Promise<void> => page.exposeFunction('ask', () => 1)
export const style = (page: Page): Promise<void> => page.addStyleTag({ content: 'p { color: red }' })
export const unstub = async (page: Page) => (await page.route('/api', (route) => route.abort())).dispose()

export const offered: Extract<Parameters<Page['getByRole']>[0], 'checkbox'> = 'checkbox'
`

const CLASSES =
  `App AppLocator Browser BrowserContext ConsoleMessage Dialog Download Frame FrameLocator Keyboard Locator Mac
  Mouse Net Page Request Response Route Scene SceneLocator TestInfo`.split(/\s+/)

/** Spells out each member of each class, and so names all that they take and give. */
const MEMBERS = `import type * as api from 'ridealong'
import { ridealong } from 'ridealong/config'

declare function members<T>(): { [Name in keyof T & string]: T[Name] }
export const plugin = ridealong()
${CLASSES.map((name) => `export const of${name} = members<api.${name}>()`).join('\n')}
`

export const TYPED_PROJECT = {
  'fixtures.ts': FIXTURES,
  'editor.spec.ts': SPEC,
  'members.ts': MEMBERS,
  'tsconfig.json': JSON.stringify({
    compilerOptions: {
      strict: true,
      declaration: true,
      emitDeclarationOnly: true,
      skipLibCheck: false,
      outDir: 'out',
      module: 'nodenext',
      types: ['node'],
    },
  }),
}
