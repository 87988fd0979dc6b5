import { RidealongError } from '../../../shared/errors.ts'
import { command, type Command } from '../command-line/command.ts'
import { START_OPTIONS } from '../command-line/input.ts'

const monitor = (): Promise<typeof import('../commands/monitor.ts')> => import('../commands/monitor.ts')
const recordings = (): Promise<typeof import('../commands/recordings.ts')> => import('../commands/recordings.ts')

const ID = { about: 'The start or the end of its id. By default the latest' } as const
const LEND = { about: "Record one of your own tabs, which you lend in the extension's popup", type: 'boolean' } as const
const SPEC_OPTIONS = {
  title: { about: "The test's title", value: 'TEXT' },
  replay: {
    about: 'Write the traffic to __traffic__/, and have the spec replay the API or all of it',
    choices: ['api', 'all'],
  },
  offline: { about: 'Put a redacted copy of the site beside the spec, and run against that', type: 'boolean' },
  verify: { about: 'Check the spec against the copy, the real site, or not at all', choices: ['copy', 'live', 'off'] },
  force: { about: 'Replace the file if it exists', type: 'boolean' },
} as const
const IDLE = { text: 'Nothing is being recorded.', data: { recording: false } }

export const recordingCommands: Command[] = [
  command({
    name: 'record',
    summary: 'Record what you do, and write a spec that asserts its effects',
    details:
      'Ctrl-C, or Stop on the page, ends it. The spec is then run against a copy of the site, so nothing is sent twice.',
    args: { url: { about: 'Where to start' } },
    options: {
      out: { about: 'The spec to write', value: 'FILE' },
      append: { about: 'Run a spec up to that line, and record further steps into it there', value: 'SPEC:LINE' },
      ...SPEC_OPTIONS,
      app: { about: 'Record this native app instead of a page. It has to be in mac.allow', value: 'ID' },
      lend: LEND,
      browser: { about: START_OPTIONS.browser!.about, choices: ['attach', 'launch'] },
      profile: { about: START_OPTIONS.profile!.about, value: 'NAME' },
    },
    examples: [
      'record https://shop.example --out specs/checkout.spec.ts',
      'record --lend --replay api --out specs/refund.spec.ts',
      'record --append specs/checkout.spec.ts:12',
      'record --app com.example.orders --out specs/orders.spec.ts',
    ],
    streams: true,
    local: async () => async (input, run) => {
      const { out, append } = input
      if (append !== undefined) return (await import('../../debug/commands.ts')).append({ ...input, append }, run)
      if (out !== undefined) return (await import('../commands/record.ts')).record({ ...input, out }, run)
      throw new RidealongError('Usage', 'record needs --out, or --append', 'See `ridealong record --help`.')
    },
  }),
  command({
    name: 'convert',
    summary: 'Turn a recording into a spec',
    details: "It reads Ridealong's recordings, the JSON of Chrome's DevTools Recorder, and Interceptor's events.jsonl.",
    args: { recording: { about: "A file, or a recording's folder or id. By default the latest recording" } },
    options: { out: { about: 'The spec to write. By default it is printed', value: 'FILE' }, ...SPEC_OPTIONS },
    examples: ['convert checkout.json --out specs/checkout.spec.ts'],
    local: async () => (await recordings()).convert,
  }),
  command({
    name: 'monitor start',
    summary: "Record what you do in the live session's tabs",
    args: { instruction: { about: "What the flow is for; it becomes the test's title", type: 'list' } },
    options: {
      url: { about: 'Open this first', value: 'URL' },
      lend: LEND,
      offline: { about: 'Keep a redacted copy of the site with the recording', type: 'boolean' },
    },
    examples: ['monitor start "a refund reaches the customer" --url https://shop.example'],
    starts: true,
    live: async () => (await monitor()).start,
  }),
  command({
    name: 'monitor stop',
    summary: 'End the recording',
    noSession: IDLE,
    live: async () => (await monitor()).stop,
  }),
  command({ name: 'monitor pause', summary: 'Stop recording for a while', live: async () => (await monitor()).pause }),
  command({ name: 'monitor resume', summary: 'Go on recording', live: async () => (await monitor()).resume }),
  command({
    name: 'monitor status',
    summary: 'Say what is being recorded',
    get: true,
    noSession: IDLE,
    live: async () => (await monitor()).status,
  }),
  command({
    name: 'monitor list',
    summary: "List the project's recordings",
    local: async () => (await recordings()).list,
  }),
  command({
    name: 'monitor tail',
    summary: "Print a recording's events as they come, until it ends",
    args: { id: ID },
    streams: true,
    local: async () => (await recordings()).tail,
  }),
  command({
    name: 'monitor export',
    summary: 'Print or save a recording as a timeline, as JSON or as a spec',
    args: { id: ID },
    options: {
      format: { about: 'By default what --out is named like, or else timeline', choices: ['timeline', 'json', 'spec'] },
      out: { about: 'The file to write. By default it is printed', value: 'FILE' },
      ...SPEC_OPTIONS,
    },
    examples: ['monitor export', 'monitor export --out specs/refund.spec.ts'],
    local: async () => (await recordings()).exportRecording,
  }),
  command({
    name: 'tab borrow',
    summary: "Wait for you to lend one of your own tabs in the extension's popup",
    details: '`tab close` gives it back, and so does the end of the session. It is never closed.',
    starts: true,
    live: async () => (await monitor()).borrow,
  }),
]
