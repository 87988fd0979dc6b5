import { command, type Command } from '../command-line/command.ts'
import { START_OPTIONS } from '../command-line/input.ts'

export const reportCommands: Command[] = [
  command({
    name: 'debug',
    summary: 'Watch tests run, step through them, and mend them by pointing',
    details:
      'It stops before the first step, at page.pause() and at a failure. There the live commands, such as `read`, reach its page.',
    args: { filters: { about: 'Parts of paths, or FILE:LINE. By default every spec', type: 'list' } },
    options: {
      grep: { about: 'Only the tests whose title matches this regular expression', value: 'PATTERN' },
      run: { about: 'Do not stop before the first step', type: 'boolean' },
      slowMo: { about: 'Wait this long after each action', type: 'number', value: 'MS' },
      project: { about: "Only this project of Vitest's config", type: 'list', value: 'NAME' },
      config: { about: "Vitest's config, if it is not the usual one", value: 'FILE' },
      browser: { about: START_OPTIONS.browser!.about, choices: ['attach', 'launch'] },
      profile: { about: START_OPTIONS.profile!.about, value: 'NAME' },
    },
    examples: ['debug specs/checkout.spec.ts:12', 'debug checkout --run --slow-mo 300'],
    streams: true,
    local: async () => (await import('../../debug/commands.ts')).debug,
  }),
  command({
    name: 'report',
    summary: 'Open the report of the last run',
    details: 'It opens in the default browser, or in the program that BROWSER names.',
    args: { folder: { about: 'A report’s folder. By default .ridealong/report, here or above' } },
    options: { print: { about: 'Print its path and open nothing', type: 'boolean' } },
    examples: ['report', 'report ~/Downloads/ridealong-report'],
    local: async () => (await import('../commands/report.ts')).openReport,
  }),
]
