/** The form of an entry in the table of commands, from which come the command line, its help and the HTTP routes. */
import type { Shown } from '../live/messages.ts'
import type { LiveSession } from '../live/session.ts'
import type { Invocation } from './input.ts'

interface Values {
  string: string
  number: number
  boolean: boolean
  /** An option that may be repeated, or an argument that takes all the rest. */
  list: string[]
  /** JSON text on the command line, and any value over HTTP. */
  json: unknown
}

export interface Parameter {
  about: string
  /** By default `string`. */
  type?: keyof Values
  required?: boolean
  choices?: readonly string[]
  /** What the help calls an option's value. */
  value?: string
  /** Another name for it in an HTTP body. */
  alias?: string
  /** It reads the caller's environment, and so is refused over HTTP. */
  shellOnly?: boolean
}

export type Parameters = Record<string, Parameter>

type ValueOf<P extends Parameter> = P extends { choices: readonly (infer Choice)[] }
  ? Choice
  : P extends { type: infer Type extends keyof Values }
    ? Values[Type]
    : string

export type InputOf<P extends Parameters> = {
  -readonly [K in keyof P as P[K] extends { required: true } ? K : never]: ValueOf<P[K]>
} & { -readonly [K in keyof P as P[K] extends { required: true } ? never : K]?: ValueOf<P[K]> }

/** `--json` prints `data`. Otherwise `render` gets it, once it is redacted, and so may shorten it. */
export interface Report<T = unknown> {
  data: T
  render(data: T): string
  exitCode?: number
}

/** A string is printed as it is, and as `{ "text": … }` with `--json`. */
export type Output = string | Report

export function report<T>(data: T, render: (data: T) => string, exitCode?: number): Report<T> {
  return { data, render, exitCode }
}

export interface Run {
  /** The caller's folder, for relative paths. */
  cwd: string
  /** Prints something before the command has ended. */
  emit(output: Output): void
  /** For a command that `streams`, aborted by Ctrl-C. What it returns after that is still printed. */
  signal: AbortSignal
}

export interface LocalRun extends Run {
  json: boolean
  reveal: boolean
  /** The whole table, for a command that runs others. */
  commands: Command[]
  invoke(invocation: Invocation, onPart: (part: Shown) => void, signal: AbortSignal): Promise<Shown>
  /** Given with `--session`. */
  sessionName: string | undefined
}

export interface LiveRun extends Run {
  session: LiveSession
  reveal: boolean
}

export type Handler<Input, R extends Run> = (input: Input, run: R) => Output | Promise<Output>

interface Declaration<Args extends Parameters, Options extends Parameters> {
  /** One or two words: `open`, `tab new`. */
  name: string
  summary: string
  /** Further sentences for the command's own help. */
  details?: string
  /** In their order on the command line. */
  args?: Args
  /** `dryRun` is written `--dry-run`. */
  options?: Options
  /** Each without the leading `ridealong`. */
  examples?: string[]
  /** It runs until it is interrupted, beside other commands. */
  streams?: boolean
}

interface Local<Input> {
  /** Imports the handler, which runs in the command's own process. */
  local(): Promise<Handler<Input, LocalRun>>
}

interface Live<Input> {
  /** Imports the handler, which runs in the live session. The command also gets a route in `serve`. */
  live(): Promise<Handler<Input, LiveRun>>
  /** It starts a session if none runs. */
  starts?: boolean
  /** The answer if none runs, in place of an error. */
  noSession?: { text: string; data: unknown }
  /** Completes the input in the command's own process, as from its environment. */
  prepare?(input: Input): Input
  /** Its route also answers GET. */
  get?: boolean
}

export type Input = Record<string, unknown>
export type LocalCommand = Declaration<Parameters, Parameters> & Local<Input>
export type LiveCommand = Declaration<Parameters, Parameters> & Live<Input>
export type Command = LocalCommand | LiveCommand

/** Checks that the handler takes what the parameters give. */
export function command<const Args extends Parameters = {}, const Options extends Parameters = {}>(
  declaration: Declaration<Args, Options> &
    (Local<NoInfer<InputOf<Args & Options>>> | Live<NoInfer<InputOf<Args & Options>>>),
): Command {
  return declaration as unknown as Command
}
