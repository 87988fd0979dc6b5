import { command, type Command } from '../command-line/command.ts'
import { ACTING, FULL, IN_TAB, NEEDED_TARGET, PART, READING, TARGET } from './parameters.ts'

const reading = (): Promise<typeof import('../commands/reading.ts')> => import('../commands/reading.ts')
const state = (): Promise<typeof import('../commands/page-state.ts')> => import('../commands/page-state.ts')

export const readingCommands: Command[] = [
  command({
    name: 'tree',
    summary: 'The whole accessibility tree, with refs',
    args: PART,
    options: { controls: { about: 'Only what can be acted on, with headings', type: 'boolean' }, ...READING },
    examples: ['tree', 'tree main --controls'],
    live: async () => (await reading()).tree,
  }),
  command({
    name: 'text',
    summary: 'The text, with tables as rows',
    args: PART,
    options: READING,
    examples: ['text', 'text table: --json'],
    live: async () => (await reading()).text,
  }),
  command({
    name: 'html',
    summary: 'The HTML as it is now',
    args: PART,
    options: READING,
    examples: ['html e7'],
    live: async () => (await reading()).html,
  }),
  command({
    name: 'find',
    summary: 'The refs and locators of what matches; exit code 1 if nothing does',
    args: { query: { about: 'Words, role:name or a CSS selector', required: true, alias: 'selector' } },
    options: IN_TAB,
    examples: ["find 'add to cart'", 'find button:', "find '.price'"],
    live: async () => (await reading()).find,
  }),
  command({
    name: 'diff',
    summary: 'What has changed in the tree since it was last printed',
    options: READING,
    live: async () => (await reading()).diff,
  }),
  command({
    name: 'style',
    summary: "An element's computed style",
    args: { target: NEEDED_TARGET, properties: { about: 'By default the most telling ones', type: 'list' } },
    options: IN_TAB,
    examples: ['style e5', 'style button:Order color z-index'],
    live: async () => (await reading()).style,
  }),
  command({
    name: 'handlers',
    summary: 'The React handlers of an element and its ancestors',
    args: { target: NEEDED_TARGET },
    options: READING,
    examples: ['handlers e5'],
    live: async () => (await reading()).handlers,
  }),
  command({
    name: 'captcha',
    summary: 'Say whether the page shows a captcha; it is never solved',
    options: { action: { about: 'There is only one', choices: ['detect'] }, ...IN_TAB },
    live: async () => (await import('../commands/survey.ts')).captcha,
  }),
  command({
    name: 'screenshot',
    summary: 'Write a picture, with secrets greyed out',
    args: { file: { about: 'A .png, .jpg or .webp. By default under .ridealong/screenshots', alias: 'path' } },
    options: { target: TARGET, fullPage: { about: 'All of the page', type: 'boolean' }, ...IN_TAB },
    examples: ['screenshot', 'screenshot cart.png --target main'],
    live: async () => (await state()).screenshot,
  }),
  command({
    name: 'eval',
    summary: 'Run JavaScript in the page, and print its value',
    args: { code: { about: 'An expression, or a function to call', required: true, alias: 'expression' } },
    options: { on: { about: 'A target, which the function gets', value: 'TARGET' }, ...ACTING, ...FULL },
    examples: ['eval document.title', "eval '(field) => field.validity.valid' --on e4"],
    live: async () => (await state()).evaluateCode,
  }),
  command({
    name: 'cookies',
    summary: "The current page's cookies; their values only with --reveal",
    options: IN_TAB,
    live: async () => (await state()).cookies,
  }),
  command({
    name: 'storage',
    summary: 'localStorage and sessionStorage',
    args: { key: { about: 'Only this one' } },
    options: READING,
    examples: ['storage', 'storage cart --json'],
    live: async () => (await state()).storage,
  }),
]
