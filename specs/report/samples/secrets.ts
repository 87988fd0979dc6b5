/** Gives secrets every way out that it can think of. It is copied into a tiny project. */
import { expect, test } from 'ridealong'

const TYPED = 'typed & "spelt out" in the spec 42'

test.override({ trace: true })

test(`signs in with ${TYPED}`, async ({ page, net, annotate, task }) => {
  await page.goto('/kiosk/')
  await page.getByLabel('Password').fill(TYPED)
  await page.getByRole('button', { name: 'Sign in' }).click()
  await expect(page.getByRole('banner')).toContainText('Signed in')
  const key = (await page.locator('#user').getAttribute('data-key'))!

  await page.getByLabel('Note').fill(`${TYPED} ${process.env.DECLARED}`)
  await page.getByRole('button', { name: 'Order' }).click()
  await expect(page.getByRole('status')).toContainText('placed')
  await page.getByRole('button', { name: 'Track' }).click()
  await expect(net).toHaveEvent({ data: 'Ready' })
  await page.evaluate((text) => void setTimeout(() => Promise.reject(new Error(text))), key)

  console.log('the spec logs', key, { TYPED }, Buffer.from(key).toString('base64'))
  console.error(encodeURIComponent(TYPED))
  process.stdout.write(`straight to stdout ${key}\n`)
  await annotate(`noted ${key}`)
  Object.assign(task.meta, { key })
  void Promise.reject(new Error(`stray ${key}`))

  await test.step(`checks ${key}`, async () => {
    expect.soft(key).toBe(`${key.slice(0, 20)}-${key.slice(21)}`.toUpperCase())
    expect.soft({ key, TYPED }).toEqual({})
    await expect.soft(page.getByText(key)).toBeHidden({ timeout: 50 })
    await expect.soft(page.getByRole('banner')).toMatchTree('- heading', { timeout: 50 })
  })
  await page.goto(`/kiosk/parts.html?note=${encodeURIComponent(TYPED)}`)
  const again = 'typed & "spelt out" in the spec 42'
  throw new Error(`gave up on ${again}`, { cause: new Error(key) })
})
