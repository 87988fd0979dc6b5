import { command, type Command } from '../command-line/command.ts'
import { ACTING, FROM_ENV, IN_TAB, NEEDED_TARGET, PART, TARGET, textFromEnv } from './parameters.ts'

const actions = (): Promise<typeof import('../commands/actions.ts')> => import('../commands/actions.ts')
const navigation = (): Promise<typeof import('../commands/navigation.ts')> => import('../commands/navigation.ts')

export const actingCommands: Command[] = [
  command({
    name: 'click',
    summary: 'Click an element',
    args: { target: TARGET },
    options: {
      text: { about: 'In place of a target, the element with this text' },
      double: { about: 'Twice', type: 'boolean' },
      button: { about: 'By default the left one', choices: ['left', 'right', 'middle'] },
      ...ACTING,
    },
    examples: ['click e5', "click 'button:Delete' --accept", "click '#menu' --button right"],
    live: async () => (await actions()).click,
  }),
  command({
    name: 'fill',
    summary: 'Set a field at once, or several, and submit',
    args: { target: TARGET, text: { about: 'A text, an option, or on or off', alias: 'value' } },
    options: {
      fields: { about: 'A list of { selector, value }', type: 'json', value: 'JSON' },
      submit: { about: 'Afterwards: enter, form, auto, or the target to click', value: 'HOW' },
      ...FROM_ENV,
      ...ACTING,
    },
    examples: [
      'fill textbox:Email ada@shop.example',
      `fill --fields '[{"selector":"#q","value":"tea"}]' --submit auto`,
    ],
    prepare: textFromEnv,
    live: async () => (await import('../commands/fill.ts')).fill,
  }),
  command({
    name: 'type',
    summary: 'Type key by key, in place of what a field holds',
    details: 'With only a text, it goes to whatever has the focus, and nothing is cleared.',
    args: { target: TARGET, text: { about: 'What to type', alias: 'keys' } },
    options: {
      append: { about: 'After what the field holds', type: 'boolean' },
      submit: { about: 'The key to press afterwards', choices: ['enter', 'tab'] },
      ...FROM_ENV,
      ...ACTING,
    },
    examples: ['type e3 teapot --submit enter', "type 'and more'"],
    prepare: (input) =>
      input.text === undefined && input.env === undefined
        ? { ...input, target: undefined, text: input.target }
        : textFromEnv(input),
    live: async () => (await actions()).type,
  }),
  command({
    name: 'select',
    summary: 'Choose in a <select>',
    args: {
      target: NEEDED_TARGET,
      options: { about: 'Labels or values', type: 'list', required: true, alias: 'value' },
    },
    options: ACTING,
    examples: ['select combobox:Delivery Express'],
    live: async () => (await actions()).select,
  }),
  command({
    name: 'hover',
    summary: 'Move the pointer onto an element',
    args: { target: NEEDED_TARGET },
    options: ACTING,
    examples: ['hover link:Account'],
    live: async () => (await actions()).hover,
  }),
  command({
    name: 'focus',
    summary: 'Focus an element, and make its tab the current one; no window is raised',
    args: { target: TARGET },
    options: IN_TAB,
    examples: ['focus e3'],
    live: async () => (await actions()).focus,
  }),
  command({
    name: 'keys',
    summary: 'Press keys and chords',
    args: { keys: { about: 'By their names in Playwright', type: 'list', required: true } },
    options: { on: { about: 'Focus this first', value: 'TARGET' }, ...ACTING },
    examples: ['keys Escape', 'keys ControlOrMeta+a Backspace --on e3'],
    live: async () => (await actions()).keys,
  }),
  command({
    name: 'drag',
    summary: 'Drag one element onto another',
    args: { target: NEEDED_TARGET, to: { about: 'The target to drop it on', required: true } },
    options: ACTING,
    examples: ['drag e8 e12'],
    live: async () => (await actions()).drag,
  }),
  command({
    name: 'scroll',
    summary: 'Scroll the page or a panel, or bring an element into view',
    args: {
      direction: { about: 'up, down (the default), left, right, top, bottom, or a target to bring into view' },
      amount: { about: 'In pixels. By default nearly a screen', type: 'number' },
    },
    options: { target: { ...TARGET, about: 'Scroll the panel that holds this' }, ...IN_TAB },
    examples: ['scroll', 'scroll up 300', 'scroll bottom --target list:Messages', 'scroll heading:Reviews'],
    live: async () => (await actions()).scroll,
  }),
  command({
    name: 'dispatch',
    summary: 'Dispatch a DOM event, with no checks and no default action of ours',
    args: {
      target: NEEDED_TARGET,
      event: { about: 'Its type', required: true },
      init: { about: 'Its fields, as JSON', type: 'json', alias: 'eventInit' },
    },
    options: ACTING,
    examples: ['dispatch form submit', `dispatch e3 keydown '{"key":"Escape"}'`],
    live: async () => (await actions()).dispatch,
  }),
  command({
    name: 'dismiss',
    summary: 'Close overlays, and decline consent where that can be done',
    options: { neverAccept: { about: 'Leave a cookie banner that can only be accepted', type: 'boolean' }, ...IN_TAB },
    live: async () => (await actions()).dismiss,
  }),
  command({
    name: 'navigate',
    summary: 'Go to a URL, without printing the page',
    args: { url: { about: 'A whole URL, or a path', required: true } },
    options: IN_TAB,
    examples: ['navigate /cart'],
    starts: true,
    live: async () => (await navigation()).navigate,
  }),
  command({ name: 'back', summary: 'Go back', options: IN_TAB, live: async () => (await navigation()).back }),
  command({ name: 'forward', summary: 'Go forward', options: IN_TAB, live: async () => (await navigation()).forward }),
  command({ name: 'reload', summary: 'Reload', options: IN_TAB, live: async () => (await navigation()).reload }),
  command({
    name: 'wait-stable',
    summary: 'Wait until the page, or a part, has stopped loading and changing',
    args: PART,
    options: {
      quiet: { about: 'For how long; by default 200', type: 'number', value: 'MS' },
      ignore: { about: 'Requests not to wait for', type: 'list', value: 'GLOB' },
      ...IN_TAB,
    },
    examples: ['wait-stable', 'wait-stable main --quiet 1000 --timeout 20000'],
    live: async () => (await navigation()).waitStable,
  }),
]
