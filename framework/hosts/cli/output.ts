import { redactor } from '../../core/secrets/redactor.ts'
import { toWireError, type WireError } from '../../shared/errors.ts'
import { report, type Output } from './command-line/command.ts'
import { inert } from './command-line/terminal-text.ts'
import type { Shown } from './live/messages.ts'

/** The one way out for what a command has to say. It runs in the process that knows the secrets. */
export function show(output: Output, reveal = false): Shown {
  const { data, render, exitCode } = typeof output === 'string' ? report({ text: output }, ({ text }) => text) : output
  const safe = reveal ? data : redactor.data(data)
  const text = render(safe as never)
  return { data: safe, text: inert(reveal ? text : redactor.text(text)), exitCode }
}

export function shownError(error: unknown): WireError {
  const { code, message } = toWireError(error)
  return { code, message: inert(redactor.text(message)) }
}
