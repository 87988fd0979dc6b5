/** macOS's own commands. Whatever a spec supplies goes in as an argument or on stdin, never through a shell. */
import { execFile } from 'node:child_process'
import { resolve } from 'node:path'
import { formatDuration, RidealongError } from '../protocol/errors.ts'

export interface Command {
  file: string
  args: string[]
  input?: string
}

export interface LogQuery {
  /** How far back to look: a number with `s`, `m`, `h` or `d`. By default `1m`. */
  last?: string
  subsystem?: string
  contains?: string
}

export interface LogEntry {
  time: string
  level: string
  subsystem: string
  message: string
}

/** A string literal of AppleScript or of NSPredicate, which escape alike. */
function literal(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`
}

/** `body` runs inside `tell application id …`, with `args` as `argv`. */
export function appleScriptCommand(appId: string, body: string, args: string[] = []): Command {
  // This catches a slip, not a spec that means harm: a spec is Node code, and can run what it likes.
  const code = body.replace(/"(?:[^"\\]|\\.)*"|--.*|\(\*[^]*?\*\)/g, '""')
  if (/\b(?:application|app)\s*(?:id\b|["(])|\btell\s+(?:application|app)\b/i.test(code)) {
    throw new RidealongError(
      'AppNotAllowed',
      `this script for ${appId} addresses an application by itself`,
      "Leave out `tell application`: the script already runs inside one. For another app, use that app's appleScript().",
    )
  }
  const input = ['on run argv', `tell application id ${literal(appId)}`, body, 'end tell', 'end run'].join('\n')
  // The lone dash is the script, on stdin. It also ends the options, so an argument may start with a dash.
  return { file: '/usr/bin/osascript', args: ['-', ...args], input }
}

export function logCommand(pid: number, { last = '1m', subsystem, contains }: LogQuery = {}): Command {
  if (!/^\d+[smhd]$/.test(last)) {
    throw new RidealongError('InvalidArgument', `last must be like 30s, 5m or 1h, not ${JSON.stringify(last)}`)
  }
  // A bare number is seconds.
  const span = last.replace(/s$/, '')
  const clauses = [
    `processIdentifier == ${pid}`,
    subsystem !== undefined && `subsystem == ${literal(subsystem)}`,
    contains !== undefined && `eventMessage CONTAINS ${literal(contains)}`,
  ]
  const predicate = clauses.filter(Boolean).join(' AND ')
  return {
    file: '/usr/bin/log',
    args: ['show', '--style', 'ndjson', '--info', '--last', span, '--predicate', predicate],
  }
}

/** `log show` puts notes of its own before the entries, and a count after them. */
export function parseLog(output: string): LogEntry[] {
  const lines = output.split('\n').filter((line) => line.startsWith('{'))
  return lines.flatMap((line) => {
    const { timestamp, messageType, subsystem, eventMessage } = JSON.parse(line) as Record<string, string | undefined>
    if (eventMessage === undefined) return []
    return [{ time: timestamp ?? '', level: messageType ?? '', subsystem: subsystem ?? '', message: eventMessage }]
  })
}

export function spotlightCommand(query: string, onlyIn?: string): Command {
  if (!/^\s*[^\s-]/.test(query)) {
    const cause = 'mdfind would read it as an option.'
    throw new RidealongError('InvalidArgument', 'a Spotlight query cannot be empty or start with a dash', cause)
  }
  return { file: '/usr/bin/mdfind', args: ['-0', ...(onlyIn === undefined ? [] : ['-onlyin', resolve(onlyIn)]), query] }
}

export function runCommand(
  { file, args, input }: Command,
  title: string,
  timeout: number,
  signal?: AbortSignal,
): Promise<string> {
  if (args.some((arg) => typeof arg !== 'string' || arg.includes('\0'))) {
    throw new RidealongError(
      'InvalidArgument',
      `could not ${title}`,
      'Arguments must be strings with no NUL character.',
    )
  }
  return new Promise((done, reject) => {
    const child = execFile(file, args, { timeout, signal, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      if (!error) return done(stdout)
      const fail = (code: RidealongError['code'], ...details: string[]): void =>
        reject(new RidealongError(code, `could not ${title}`, ...details))
      if (error.code === 'ENOENT') fail('Unsupported', `It needs ${file}, which is part of macOS.`)
      else if (error.killed) fail('Timeout', `${file} did not finish within ${formatDuration(timeout)}.`)
      // errAEEventNotPermitted
      else if (stderr.includes('(-1743)')) {
        const remedy =
          'In System Settings > Privacy & Security > Automation, let your terminal or editor control the app.'
        fail('PermissionMissing', 'Automation is missing. It is needed for AppleScript.', remedy)
      } else fail('CommandFailed', stderr.trim() || `${file} exited with status ${error.code}.`)
    })
    // A command that fails before it reads its input breaks the pipe, and reports the failure itself.
    child.stdin?.on('error', () => undefined).end(input)
  })
}
