import { command, type Command } from '../command-line/command.ts'

export const projectCommands: Command[] = [
  command({
    name: 'setup',
    summary: 'Write the extension, already paired, and say how to load it',
    options: { port: { about: 'The loopback port for the daemon', type: 'number' } },
    examples: ['setup', 'setup --port 24680'],
    local: async () => (await import('../commands/setup.ts')).setup,
  }),
  command({
    name: 'init',
    summary: 'Write a config and a first spec',
    local: async () => (await import('../commands/init.ts')).init,
  }),
  command({
    name: 'migrate',
    summary: 'Move a Playwright suite over, and list what is left to do',
    details: 'It runs the Playwright config to read it. A copy of each file that it changes stays under .ridealong/.',
    args: { config: { about: 'The Playwright config, or its folder. By default all of this package' } },
    options: { dryRun: { about: 'Say what would change, and write nothing', type: 'boolean' } },
    examples: ['migrate --dry-run', 'migrate e2e/playwright.config.ts'],
    local: async () => (await import('../commands/migrate.ts')).migrate,
  }),
  command({
    name: 'doctor',
    summary: 'Say what is wrong, and the remedy',
    options: {
      mac: { about: 'Build the native bridge if need be, ask for its grants, and count its faults', type: 'boolean' },
      selfTest: { about: 'With --mac, try each operation on a small app, which takes the focus', type: 'boolean' },
    },
    examples: ['doctor', 'doctor --mac --self-test'],
    local: async () => (await import('../commands/doctor.ts')).doctor,
  }),
  command({
    name: 'install-browser',
    summary: 'Install a browser to launch, if there is none that works',
    options: { force: { about: 'Download Chrome for Testing even if a browser launches', type: 'boolean' } },
    local:
      async () =>
      async ({ force }, run) => {
        const { downloadBrowser, ensureWorkingBrowser } = await import('../../../driver/launch/install.ts')
        return `The browser to launch is ${await (force ? downloadBrowser : ensureWorkingBrowser)(run.emit)}.`
      },
  }),
  command({
    name: 'stop',
    summary: "End this project's live sessions, and the daemon unless others use it",
    options: { all: { about: "Also other projects' sessions and runs", type: 'boolean' } },
    details: 'With --session, or RIDEALONG_SESSION, it ends only that session.',
    examples: ['stop', 'stop --session admin', 'stop --all'],
    local: async () => (await import('../commands/stop.ts')).stop,
  }),
  command({
    name: 'uninstall',
    summary: 'Remove what setup wrote',
    local: async () => (await import('../commands/stop.ts')).uninstall,
  }),
]
