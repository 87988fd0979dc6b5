/** Turns the `playwright` commands in a line of shell into Vitest's and Ridealong's. */

/** Gives the option that selects the Vitest config for a Playwright config, which is by default the one in the folder. */
export type ConfigFlag = (playwrightConfig: string | undefined) => string | undefined

const WORD = String.raw`(?:"[^"]*"|'[^']*'|[^\s"'&|;<>()])+`
const COMMAND = new RegExp(
  String.raw`(?<![\w@/.-])playwright +(test|show-report|install(?:-deps)?|codegen|show-trace|merge-reports)(?![\w:-])((?: +(?!\d>)${WORD})*)`,
  'g',
)

/** Those that take a value. */
const OPTIONS: Record<string, string> = {
  '--grep': '-t',
  '-g': '-t',
  '--max-failures': '--bail',
  '--project': '--project',
  '--retries': '--retry',
  '--shard': '--shard',
  '--timeout': '--testTimeout',
  '--workers': '--maxWorkers',
  '-j': '--maxWorkers',
}
const FLAGS: Record<string, string> = {
  '--forbid-only': '--allowOnly=false',
  '--only-changed': '--changed=HEAD',
  '--pass-with-no-tests': '--passWithNoTests',
  '--quiet': '--silent=true',
  '--update-snapshots': '--update=all',
  '-u': '--update=all',
  '-x': '--bail=1',
}
const REPORTERS: Record<string, string> = {
  blob: 'blob',
  dot: 'dot',
  html: 'default',
  json: 'json',
  junit: 'junit',
  line: 'default',
  list: 'default',
}
const ADVICE: Record<string, string> = {
  '--debug': 'Use `ridealong debug`.',
  '--grep-invert': "Use -t with a pattern such as '^(?!.*@slow)'.",
  '--headed': 'Set `headless: false` in the config, or use `ridealong debug`.',
  '--ui': 'Use `ridealong debug`, or `vitest --ui`.',
  codegen: 'Use `ridealong record`.',
  'merge-reports': 'Use `vitest run --merge-reports`.',
  'show-trace': 'Traces are in the report: use `ridealong report`.',
}

class Untranslatable extends Error {
  constructor(what: string, advice: string = ADVICE[what] ?? 'See `vitest --help`.') {
    super(`\`${what}\` has no direct counterpart. ${advice}`)
  }
}

const unquoted = (word: string): string => word.replace(/["']/g, '')

function testCommand(words: string[], configFlag: ConfigFlag): string {
  const translated: string[] = []
  let config: string | undefined
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [name = '', attached] = word.startsWith('-') ? word.split(/=(.*)/s) : [word]
    const value = (): string => attached ?? words.shift() ?? ''
    if (!word.startsWith('-')) {
      if (/[\\^|[(*+?]|\$(?![\w{@])/.test(word))
        throw new Untranslatable(word, "Vitest's filters are parts of a path, not patterns.")
      translated.push(word)
    } else if (name === '--config' || name === '-c') config = unquoted(value())
    else if (name === '--reporter') {
      for (const reporter of unquoted(value()).split(',')) {
        if (!REPORTERS[reporter]) throw new Untranslatable(`--reporter=${reporter}`)
        translated.push(`--reporter=${REPORTERS[reporter]}`)
      }
    } else if (OPTIONS[name]) {
      translated.push(`${OPTIONS[name]} ${value()}`.trim())
      // Playwright takes all the words that follow for further projects.
      while (name === '--project' && attached === undefined && words[0]?.startsWith('-') === false)
        translated.push(`--project ${words.shift()}`)
    } else if (FLAGS[name] && attached === undefined) translated.push(FLAGS[name])
    else throw new Untranslatable(name)
  }
  const flag = configFlag(config)
  if (flag === undefined)
    throw new Untranslatable('playwright test', 'Its config was not migrated, or is in another folder.')
  return ['vitest run', flag, ...translated].filter(Boolean).join(' ')
}

/** The line as it should be, or why a person has to change it. A line with no such command stays as it is. */
export function translateCommands(line: string, configFlag: ConfigFlag): { line: string } | { problem: string } {
  try {
    return {
      line: line.replace(COMMAND, (_all, command: string, rest: string) => {
        if (command === 'test') return testCommand(rest.match(new RegExp(WORD, 'g')) ?? [], configFlag)
        if (command === 'show-report') return 'ridealong report'
        if (command.startsWith('install')) return 'ridealong install-browser'
        throw new Untranslatable(command)
      }),
    }
  } catch (error) {
    if (error instanceof Untranslatable) return { problem: error.message }
    throw error
  }
}
