/** The parameters that many commands have. */
import { RidealongError } from '../../../shared/errors.ts'
import type { Parameters } from '../command-line/command.ts'

export const TARGET = { about: 'A ref (e5), role:name, text:words or a CSS selector', alias: 'selector' } as const
export const NEEDED_TARGET = { ...TARGET, required: true } as const
export const PART = { target: { ...TARGET, about: `${TARGET.about}. By default the page` } } as const

export const IN_TAB = {
  tab: { about: 'By index, or by part of the URL or title of a tab or of a frame in it' },
} as const satisfies Parameters

export const FULL = { full: { about: 'Do not shorten the output', type: 'boolean' } } as const satisfies Parameters
export const READING = { ...IN_TAB, ...FULL } as const

export const ACTING = {
  ...IN_TAB,
  accept: { about: 'Accept a confirm or prompt dialog; by default it is dismissed', type: 'boolean' },
  answer: { about: 'Accept a prompt with this text', value: 'TEXT' },
} as const satisfies Parameters

export const FROM_ENV = {
  env: { about: 'Take the text from this environment variable, and keep it secret', value: 'NAME', shellOnly: true },
} as const satisfies Parameters

/** Other users of a machine can read a command's arguments, and the shell keeps them. */
export function textFromEnv<T extends { env?: string; text?: string }>(input: T): T {
  if (input.env === undefined) return input
  const text = process.env[input.env]
  if (text !== undefined && input.text === undefined) return { ...input, text }
  throw new RidealongError(
    'Usage',
    text === undefined ? `the environment has no ${input.env}` : 'give a text or --env, not both',
  )
}
