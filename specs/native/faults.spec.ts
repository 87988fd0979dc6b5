/** Each fault gives a coded error, and the test after it runs. */
import { execFileSync } from 'node:child_process'
import { expect, test } from 'ridealong'
import { FIXTURE, ON_MAC } from './apps/profiles.ts'

function isRunning(pid: number) {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' })
  return new RegExp(`^\\s*${pid} +[^Z]`, 'm').test(table)
}

/** The bridge that this worker started. */
function bridgePid() {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,command='], { encoding: 'utf8' })
  return Number(new RegExp(`^\\s*(\\d+) +${process.pid} .*ridealong-bridge`, 'm').exec(table)![1])
}

/** What an earlier test launched, for the next to look for. */
let left = 0

test('only allowed apps are reached, and never a settings app', async ({ mac }) => {
  await expect(mac.launch('com.example.other')).rejects.toThrow('is not in mac.allow')
  await expect(mac.app('com.example.other')).rejects.toMatchObject({ code: 'AppNotAllowed' })
  const settings = ON_MAC ? 'com.apple.systempreferences' : 'gnome-control-center'
  await expect(mac.app(settings)).rejects.toThrow('no entry of mac.allow opens it')
})

test('an app that is not there', async ({ mac }) => {
  await expect(mac.app(FIXTURE, { timeout: 200 })).rejects.toMatchObject({ code: 'AppNotFound' })
  await expect(mac.launch(ON_MAC ? 'com.apple.system-none' : 'gnome-c-none')).rejects.toMatchObject({
    code: 'AppNotFound',
  })
})

test('an error says what failed, why, and where in the spec', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  const error = await app
    .getByRole('checkbox', { name: 'Subscirbe' })
    .check({ timeout: 300 })
    .catch((error) => error)
  expect(error.message).toBe(
    [
      "could not check getByRole('checkbox', { name: 'Subscirbe' }) within 300 ms",
      '  Nothing in the app matches it.',
      '  With the role "checkbox", there are: "Subscribe".',
    ].join('\n'),
  )
  expect(error.stack.split('\n').find((line: string) => line.startsWith('    at '))).toContain('faults.spec.ts')
  await expect(app.keyboard.press('Control+Foo')).rejects.toMatchObject({ code: 'InvalidArgument' })
  await expect(app.getByTestId('status').fill('x')).rejects.toMatchObject({ code: 'WrongElement' })
})

test('a stale element', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  const ref = /button "Doomed" \[ref=(\w+)\]/.exec(await app.tree({ refs: true }))![1]!
  await expect(app.getByRef(ref)).toHaveText('Doomed')
  await app.getByRole('button', { name: 'Remove' }).click()
  await expect(app.getByRole('button', { name: 'Doomed' })).toBeHidden()
  await expect(app.getByRef(ref).click()).rejects.toMatchObject({ code: 'StaleElement' })
})

test('an app that quits during a step', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  const waiting = app
    .getByRole('link')
    .click({ timeout: 0 })
    .catch((error) => error)
  await app.menu('Orders', 'Leave')
  expect(await waiting).toMatchObject({ code: 'AppQuit' })
  await expect(expect(app.getByRole('link')).toBeHidden()).rejects.toMatchObject({ code: 'AppQuit' })
})

test('a hung app', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  const button = app.getByRole('button', { name: 'Sign in' })
  await expect(button).toBeVisible()
  process.kill((left = app.pid), 'SIGSTOP')
  await expect(button.click({ timeout: 1000 })).rejects.toMatchObject({ code: 'AppUnresponsive' })
  await expect(expect(button).toBeHidden({ timeout: 1000 })).rejects.toMatchObject({ code: 'AppUnresponsive' })

  process.kill(app.pid, 'SIGCONT')
  await expect(app.getByTestId('status')).toHaveText('Ready')
  process.kill(app.pid, 'SIGSTOP')
})

test('the hung app has been ended', () => {
  expect(isRunning(left)).toBe(false)
})

let clipboard = ''

test('a crashed bridge', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  left = app.pid
  clipboard = await mac.clipboard.read()
  await mac.clipboard.write('borrowed')
  const waiting = app
    .getByRole('link')
    .click({ timeout: 0 })
    .catch((error) => error)
  process.kill(bridgePid(), 'SIGKILL')
  expect(await waiting).toMatchObject({ code: 'BridgeCrashed' })
  await expect(mac.apps()).rejects.toMatchObject({ code: 'BridgeCrashed' })
})

test('what the crashed bridge held has been put right', async ({ mac }) => {
  expect(isRunning(left)).toBe(false)
  expect((await mac.clipboard.read()) === clipboard).toBe(true)
})

test('a hung bridge', async ({ mac }) => {
  const app = await mac.launch(FIXTURE)
  process.kill(bridgePid(), 'SIGSTOP')
  await expect(app.getByRole('link').click({ timeout: 100 })).rejects.toThrow('The native bridge stopped answering')
})

test('every permission is in place', async ({ mac }) => {
  expect(await mac.isAvailable()).toBe(true)
  const needed = (await mac.permissions()).filter(({ neededFor }) => !neededFor.includes('record'))
  expect(needed.map(({ granted }) => granted)).toEqual(ON_MAC ? [true, true] : [true, true, true])
})
