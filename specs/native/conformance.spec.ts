/** What every backend has to do, in every app. */
import { PNG } from 'pngjs'
import { expect, test } from 'ridealong'
import { describe } from 'vitest'
import { FIXTURE, PROFILES } from './apps/profiles.ts'

const soon = { timeout: 300 }

describe.each(PROFILES)('$id', (profile) => {
  test('is launched, listed, attached to and quit', async ({ mac }) => {
    const app = await profile.open(mac)
    expect(await mac.apps()).toContainEqual({ id: profile.id, name: app.name, pid: app.pid, allowed: true })
    expect((await mac.app(profile.id)).pid).toBe(app.pid)
    await expect(app).toHaveTitle(profile.title)

    await app.quit()
    expect((await mac.apps()).map(({ pid }) => pid)).not.toContain(app.pid)
    await expect(app.windows()).rejects.toMatchObject({ code: 'AppQuit' })
  })

  test('has a tree that the page’s matchers read', async ({ mac }) => {
    const app = await profile.open(mac)
    const menus = profile.menus.map((name) => `  - menuitem "${name}"`).join('\n')
    await expect(app).toMatchTree(`- menubar:\n${menus}`)
    await expect(app).toMatchTree(`- window ${profile.title}`)
    await expect(app.getByRole('menubar').getByRole('menuitem')).toContainText(profile.menus)
    await expect(expect(app).toMatchTree('- slider "Nowhere"', soon)).rejects.toThrow('was not met')
    await expect(app.getByRole('menuitem').click()).rejects.toMatchObject({ code: 'AmbiguousLocator' })
  })

  test('has its field filled, typed into and selected', async ({ mac }) => {
    const field = profile.field(await profile.open(mac))
    await expect(field).toBeEditable()
    await field.fill('naïve "😀"')
    await expect(field).toHaveValue('naïve "😀"')
    await field.pressSequentially(' Ω+1x')
    await field.press('Backspace')
    await expect(field).toHaveValue('naïve "😀" Ω+1')

    await field.selectText({ start: 7, end: 10 })
    expect(await field.selection()).toEqual({ start: 7, end: 10, text: '😀"' })
    await field.clear()
    await expect(field).toBeEmpty()
    expect(Object.keys(await field.attributes())).not.toEqual([])
  })

  test('leaves the focus alone until it is activated', async ({ mac }) => {
    const editor = await mac.launch(FIXTURE)
    await editor.activate()
    const app = await profile.open(mac)
    await profile.field(app).fill('1')
    await profile.field(app).pressSequentially('2')
    await expect(profile.field(app)).toHaveValue('12')
    expect((await mac.frontmost())?.pid).toBe(editor.pid)
    await expect(editor.getByRole('textbox', { name: 'Name' })).toBeEmpty()

    const strictly = { requireFrontmost: true }
    await expect(app.keyboard.type('3', strictly)).rejects.toMatchObject({ code: 'NotFrontmost' })
    await app.activate()
    expect((await mac.frontmost())?.pid).toBe(app.pid)
    await expect(profile.field(app)).toBeFocused()
    await profile.field(app).press('End', strictly)
    await app.keyboard.type('4', strictly)
    await expect(profile.field(app)).toHaveValue('124')
  })

  test('takes shortcuts', async ({ mac }) => {
    const app = await profile.open(mac)
    await app.activate()
    await expect(profile.shortcut.shows(app)).toBeHidden()
    await app.keyboard.press(profile.shortcut.chord)
    await expect(profile.shortcut.shows(app)).toBeVisible()
  })

  test('takes the pointer', async ({ mac }) => {
    const app = await profile.open(mac)
    await app.activate()
    const field = profile.field(app)
    await field.fill('first second')
    await field.dblclick({ position: { x: 16, y: 10 } })
    await expect.poll(async () => (await field.selection())?.text).toBe('first')

    const { x, y, width } = (await field.boundingBox())!
    await app.mouse.click(x + width - 30, y + 10)
    await expect.poll(() => field.selection()).toEqual({ start: 12, end: 12, text: '' })

    await field.dragTo(field, { sourcePosition: { x: width - 60, y: 10 }, targetPosition: { x: 2, y: 10 } })
    await expect.poll(async () => (await field.selection())?.text).toBe('first second')

    await field.click({ button: 'right' })
    await expect(app.getByRole('menuitem', { name: 'Paste', exact: true })).toBeVisible()
    await app.keyboard.press('Escape')
    await expect(app.getByRole('menuitem', { name: 'Paste', exact: true })).toBeHidden()
  })

  test('has menus by path, and dialogs', async ({ mac }) => {
    const app = await profile.open(mac)
    expect((await app.menuItems()).map(({ name }) => name)).toEqual(expect.arrayContaining(profile.menus))
    await expect(app.menu(profile.dialog.path[0]!)).rejects.toMatchObject({ code: 'WrongElement' })

    await app.menu(...profile.dialog.path)
    const close = app.getByRole('dialog').getByRole('button', { name: profile.dialog.close })
    await close.perform((await close.actions())[0]!)
    await expect(app.getByRole('dialog')).toBeHidden()
  })

  test('has windows that move, resize and hide', async ({ mac }) => {
    const app = await profile.open(mac)
    const [window] = await app.windows()
    expect(window?.title).toMatch(profile.title)
    const { width, height } = window!.frame
    expect(await window!.move(60, 80)).toEqual({ frame: { x: 60, y: 80, width, height }, clamped: false })
    const larger = await window!.resize(width + 40, height + 20)
    expect(larger).toEqual({ frame: { x: 60, y: 80, width: width + 40, height: height + 20 }, clamped: false })
    const tiny = await window!.resize(5, 5)
    expect(tiny).toEqual({ frame: (await app.windows())[0]?.frame, clamped: true })

    await app.hide()
    expect(await app.windows()).toMatchObject([{ minimized: true }])
    await window!.raise()
    expect(await app.windows()).toMatchObject([{ minimized: false }])
  })

  test('shares the clipboard', async ({ mac }) => {
    const app = await profile.open(mac)
    await app.activate()
    await mac.clipboard.write('42')
    await profile.field(app).press('ControlOrMeta+v')
    await expect(profile.field(app)).toHaveValue('42')
    await profile.field(app).fill('43')
    await profile.field(app).selectText()
    await app.keyboard.press('ControlOrMeta+c')
    await expect.poll(() => mac.clipboard.read()).toBe(profile.copies ?? '43')
  })

  test('is pictured as it is now, even when covered', async ({ mac }) => {
    const app = await profile.open(mac)
    const field = profile.field(app)
    const [window] = await app.windows()
    const { frame } = await window!.move(60, 80)
    const cover = await mac.launch(FIXTURE)
    const [over] = await cover.windows()
    await over!.move(50, 70)
    await over!.resize(Math.max(over!.frame.width, frame.width + 20), Math.max(over!.frame.height, frame.height + 20))
    await cover.activate()

    const whole = await app.screenshot()
    const { scale } = (await mac.displays()).find(({ main }) => main)!
    expect({ origin: whole.origin, scale: whole.scale }).toEqual({ origin: { x: 60, y: 80 }, scale })
    expect(PNG.sync.read(whole).width).toBe(frame.width * scale)

    const box = (await field.boundingBox())!
    const empty = await field.screenshot()
    expect(empty.origin).toEqual({ x: box.x, y: box.y })
    expect(PNG.sync.read(empty).height).toBe(box.height * scale)
    await field.fill('888888')
    expect((await field.screenshot()).equals(empty)).toBe(false)
  })
})
