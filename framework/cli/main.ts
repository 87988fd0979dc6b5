#!/usr/bin/env node
import { cac } from 'cac'
import { extensionVersion } from '../package-files.ts'
import { messageOf, RidealongError } from '../protocol/errors.ts'

const cli = cac('ridealong')

// Each command is imported when it runs, so that none pays for the others.
cli
  .command('setup', 'Write the extension, already paired, and say how to load it')
  .option('--port <number>', 'The loopback port for the daemon')
  .action(async (options: { port?: unknown }) => (await import('./setup.ts')).setup(options))
cli.command('init', 'Write a config and a first spec').action(async () => (await import('./init.ts')).init())
cli.command('doctor', 'Say what is wrong, and the remedy').action(async () => (await import('./doctor.ts')).doctor())
cli.command('stop', 'End the daemon').action(async () => (await import('./setup.ts')).stop())
cli.command('uninstall', 'Remove what setup wrote').action(async () => (await import('./setup.ts')).uninstall())
cli.command('install-browser', 'Install a browser to launch, if there is none').action(async () => {
  const { ensureBrowser } = await import('../browser/install.ts')
  return `The browser to launch is ${await ensureBrowser(console.log)}.`
})
cli.help().version(extensionVersion()?.split('+')[0] ?? '')

try {
  const { args, options } = cli.parse(process.argv, { run: false })
  if (cli.matchedCommand) console.log(await cli.runMatchedCommand())
  else if (args[0])
    throw new RidealongError('InvalidArgument', `there is no command "${args[0]}"`, 'See `ridealong --help`.')
  else if (!options.help && !options.version) cli.outputHelp()
} catch (error) {
  console.error(error instanceof RidealongError ? `${error.code}: ${error.message}` : messageOf(error))
  process.exitCode = 1
}
