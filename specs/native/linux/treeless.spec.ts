import { expect, test } from 'ridealong'

test('an app with no tree still has windows, keys and pictures', async ({ mac }) => {
  const app = await mac.launch('mousepad', { args: ['--disable-server'], env: { NO_AT_BRIDGE: '1' } })
  await expect(app.tree({ timeout: 300 })).rejects.toThrow('mousepad publishes no accessibility tree')
  const before = await app.screenshot()
  await app.activate()
  await app.keyboard.type('Hello')
  await expect(app).toHaveTitle(/^\*/)
  expect((await app.screenshot()).equals(before)).toBe(false)
})
