#!/usr/bin/env node
import { extensionVersion } from '../../core/files/package-files.ts'
import { toWireError } from '../../shared/errors.ts'
import { exitCodeOf } from './command-line/failures.ts'
import { helpFor, overview } from './command-line/help.ts'
import { findCommand, groupOf, parseWords } from './command-line/parse.ts'
import { inert, jsonText } from './command-line/terminal-text.ts'
import { invoke } from './invoke.ts'
import type { Shown } from './live/messages.ts'
import { COMMANDS, SECTIONS } from './table/index.ts'

const given = process.argv.slice(2)
const flags = given.includes('--') ? given.slice(0, given.indexOf('--')) : given
const json = flags.includes('--json')

/** `ridealong --json tabs` means `ridealong tabs --json`. */
function commandFirst(words: string[]): string[] {
  const first = words.findIndex((word, i) => !word.startsWith('-') && words[i - 1] !== '--session')
  const length = findCommand(COMMANDS, words.slice(first))?.name.split(' ').length ?? 1
  return first <= 0 ? words : [...words.slice(first, first + length), ...words.toSpliced(first, length)]
}

function helpText(words: string[]): string | undefined {
  const asked = words[0] === 'help' || flags.includes('--help') || flags.includes('-h')
  const topic = words.slice(words[0] === 'help' ? 1 : 0).filter((word) => !word.startsWith('-'))
  const [command, group] = [findCommand(COMMANDS, topic), groupOf(COMMANDS, topic[0])]
  if (command) return asked ? helpFor(command) : undefined
  if (group.length > 0 && topic.length === 1) return overview({ Commands: group })
  if (topic.length > 0) return undefined
  return flags.includes('--version') || flags.includes('-v') ? extensionVersion()?.split('+')[0] : overview(SECTIONS)
}

function print({ text, data }: Shown): void {
  if (json || text) process.stdout.write(`${json ? jsonText(data) : text}\n`)
}

async function run(words: string[]): Promise<void> {
  const help = helpText(words)
  if (help !== undefined) return console.log(help)
  const invocation = parseWords(COMMANDS, words)
  const { command } = invocation
  if ('live' in command && command.prepare) invocation.input = command.prepare(invocation.input)

  const interrupt = new AbortController()
  if (command.streams) for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interrupt.abort())
  const outcome = await invoke(invocation, print, interrupt.signal)
  print(outcome)
  if (outcome.exitCode) process.exitCode = outcome.exitCode
}

// As in `ridealong tree | head`.
process.stdout.on('error', () => process.exit())

try {
  await run(commandFirst(given))
} catch (thrown) {
  const error = toWireError(thrown)
  if (json) console.log(jsonText({ error }))
  else console.error(inert(`${error.code}: ${error.message}`))
  process.exitCode = exitCodeOf(error.code)
}
