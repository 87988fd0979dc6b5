import { RidealongError } from '../../../shared/errors.ts'
import { didYouMean } from '../../../shared/tree/similarity.ts'
import type { Command, Input, Parameter, Parameters } from './command.ts'

const COMMON_OPTIONS: Parameters = {
  json: { about: 'Print JSON', type: 'boolean' },
  reveal: { about: 'Do not redact secrets', type: 'boolean' },
  session: { about: "A named live session, in place of this project's", value: 'NAME' },
}

const LIVE_OPTIONS: Parameters = {
  timeout: { about: 'For each step', type: 'number', value: 'MS' },
}

export const START_OPTIONS: Parameters = {
  browser: { about: 'Your everyday browser, or a throwaway one', choices: ['attach', 'launch'] },
  profile: { about: 'Which connected profile', value: 'NAME' },
  headless: { about: 'Launch with no window', type: 'boolean' },
  idle: { about: 'End the session after this long unused; by default 1800', type: 'number', value: 'SECONDS' },
}

/** The options that the command has beside its own, which win if they have the same name. */
export function sharedOptionsOf(command: Command): Parameters {
  const live = 'live' in command ? { ...(command.starts && START_OPTIONS), ...LIVE_OPTIONS } : {}
  const own = { ...command.args, ...command.options }
  return Object.fromEntries(Object.entries({ ...live, ...COMMON_OPTIONS }).filter(([name]) => !(name in own)))
}

export function usageError(command: Command, summary: string, hint?: string): RidealongError {
  return new RidealongError('Usage', summary, hint, `See \`ridealong ${command.name} --help\`.`)
}

function checkValue(command: Command, name: string, { type = 'string', choices }: Parameter, value: unknown): unknown {
  const wrong = (wanted: string): RidealongError => usageError(command, `\`${name}\` takes ${wanted}`)
  switch (type) {
    case 'json':
      return value
    case 'boolean':
      if (typeof value !== 'boolean') throw wrong('true or false')
      return value
    case 'number': {
      const number = typeof value === 'string' && value.trim() ? Number(value) : value
      if (typeof number !== 'number' || !Number.isFinite(number) || number < 0) throw wrong('a number, from 0 up')
      return number
    }
    case 'list':
      if (![value].flat().every((item) => typeof item === 'string')) throw wrong('a list of strings')
      return [value].flat()
    case 'string':
      if (typeof value !== 'string' && typeof value !== 'number') throw wrong('a string')
      if (choices && !choices.includes(String(value))) throw wrong(`one of ${choices.join(', ')}`)
      return String(value)
  }
}

/** A command with what it was given, be it on the command line or in an HTTP body. */
export interface Invocation {
  command: Command
  input: Input
  shared: {
    json?: boolean
    reveal?: boolean
    session?: string
    timeout?: number
    browser?: string
    profile?: string
    headless?: boolean
    idle?: number
  }
}

export function checkInput(command: Command, given: Input): Invocation {
  const [own, shared] = [{ ...command.args, ...command.options }, sharedOptionsOf(command)]
  const names = Object.keys({ ...own, ...shared })
  const unknown = Object.keys(given).find((name) => !names.includes(name))
  if (unknown !== undefined) {
    throw usageError(command, `${command.name} takes no \`${unknown}\``, didYouMean(unknown, names))
  }
  const check = (parameters: Parameters): Input =>
    Object.fromEntries(
      Object.entries(parameters).flatMap(([name, parameter]) => {
        if (given[name] != null) return [[name, checkValue(command, name, parameter, given[name])]]
        if (parameter.required) throw usageError(command, `${command.name} needs \`${name}\``, `${parameter.about}.`)
        return []
      }),
    )
  return { command, input: check(own), shared: check(shared) }
}
