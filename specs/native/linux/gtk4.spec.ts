/** GTK 4 speaks AT-SPI without ATK, and differs in states, positions and input. */
import { expect, test } from 'ridealong'

test('gnome-calculator is driven by actions, the pointer and keys', async ({ mac }) => {
  const app = await mac.launch('gnome-calculator')
  const display = app.getByRole('textbox').first()
  const key = (label: string) => app.getByRole('button').filter({ has: app.getByText(label, { exact: true }) })
  for (const label of ['7', '7', '+']) await key(label).click()
  await expect(display).toHaveValue('77+')

  await display.fill('70+')
  await expect(display).toHaveValue('70+')

  await app.activate()
  await key('4').click({ position: { x: 20, y: 20 } })
  await expect(display).toHaveValue('70+4')
  await app.keyboard.type('2\n')
  await expect(display).toHaveValue('112')
})

test('what only macOS has is refused by name', async ({ mac }) => {
  const app = await mac.launch('gnome-calculator')
  for (const call of [() => app.appleScript('name'), () => app.logs(), () => mac.spotlight('a')]) {
    await expect(call()).rejects.toMatchObject({ code: 'Unsupported', message: expect.stringContaining('macOS') })
  }
})
