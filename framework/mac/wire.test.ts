/** ProtocolExamplesTests.swift holds the bridge to the same examples. */
import { readFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import { describe, expect, test } from 'vitest'
import { matchesText } from '../protocol/text-pattern.ts'
import { ASSERTABLE } from '../steps/assertable.ts'
import { Scope } from '../steps/scope.ts'
import type { App } from './app.ts'
import { Link } from './link.ts'
import { Mac } from './mac.ts'
import { scriptedBridge } from './scripted-bridge.test-support.ts'
import { BRIDGE_ERROR_CODES, incoming, methods } from './wire.ts'

const examples = JSON.parse(readFileSync(new URL('../../bridge-swift/protocol-examples.json', import.meta.url), 'utf8'))

/** A stand-in for the bridge, which expects exactly the examples' requests, in order. */
const REPLAY = `
  const { method, params, result, error } = ${JSON.stringify(examples.exchanges)}[request.id - 1]
  require('node:assert').deepStrictEqual([request.method, request.params], [method, params])
  send({ id: request.id, result, error })
`

describe.skipIf(process.platform === 'win32')('the public API', () => {
  test('sends each request of the examples, and understands each answer', async () => {
    const scope = new Scope(1000)
    const link = new Link(scope, examples.exchanges[0].params.allow, async () => scriptedBridge(REPLAY))
    const mac = new Mac(link)
    const fails = (call: Promise<unknown>, code: string) => expect(call).rejects.toMatchObject({ code })
    const soon = { timeout: 10 }

    const app: App = await mac.app('com.example.orders')
    await fails(mac.app('com.example.editor'), 'AppNotAllowed')
    expect(await mac.permissions()).toMatchObject([{ name: 'Accessibility', granted: true }])
    expect(await mac.displays()).toMatchObject([{ scale: 2 }])
    expect(await mac.apps()).toHaveLength(2)
    expect(await mac.frontmost()).toMatchObject({ name: 'Editor', allowed: false })
    const [window] = await app.windows()
    expect(await app.getByRole('window').tree()).toMatchInlineSnapshot(`
      "- window "Orders":
        - text: Customer
        - textbox "Customer": Ann
        - checkbox "Gift"
        - button "Save"
        - button "Save all" [disabled]
        - table:
          - row "Teapot":
            - cell "Teapot""
    `)

    const field = app.getByRole('textbox')
    expect(await field.inputValue()).toBe('Ann')
    expect(await field.selection()).toEqual({ start: 1, end: 3, text: 'nn' })
    const count = app.getByRole('button')[ASSERTABLE].check({ is: 'count', count: 2 }, { negate: false, timeout: 1000 })
    expect(await count).toEqual({ met: true, received: 2 })
    const checked = app
      .getByRole('checkbox')
      [ASSERTABLE].check({ is: 'state', state: 'checked' }, { negate: false, ...soon })
    expect(await checked).toEqual({ met: false, received: false })

    await app.getByRole('button', { name: 'Save', exact: true }).click()
    await fails(app.getByRole('button', { name: 'Save' }).click(), 'AmbiguousLocator')
    await expect(app.getByRole('button', { name: 'Sve' }).click(soon)).rejects.toThrowErrorMatchingInlineSnapshot(`
      [ElementNotFound: could not click getByRole('button', { name: 'Sve' }) within 10 ms
        Nothing in the app matches it.
        With the role "button", there are: "Save", "Save all".]
    `)
    await field.fill('Bo')
    await app.keyboard.press('ControlOrMeta+s')
    await fails(app.keyboard.type('hi', { requireFrontmost: true }), 'NotFrontmost')
    await app.mouse.click(120, 70)
    await app.menu('File', 'Export')
    await fails(
      link.step('choose', 'menu.choose', { path: ['File', 'Print'] }, { pid: app.pid, ...soon }),
      'ElementNotReady',
    )
    expect(await app.menuItems('File')).toMatchObject([{ enabled: true }, { enabled: false }])

    await window!.raise()
    expect(await window!.resize(10, 200)).toMatchObject({ frame: { width: 400 }, clamped: true })
    const picture = await app.screenshot()
    expect([[...PNG.sync.read(picture).data], picture.origin]).toEqual([[3, 2, 1, 255], { x: 100, y: 50 }])
    expect(await app.ocr()).toMatchObject([{ text: 'Total' }])
    await mac.clipboard.write('theirs')
    expect(await mac.clipboard.read()).toBe('theirs')
    await app.hide()
    await app.activate()
    await link.step('record', 'record.start', {}, { pid: app.pid })
    await link.step('stop', 'record.stop', {})
    await fails(app.quit(), 'AppNotOwned')
    await (await mac.launch('com.example.fresh', { args: ['--demo'] })).quit()
    await scope.end()
  })
})

test('the examples cover every method, notice and error code', () => {
  expect(new Set(examples.exchanges.map(({ method }: any) => method))).toEqual(new Set(Object.keys(methods)))
  for (const notice of examples.notices) expect(incoming.parse(notice)).toEqual(notice)
  expect(examples.errorCodes).toEqual(BRIDGE_ERROR_CODES)
})

test('text patterns mean the same on a page as in an app', () => {
  for (const { pattern, matches, misses } of examples.textPatterns) {
    expect([...matches, ...misses].filter((text) => matchesText(text, pattern))).toEqual(matches)
  }
})
