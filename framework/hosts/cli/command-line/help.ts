import { join } from 'node:path'
import { PACKAGE_ROOT } from '../../../core/files/package-files.ts'
import type { Command, Parameter, Parameters } from './command.ts'
import { sharedOptionsOf } from './input.ts'
import { flagOf } from './parse.ts'

type Row = [string, string]

function section(title: string, rows: Row[], width = Math.max(...rows.map(([left]) => left.length))): string[] {
  return rows.length === 0 ? [] : ['', title, ...rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)]
}

function usageOf({ name, args = {} }: Command): string {
  const words = Object.entries(args).map(([arg, { required, type }]) => {
    const word = `${flagOf(arg).toUpperCase()}${type === 'list' ? '...' : ''}`
    return required ? word : `[${word}]`
  })
  return [name, ...words].join(' ')
}

function optionRows(options: Parameters = {}): Row[] {
  const valueOf = (name: string, { type, choices, value }: Parameter): string =>
    type === 'boolean' ? '' : ` ${choices?.join('|') ?? value ?? flagOf(name).toUpperCase()}`
  return Object.entries(options).map(([name, option]) => [`--${flagOf(name)}${valueOf(name, option)}`, option.about])
}

export function overview(sections: Record<string, Command[]>): string {
  const width = Math.max(...Object.values(sections).flatMap((list) => list.map((entry) => usageOf(entry).length)))
  const rowsOf = (list: Command[]): Row[] => list.map((entry) => [usageOf(entry), entry.summary])
  return [
    'Usage: ridealong COMMAND [OPTIONS]',
    ...Object.entries(sections).flatMap(([title, list]) => section(title, rowsOf(list), width)),
    '',
    'Every command takes --json, and --help for its options and examples.',
    'Exit codes: 0 done, 1 the step failed, 2 wrong usage, 3 no session or browser.',
    `A one-page guide for coding agents: ${join(PACKAGE_ROOT, 'docs', 'agents.md')}`,
  ].join('\n')
}

export function helpFor(command: Command): string {
  const { summary, details, args = {}, options, examples = [command.name] } = command
  const argRows = Object.entries(args).map(([name, { about, choices }]): Row => [
    flagOf(name).toUpperCase(),
    choices ? `${about}: ${choices.join(', ')}` : about,
  ])
  return [
    `Usage: ridealong ${usageOf(command)} [OPTIONS]`,
    '',
    `${summary}.`,
    ...(details ? [details] : []),
    ...section('Arguments', argRows),
    ...section('Options', [...optionRows(options), ...optionRows(sharedOptionsOf(command))]),
    '',
    'Examples',
    ...examples.map((example) => `  ridealong ${example}`),
  ].join('\n')
}
