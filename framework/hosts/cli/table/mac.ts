import { command, type Command } from '../command-line/command.ts'
import { FROM_ENV, FULL, textFromEnv } from './parameters.ts'

const mac = (): Promise<typeof import('../commands/mac.ts')> => import('../commands/mac.ts')
const TARGET = { about: 'A ref from `mac tree`, role:name, or its text', alias: 'selector' } as const
const IN_APP = { app: { about: 'A running app; by default the last one used', value: 'ID' } } as const

export const macCommands: Command[] = [
  command({
    name: 'mac apps',
    summary: 'The running apps, and whether `mac.allow` in the config covers each',
    starts: true,
    live: async () => (await mac()).apps,
  }),
  command({
    name: 'mac launch',
    summary: 'Start an app in the background, and print its tree',
    details: 'It has to be in `mac.allow` in the config. It quits when the session ends.',
    args: { id: { about: 'Its bundle identifier', required: true }, args: { about: 'For the app', type: 'list' } },
    options: FULL,
    examples: ['mac launch com.apple.calculator'],
    starts: true,
    live: async () => (await mac()).launch,
  }),
  command({
    name: 'mac tree',
    summary: "An app's tree, with refs",
    args: { target: TARGET },
    options: { ...IN_APP, ...FULL },
    examples: ['mac tree --app com.example.orders'],
    starts: true,
    live: async () => (await mac()).tree,
  }),
  command({
    name: 'mac act',
    summary: 'Click, fill or press in an app, and print what has changed',
    args: { target: { ...TARGET, required: true }, text: { about: 'A text, an option, or on or off' } },
    options: { keys: { about: 'Keys to press afterwards' }, ...FROM_ENV, ...IN_APP, ...FULL },
    examples: ['mac act button:Save', 'mac act textbox:Name Ada --keys Enter'],
    prepare: textFromEnv,
    live: async () => (await mac()).act,
  }),
  command({
    name: 'mac keys',
    summary: 'Press keys in an app',
    args: { keys: { about: 'Keys and chords', type: 'list', required: true } },
    options: { ...IN_APP, ...FULL },
    examples: ['mac keys ControlOrMeta+s'],
    live: async () => (await mac()).keys,
  }),
  command({
    name: 'mac menu',
    summary: 'Choose a menu item, or list a menu',
    args: { path: { about: 'The titles that lead to it. With fewer than two, it lists', type: 'list' } },
    options: { list: { about: 'List this submenu', type: 'boolean' }, ...IN_APP, ...FULL },
    examples: ['mac menu File', "mac menu File 'Save As'"],
    live: async () => (await mac()).menu,
  }),
  command({
    name: 'mac windows',
    summary: "An app's windows",
    options: IN_APP,
    live: async () => (await mac()).windows,
  }),
  command({
    name: 'mac screenshot',
    summary: "Write a picture of an app's front window",
    args: { file: { about: 'A .png. By default under .ridealong/screenshots', alias: 'path' } },
    options: IN_APP,
    live: async () => (await mac()).screenshot,
  }),
  command({
    name: 'mac quit',
    summary: 'Quit an app that the session has launched',
    options: IN_APP,
    live: async () => (await mac()).quit,
  }),
]
