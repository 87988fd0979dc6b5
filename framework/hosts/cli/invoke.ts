import { fromWireError, RidealongError } from '../../shared/errors.ts'
import type { LiveCommand, LocalCommand, Output } from './command-line/command.ts'
import type { Invocation } from './command-line/input.ts'
import { addressFile } from './live/address.ts'
import { callSession, findSession, startSession } from './live/client.ts'
import type { Shown } from './live/messages.ts'
import { COMMANDS } from './table/index.ts'

type OnPart = (part: Shown) => void

async function invokeLocal(
  command: LocalCommand,
  { input, shared }: Invocation,
  onPart: OnPart,
  signal: AbortSignal,
): Promise<Shown> {
  const { show, shownError } = await import('./output.ts')
  const { json = false, reveal = false, session: sessionName = process.env.RIDEALONG_SESSION } = shared
  const emit = (output: Output): void => onPart(show(output, reveal))
  try {
    const handler = await command.local()
    return show(
      await handler(input, { cwd: process.cwd(), emit, signal, json, reveal, commands: COMMANDS, invoke, sessionName }),
      reveal,
    )
  } catch (error) {
    throw fromWireError(shownError(error))
  }
}

async function invokeLive(
  command: LiveCommand,
  { input, shared }: Invocation,
  onPart: OnPart,
  signal: AbortSignal,
): Promise<Shown> {
  const { json: _json, session, reveal, timeout, ...start } = shared
  const file = addressFile(session)
  const line = (await findSession(file)) ?? (command.starts ? await startSession(file, start) : undefined)
  if (line) {
    return callSession(
      line,
      { command: command.name, input, cwd: process.cwd(), reveal, timeout, start },
      onPart,
      signal,
    )
  }
  if (command.noSession) return command.noSession
  throw new RidealongError(
    'NoSession',
    `no live session is running ${session ? `under the name "${session}"` : 'for this project'}`,
    'Begin with `ridealong open URL`. A session ends after 30 minutes without a command.',
  )
}

/** Runs a command where it belongs. */
export function invoke(invocation: Invocation, onPart: OnPart, signal: AbortSignal): Promise<Shown> {
  const { command } = invocation
  return 'live' in command
    ? invokeLive(command, invocation, onPart, signal)
    : invokeLocal(command, invocation, onPart, signal)
}
