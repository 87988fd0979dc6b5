import { command, type Command } from '../command-line/command.ts'
import { START_OPTIONS } from '../command-line/input.ts'
import { ACTING, FROM_ENV, NEEDED_TARGET, PART, READING, textFromEnv } from './parameters.ts'

export const exploreCommands: Command[] = [
  command({
    name: 'open',
    summary: 'Go to a page, wait for it, and print its controls and text',
    details: 'The first command starts a live session, which keeps its tabs and refs until `ridealong stop`.',
    args: { url: { about: 'A whole URL, or a path', required: true } },
    options: { new: { about: 'In a new tab', type: 'boolean' }, ...READING },
    examples: ['open https://shop.example', 'open /cart --browser launch'],
    starts: true,
    live: async () => (await import('../commands/navigation.ts')).open,
  }),
  command({
    name: 'read',
    summary: 'Print the controls and the text of the page, or of a part',
    args: PART,
    options: READING,
    examples: ['read', 'read e12', 'read dialog:Settings --json'],
    live: async () => (await import('../commands/reading.ts')).read,
  }),
  command({
    name: 'act',
    summary: 'Click, fill or press, then wait and print what has changed',
    details:
      'With a text it fills a field, chooses an option, or turns a checkbox on or off. With neither text nor keys it clicks.',
    args: { target: NEEDED_TARGET, text: { about: 'The value to give it' } },
    options: {
      keys: { about: 'Keys to press afterwards, with spaces between them' },
      ...FROM_ENV,
      ...ACTING,
      ...READING,
    },
    examples: ['act e5', 'act searchbox: teapot --keys Enter', 'act textbox:Password --env SHOP_PASSWORD'],
    prepare: textFromEnv,
    live: async () => (await import('../commands/actions.ts')).act,
  }),
  command({
    name: 'inspect',
    summary: 'Print controls, text and recent traffic',
    args: PART,
    options: READING,
    live: async () => (await import('../commands/survey.ts')).inspect,
  }),
  command({
    name: 'recon',
    summary: 'List headings, forms, overlays and captchas, with a locator for each control',
    args: { url: { about: 'Go there first' } },
    options: { limit: { about: 'The most elements to list; by default 200', type: 'number' }, ...READING },
    examples: ['recon', 'recon https://shop.example --json'],
    starts: true,
    live: async () => (await import('../commands/survey.ts')).recon,
  }),
  command({
    name: 'steps',
    summary: 'List the steps so far, or leave some out',
    options: {
      drop: { about: 'Leave these out of the spec: 3,4 or last', type: 'list', value: 'NUMBERS' },
      clear: { about: 'Begin anew, from the page as it is', type: 'boolean' },
    },
    examples: ['steps', 'steps --drop last'],
    live: async () => (await import('../commands/save.ts')).steps,
  }),
  command({
    name: 'save',
    summary: 'Write the steps so far as a spec, with assertions on what they caused',
    args: { file: { about: 'The spec to write', required: true } },
    options: { title: { about: "The test's title" }, force: { about: 'Replace the file', type: 'boolean' } },
    examples: ["save specs/order.spec.ts --title 'orders a teapot'"],
    live: async () => (await import('../commands/save.ts')).save,
  }),
  command({
    name: 'batch',
    summary: 'Run several commands, and stop at the first that fails',
    args: { commands: { about: 'One an argument. By default one a line of standard input', type: 'list' } },
    options: { keepGoing: { about: 'Go on after a failure', type: 'boolean' } },
    examples: ["batch 'fill e3 ada@shop.example' 'click e5' diff", 'batch < steps.txt'],
    local: async () => (await import('../commands/batch.ts')).batch,
  }),
  command({
    name: 'serve',
    summary: 'Offer the live commands over HTTP, on loopback and with a token',
    details:
      '`tab new` is POST /tab/new, with its arguments and options as a JSON body. RIDEALONG_TOKEN sets the token.',
    options: { port: { about: 'By default a free one', type: 'number' }, ...START_OPTIONS },
    examples: ['serve', 'serve --port 4780 --browser launch'],
    streams: true,
    local: async () => (await import('../commands/serve.ts')).serve,
  }),
]
