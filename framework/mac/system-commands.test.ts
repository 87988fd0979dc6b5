import { expect, test } from 'vitest'
import { appleScriptCommand, logCommand, parseLog, runCommand, spotlightCommand } from './system-commands.ts'

const AWKWARD = '-e "$(touch x)" \\ \'; `y`\n'

/** Node as a stand-in for the command. */
const node = (source: string, ...args: string[]) => ({ file: process.execPath, args: ['-e', source, '--', ...args] })

test('arguments and input reach a command as they are', async () => {
  const command = {
    ...node('console.log(JSON.stringify([process.argv[1], fs.readFileSync(0, "utf8")]))', AWKWARD),
    input: AWKWARD,
  }
  expect(JSON.parse(await runCommand(command, 'run', 20_000))).toEqual([AWKWARD, AWKWARD])
})

test('each way for a command to fail has its code', async () => {
  const codeOf = (command: { file: string; args: string[] }, timeout = 20_000) =>
    runCommand(command, 'run', timeout).catch((error) => error.code)
  expect(await codeOf({ file: '/nowhere/osascript', args: [] })).toBe('Unsupported')
  expect(await codeOf(node('process.exit(1)'))).toBe('CommandFailed')
  expect(await codeOf(node('console.error("Not authorized (-1743)"); process.exit(1)'))).toBe('PermissionMissing')
  expect(await codeOf(node('setInterval(() => {}, 1000)'), 1)).toBe('Timeout')
})

test('AppleScript is addressed to its app, and its arguments stay out of its text', () => {
  expect(appleScriptCommand('com.example.a"b', 'open item 1 of argv', [AWKWARD])).toEqual({
    file: '/usr/bin/osascript',
    args: ['-', AWKWARD],
    input: 'on run argv\ntell application id "com.example.a\\"b"\nopen item 1 of argv\nend tell\nend run',
  })
  expect(() => appleScriptCommand('a', 'set name to "tell application \\"Finder\\"" -- app "x"')).not.toThrow()
  for (const script of [
    'tell application "Finder" to quit',
    'quit app id "b"',
    'tell app x to run',
    'name of application (x)',
  ]) {
    expect(() => appleScriptCommand('a', script), script).toThrow('addresses an application by itself')
  }
})

test('a log query stays within its process', () => {
  expect(logCommand(7, { contains: '" OR "\\', subsystem: 'a.b' }).args.at(-1)).toBe(
    'processIdentifier == 7 AND subsystem == "a.b" AND eventMessage CONTAINS "\\" OR \\"\\\\"',
  )
  expect(() => logCommand(7, { last: '--debug' })).toThrow('last must be like 30s')
  const output =
    'Filtering the log data\n{"timestamp":"t","messageType":"Info","subsystem":"a.b","eventMessage":"hi"}\n{"count":1,"finished":1}\n'
  expect(parseLog(output)).toEqual([{ time: 't', level: 'Info', subsystem: 'a.b', message: 'hi' }])
})

test('a Spotlight query cannot become an option', () => {
  expect(spotlightCommand('a; b').args).toEqual(['-0', 'a; b'])
  for (const query of ['-live', ' -count a', '']) expect(() => spotlightCommand(query)).toThrow('start with a dash')
})
