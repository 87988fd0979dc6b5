import { command, type Command } from '../command-line/command.ts'

export const reportCommands: Command[] = [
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
