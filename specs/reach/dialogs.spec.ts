import { expect, test } from 'ridealong'
import { elsewhere, served, STRICT } from './pages.ts'

const asking = (call: string) => `<button>Ask</button><output></output><script nonce=n>
  document.querySelector('button').onclick = () => document.querySelector('output').append(JSON.stringify([${call}]))
</script>`

test('dialogs are dismissed when nobody listens', async ({ page }) => {
  await page.goto(served(asking(`alert('a'), confirm('b'), prompt('c', 'd'), print()`)))
  await page.getByRole('button').click()
  await expect(page.getByRole('status')).toHaveText('[null,false,null,null]')
})

test('the page stands still until a listener answers, under a strict policy too', async ({ page }) => {
  const seen: string[][] = []
  page.on('dialog', async (dialog) => {
    seen.push([dialog.type(), dialog.message(), dialog.defaultValue()])
    await (dialog.message() === 'no' ? dialog.dismiss() : dialog.accept('Åse, 100% "sure" #1'))
  })
  await page.goto(served(asking(`alert(1), confirm('yes'), confirm('no'), prompt('Name?', 'Bo')`), STRICT))
  await page.getByRole('button').click()
  expect(JSON.parse(await page.getByRole('status').innerText())).toEqual([null, true, false, 'Åse, 100% "sure" #1'])
  expect(seen).toEqual([
    ['alert', '1', ''],
    ['confirm', 'yes', ''],
    ['confirm', 'no', ''],
    ['prompt', 'Name?', 'Bo'],
  ])
})

test('a dialog from the first script, or from a frame of any origin, reaches the context', async ({
  page,
  context,
  baseURL,
}) => {
  context.on('dialog', (dialog) => dialog.accept(`${dialog.message()}!`))
  const frame = elsewhere(baseURL, served(`<script>document.write(prompt('frame'))</script>`))
  await page.goto(served(`<script>document.title = prompt('top')</script><iframe src="${frame}"></iframe>`))
  await expect(page).toHaveTitle('top!')
  await expect(page.frameLocator('iframe').locator('body')).toHaveText('frame!')
  const fromBlank = () => document.body.appendChild(document.createElement('iframe')).contentWindow!.prompt('blank')
  expect(await page.evaluate(fromBlank)).toBe('blank!')
})

test('a page that may make no synchronous request still waits, and keeps no cookie', async ({ page, context }) => {
  page.on('dialog', (dialog) => dialog.accept('a; b'))
  await page.goto(served(asking(`prompt()`), { 'permissions-policy': 'sync-xhr=()' }))
  await page.getByRole('button').click()
  await expect(page.getByRole('status')).toHaveText('["a; b"]')
  expect(await context.cookies()).toEqual([])
})

test('a dialog that is left open is named by the step that it holds up, and can be answered later', async ({
  page,
}) => {
  await page.goto(served(asking(`confirm('Delete?')`)))
  await page.getByRole('button').hover()
  const raised = page.waitForEvent('dialog')
  await expect(page.getByRole('button').click({ timeout: 300 })).rejects.toMatchObject({
    code: 'DialogOpen',
    message: expect.stringContaining('Its confirm dialog "Delete?" is still open'),
  })
  const dialog = await raised
  await dialog.accept()
  await expect(page.getByRole('status')).toHaveText('[true]')
  await expect(dialog.dismiss()).rejects.toThrow('answered already')
})

test('an open dialog holds up neither goto nor close', async ({ page }) => {
  for (const leave of [() => page.goto(served('next')), () => page.close()]) {
    const raised = page.waitForEvent('dialog')
    await page.goto(served('<script>alert()</script>'), { waitUntil: 'commit' })
    await raised
    await leave()
  }
  expect(page.isClosed()).toBe(true)
})

const guarded = (guard: string) =>
  served(`<a href="${served('<h1>Next</h1>')}">Leave</a><button>Edit</button><script>
    addEventListener('beforeunload', () => (sessionStorage.runs = Number(sessionStorage.runs ?? 0) + 1)); ${guard}
  </script>`)

test('beforeunload listeners run once, and with nobody listening the page is left', async ({ page }) => {
  await page.goto(guarded(`addEventListener('beforeunload', (event) => event.preventDefault())`))
  await page.getByRole('link').click()
  await expect(page.getByRole('heading')).toHaveText('Next')
  expect(await page.evaluate('sessionStorage.runs')).toBe('1')
})

test.for([
  `addEventListener('beforeunload', (event) => event.preventDefault())`,
  `addEventListener('beforeunload', (event) => (event.returnValue = 'Sure?'))`,
  `onbeforeunload = () => 'Sure?'`,
])('dismissing beforeunload keeps the page: %s', async (guard, { page }) => {
  await page.goto(guarded(guard))
  await page.getByRole('button').click()
  const types: string[] = []
  page.on('dialog', (dialog) => (types.push(dialog.type()) < 4 ? dialog.dismiss() : dialog.accept()))
  await page.goto(`${page.url()}#within`)
  await page.getByRole('link').click()
  await expect(page.goto(served('other'))).rejects.toThrow('beforeunload dialog was dismissed')
  await page.close({ runBeforeUnload: true })
  await expect(page.getByRole('button')).toBeVisible()
  await page.close({ runBeforeUnload: true })
  expect([page.isClosed(), types]).toEqual([true, Array(4).fill('beforeunload')])
})

test('a navigation that a router takes over asks nothing', async ({ page }) => {
  await page.goto(guarded(`onbeforeunload = () => 'x'; navigation.addEventListener('navigate', (e) => e.intercept())`))
  await page.getByRole('link').click()
  await expect(page).toHaveURL(/Next/)
  expect(await page.evaluate('sessionStorage.runs')).toBeUndefined()
})
