import type { IncomingMessage, ServerResponse } from 'node:http'
import { extensionVersion } from '../../../core/files/package-files.ts'
import { toWireError } from '../../../shared/errors.ts'
import { didYouMean } from '../../../shared/tree/similarity.ts'
import type { Command, Input, LiveCommand, LocalRun } from '../command-line/command.ts'
import { exitCodeOf } from '../command-line/failures.ts'
import { checkInput, type Invocation } from '../command-line/input.ts'
import { jsonText } from '../command-line/terminal-text.ts'
import type { Shown, StartOptions } from '../live/messages.ts'
import { assertAdmitted, readBody, Refusal } from './guard.ts'

const STATUS_BY_EXIT_CODE: Record<number, number> = { 1: 422, 2: 400, 3: 503 }

export interface Service extends Pick<LocalRun, 'commands' | 'invoke' | 'sessionName'> {
  token: string
  /** For a session that a request starts. */
  start: StartOptions
}

export function pathOf({ name }: Command): string {
  return `/${name.replace(' ', '/')}`
}

function routeFor(commands: Command[], method: string | undefined, path: string): LiveCommand {
  const live = commands.filter((command) => 'live' in command)
  const command = live.find((candidate) => pathOf(candidate) === path)
  if (!command) throw new Refusal(404, 'Usage', `there is no route ${path}`, didYouMean(path, live.map(pathOf)))
  if (method === 'POST' || (method === 'GET' && command.get)) return command
  throw new Refusal(405, 'Usage', `${path} takes POST${command.get ? ' or GET' : ''}`)
}

function invocationOf(command: LiveCommand, body: Input, { sessionName, start }: Service): Invocation {
  const parameters = Object.entries({ ...command.args, ...command.options })
  const given = Object.entries(body).map(([key, value]) => {
    const [name, parameter] = parameters.find(([own, { alias }]) => key === own || key === alias) ?? [key]
    if (parameter?.shellOnly) throw new Refusal(400, 'Usage', `\`${key}\` is for the command line only`)
    return [name, value]
  })
  const invocation = checkInput(command, Object.fromEntries(given) as Input)
  return { ...invocation, shared: { session: sessionName, ...(command.starts && start), ...invocation.shared } }
}

/** Answers with what `--json` would print, or for `Accept: text/plain` with the text. */
export async function answer(request: IncomingMessage, response: ServerResponse, service: Service): Promise<void> {
  const plain = request.headers.accept?.startsWith('text/plain')
  function write(status: number, { text, data }: Shown): void {
    if (!response.headersSent) {
      response.writeHead(status, {
        'content-type': `${plain ? 'text/plain' : 'application/json'}; charset=utf-8`,
        'cache-control': 'no-store',
        'x-content-type-options': 'nosniff',
        ...(status === 401 && { 'www-authenticate': 'Bearer' }),
      })
    }
    response.write(`${plain ? text : jsonText(data)}\n`)
  }

  try {
    assertAdmitted(request, service.token)
    const [path = ''] = (request.url ?? '').split('?')
    if (path === '/health' && request.method === 'GET') {
      write(200, { text: 'ok', data: { ok: true, version: extensionVersion() } })
    } else {
      const command = routeFor(service.commands, request.method, path)
      const invocation = invocationOf(command, await readBody(request), service)
      const caller = new AbortController()
      response.once('close', () => caller.abort())
      write(200, await service.invoke(invocation, (part) => write(200, part), caller.signal))
    }
  } catch (thrown) {
    const error = toWireError(thrown)
    const status =
      thrown instanceof Refusal
        ? thrown.status
        : error.code === 'Internal'
          ? 500
          : STATUS_BY_EXIT_CODE[exitCodeOf(error.code)]!
    write(status, { text: `${error.code}: ${error.message}`, data: { error } })
  }
  response.end()
}
