/** Each kind of control, in the fixture app, which says in its status line what it was sent. */
import { expect, test as base, type App } from 'ridealong'
import { FIXTURE } from './apps/profiles.ts'

const test = base.extend<{ app: App }>({ app: async ({ mac }, use) => use(await mac.launch(FIXTURE)) })
const status = (app: App) => app.getByTestId('status')
const button = (app: App, name: string) => app.getByRole('button', { name, exact: true })
const soon = { timeout: 300 }

test('a form is filled in, and its password is never read', async ({ app }) => {
  await app.getByPlaceholder('Your name').fill('Ann')
  const password = app.getByLabel('Password')
  await password.fill('correct horse')
  await button(app, 'Sign in').click()
  await expect(status(app)).toHaveText('Ann gave 13 characters')

  expect(await app.tree()).not.toMatch(/horse|[•●]/)
  await expect(password.inputValue()).rejects.toMatchObject({ code: 'Unsupported' })
  await expect(expect(password).toBeEmpty()).rejects.toMatchObject({ code: 'Unsupported' })
})

test('keys go to the field that was last filled, even in the background', async ({ app, mac }) => {
  await (await mac.launch(FIXTURE)).activate()
  await app.getByLabel('Password').fill('first')
  await app.getByLabel('Name').fill('An')
  await app.keyboard.type('n\n')
  await expect(status(app)).toHaveText('Hello, Ann')
})

test('checkboxes, pop-ups and sliders', async ({ app }) => {
  const subscribe = app.getByRole('checkbox', { name: 'Subscribe' })
  await subscribe.check()
  await subscribe.check()
  await expect(app).toMatchTree('- checkbox "Subscribe" [checked]')
  await subscribe.uncheck()
  expect(await subscribe.isChecked()).toBe(false)

  const size = app.getByRole('combobox', { name: 'Size' })
  await size.selectOption('Large')
  await expect(status(app)).toHaveText('Size Large')
  await expect(size).toHaveValue('Large')

  await app.getByRole('slider', { name: 'Volume' }).fill('40')
  await expect(app.getByRole('slider')).toHaveValue('40')
  await expect(size.selectOption('Huge', { timeout: 2000 })).rejects.toThrow('"Small", "Medium", "Large"')
})

test('a disabled button is waited for, and never clicked', async ({ app }) => {
  await expect(button(app, 'Locked').click(soon)).rejects.toThrow('button "Locked" is disabled')
  await expect(status(app)).toHaveText('Ready')
  await Promise.all([button(app, 'Locked').click(), button(app, 'Unlock soon').click()])
  await expect(status(app)).toHaveText('Opened')
})

test('a button behind a modal dialog is not clicked', async ({ app }) => {
  await button(app, 'Ask').click()
  await expect(app.getByRole('dialog')).toContainText('Are you sure?')
  await expect(button(app, 'Sign in').click(soon)).rejects.toMatchObject({ code: 'ElementCovered' })
  await button(app, 'Yes').click()
  await expect(status(app)).toHaveText('Answered')
})

test('the pointer arrives where it was aimed', async ({ app }) => {
  await app.activate()
  const pad = app.getByRole('img', { name: 'Pad' })
  await pad.click({ position: { x: 10, y: 20 } })
  await expect(status(app)).toHaveText('click at 10,20')
  await pad.click({ position: { x: 10, y: 20 }, modifiers: ['Shift'] })
  await expect(status(app)).toHaveText('shift click at 10,20')
  await pad.dblclick()
  await expect(status(app)).toHaveText('double click at 100,60')
  await pad.click({ button: 'right', position: { x: 5, y: 5 } })
  await expect(status(app)).toHaveText('right click')
  await pad.scroll(0, 100)
  await expect(status(app)).toHaveText('scroll down')

  const { x, y } = (await pad.boundingBox())!
  await app.mouse.move(x + 30, y + 30)
  await app.mouse.down()
  await app.mouse.move(x + 80, y + 60, { steps: 5 })
  await app.mouse.up()
  await expect(status(app)).toHaveText('drag by 50,30')
  await expect(app.mouse.click(-500, -500)).rejects.toThrow("is in none of the app's windows")
})

test('rows are found, selected and scrolled to', async ({ app }) => {
  await app.activate()
  await expect(app.getByRole('row')).toHaveCount(150)
  await app.getByRole('row', { name: 'Teapot' }).click()
  await expect(app.getByRole('row', { selected: true })).toHaveText('Teapot')

  const far = app.getByRole('row', { name: 'Item 120' })
  await expect(far).not.toBeInViewport()
  await far.dblclick()
  await expect(status(app)).toHaveText('Opened Item 120')
  await expect(far).toBeInViewport()
})

test('menus nest, and say what they hold', async ({ app }) => {
  await app.menu('Orders', 'export', 'As PDF')
  await expect(status(app)).toHaveText('Exported')
  expect(await app.menuItems('Orders')).toContainEqual({
    name: 'Archive',
    enabled: false,
    checked: false,
    hasSubmenu: false,
  })
})

test('a window is raised over the app’s others', async ({ app }) => {
  await button(app, 'Second window').click()
  await expect(app.getByRole('window')).toHaveCount(2)
  for (const title of ['Ridealong Fixture', 'Second']) {
    await expect.poll(() => app.windows()).toHaveLength(2)
    await (await app.windows()).find((window) => window.title === title)!.raise()
    await expect(app).toHaveTitle(title)
  }
})

test('each matcher fails when it should', async ({ app }) => {
  const name = app.getByRole('textbox', { name: 'Name' })
  await name.fill('Ann')
  const once = { timeout: 1 }
  const failures = [
    () => expect(name).toBeHidden(once),
    () => expect(name).toBeDisabled(once),
    () => expect(name).toBeEmpty(once),
    () => expect(name).toHaveValue('Bo', once),
    () => expect(name).toHaveRole('button', once),
    () => expect(name).toHaveAccessibleName('Nam', once),
    () => expect(name).toHaveAttribute('missing', once),
    () => expect(name).toHaveCount(2, once),
    () => expect(name).not.toBeInViewport(once),
    () => expect(status(app)).toBeEditable(once),
    () => expect(status(app)).toBeFocused(once),
    () => expect(status(app)).toHaveId('other', once),
    () => expect(status(app)).toHaveText('Read', once),
    () => expect(app.getByRole('checkbox')).toBeChecked(once),
    () => expect(app.getByRole('link')).toBeVisible(once),
    () => expect(app.getByRole('link')).not.toBeEnabled(once),
    () => expect(app).toHaveTitle('Other', once),
    () => expect(app).not.toMatchTree('- button "Ask"', once),
  ]
  for (const failure of failures) await expect(failure(), String(failure)).rejects.toThrow('was not met')
  await expect(expect(name).toHaveCSS('color', 'red')).rejects.toMatchObject({ code: 'Unsupported' })
})
