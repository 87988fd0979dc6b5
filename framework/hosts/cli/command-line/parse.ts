/** Node's own parser keeps each value a string. The usual libraries turn a typed "007" into 7. */
import { parseArgs } from 'node:util'
import { RidealongError } from '../../../shared/errors.ts'
import { didYouMean } from '../../../shared/tree/similarity.ts'
import type { Command, Input, Parameter } from './command.ts'
import { checkInput, sharedOptionsOf, usageError, type Invocation } from './input.ts'

export function flagOf(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)
}

/** The command that the first words name. One of two words wins over one of one. */
export function findCommand(commands: Command[], [first, second]: string[]): Command | undefined {
  return commands.find(({ name }) => name === `${first} ${second}`) ?? commands.find(({ name }) => name === first)
}

export function groupOf(commands: Command[], word: string | undefined): Command[] {
  return commands.filter(({ name }) => name.startsWith(`${word} `))
}

function noSuchCommand(commands: Command[], [first = '', second]: string[]): RidealongError {
  const group = groupOf(commands, first).map(({ name }) => name)
  const asked = group.length > 0 && second ? `${first} ${second}` : first
  const names = commands.map(({ name }) => name)
  const hint = group.length > 0 ? `There are ${group.join(', ')}.` : didYouMean(asked, names)
  return new RidealongError('Usage', `there is no command "${asked}"`, hint, 'See `ridealong --help`.')
}

function fromText(command: Command, name: string, { type }: Parameter, text: string): unknown {
  try {
    return type === 'json' ? JSON.parse(text) : text
  } catch {
    throw usageError(command, `\`${name}\` takes JSON`)
  }
}

export function parseWords(commands: Command[], words: string[]): Invocation {
  const command = findCommand(commands, words)
  if (!command) throw noSuchCommand(commands, words)
  const known = Object.entries({ ...command.options, ...sharedOptionsOf(command) })
  const flags = new Map(known.map(([name, parameter]) => [flagOf(name), { name, parameter }]))
  const args = words.slice(command.name.split(' ').length)
  const { tokens } = parseArgs({
    args,
    options: Object.fromEntries(
      known.map(([name, { type }]) => [flagOf(name), { type: type === 'boolean' ? 'boolean' : 'string' } as const]),
    ),
    strict: false,
    tokens: true,
  })

  const given: Input = {}
  /** By their place, since the parser reads `-300` as three short options. There are none of those. */
  const positionals = new Map<number, string>()
  for (const token of tokens) {
    if (token.kind === 'option-terminator') continue
    if (token.kind === 'positional' || !token.rawName.startsWith('--')) {
      positionals.set(token.index, args[token.index]!)
      continue
    }
    const flag = flags.get(token.name)
    if (!flag) {
      const hint = didYouMean(
        token.rawName,
        [...flags.keys()].map((name) => `--${name}`),
      )
      throw usageError(command, `${command.name} has no option ${token.rawName}`, hint)
    }
    const { name, parameter } = flag
    if ((parameter.type === 'boolean') !== (token.value === undefined)) {
      throw usageError(command, `${token.rawName} ${token.value === undefined ? 'needs a' : 'takes no'} value`)
    }
    const value = token.value === undefined ? true : fromText(command, name, parameter, token.value)
    given[name] = parameter.type === 'list' ? [given[name] ?? [], value].flat() : value
  }

  const rest = [...positionals.values()]
  for (const [name, parameter] of Object.entries(command.args ?? {})) {
    if (rest.length === 0) break
    given[name] = parameter.type === 'list' ? rest.splice(0) : fromText(command, name, parameter, rest.shift()!)
  }
  // They are not quoted back, since they may be the second half of a password.
  if (rest.length > 0)
    throw usageError(command, `${command.name} got too many arguments`, 'Quote text that has spaces.')
  return checkInput(command, given)
}
