import { text as readAll } from 'node:stream/consumers'
import { RidealongError, toWireError } from '../../../shared/errors.ts'
import { report, type LocalRun, type Output } from '../command-line/command.ts'
import { exitCodeOf } from '../command-line/failures.ts'
import type { Invocation } from '../command-line/input.ts'
import { parseWords } from '../command-line/parse.ts'
import { splitWords } from '../command-line/split-words.ts'

async function linesFrom(given: string[] | undefined): Promise<string[]> {
  const lines =
    given ?? (process.stdin.isTTY ? [] : (await readAll(process.stdin)).replace(/^\uFEFF/, '').split(/\r?\n/))
  if (lines.some((line) => splitWords(line).length > 0)) return lines
  throw new RidealongError('Usage', 'batch got no commands', 'Give them as arguments, or one a line on standard input.')
}

/** All of them first, so that a slip in the last line does not leave the page half done. */
function parseAll(lines: string[], { commands, sessionName, reveal }: LocalRun): Invocation[] {
  return lines.flatMap((line, index) => {
    try {
      const words = splitWords(line)
      if (words.length === 0) return []
      const { command, input, shared } = parseWords(commands, words.slice(words[0] === 'ridealong' ? 1 : 0))
      if (!('live' in command) || command.streams)
        throw new RidealongError('Usage', `${command.name} cannot be in a batch`)
      return { command, input: command.prepare?.(input) ?? input, shared: { session: sessionName, ...shared, reveal } }
    } catch (error) {
      throw new RidealongError('Usage', `line ${index + 1}: ${toWireError(error).message}`)
    }
  })
}

export async function batch(input: { commands?: string[]; keepGoing?: boolean }, run: LocalRun): Promise<Output> {
  const results: object[] = []
  let exitCode: number | undefined
  for (const invocation of parseAll(await linesFrom(input.commands), run)) {
    const command = invocation.command.name
    try {
      const shown = await run.invoke(invocation, () => undefined, run.signal)
      results.push({ command, result: shown.data })
      if (!run.json) run.emit(`$ ${command}\n${shown.text}`)
      exitCode ??= shown.exitCode
    } catch (thrown) {
      const error = toWireError(thrown)
      results.push({ command, error })
      if (!run.json) run.emit(`$ ${command}\n${error.code}: ${error.message}`)
      exitCode ??= exitCodeOf(error.code)
    }
    if (exitCode && !input.keepGoing) break
  }
  return report(results, () => '', exitCode)
}
