import { expect, test, type Page } from 'ridealong'

async function refOf(page: Page, line: string) {
  const tree = await page.tree()
  const ref = tree
    .split('\n')
    .find((text) => text.includes(line))
    ?.match(/\[ref=(e\d+)\]/)?.[1]
  expect(ref, tree).toBeDefined()
  return page.locator(`aria-ref=${ref}`)
}

test('gives refs that last, also to a clickable div, and hides a password', async ({ page }) => {
  await page.goto('/reading/')
  const tree = await page.tree()
  expect(tree).toMatch(/- heading "Accounts" \[level=1\] \[ref=e\d+\]/)
  expect(tree).not.toContain('tulip')
  expect(await page.tree()).toBe(tree)

  await (await refOf(page, 'Need help?')).click()
  await expect(page.getByRole('status')).toHaveText('Help is coming')
})

test('a diff has only what changed since the last read', async ({ page }) => {
  await page.goto('/reading/')
  await page.tree()
  await page.getByRole('row', { name: 'Bo' }).getByRole('button').click()
  expect((await page.tree({ diff: true })).replace(/ \[ref=\w+\]/g, '').split('\n')).toEqual([
    '  main:',
    '-   status',
    '+   status: Reminded Bo',
  ])
  expect(await page.tree({ diff: true })).toBe('')
})

test('refs reach into frames, nested and of another origin', async ({ page }) => {
  await page.goto('/reading/frames.html')
  await (await refOf(page, 'textbox "Holder"')).fill('Ada')
  await (await refOf(page, 'button "Pay"')).click()
  await (await refOf(page, 'button "Read the terms"')).click()

  const payment = page.frameLocator('[title=Payment]')
  await expect(payment.getByRole('status')).toHaveText('Paid by Ada')
  await expect(payment.frameLocator('iframe').getByRole('button')).toHaveText('Read')
  expect(await payment.getByRole('status').tree()).toMatch(/^- status \[ref=e\d+\]: Paid by Ada$/)
  expect(await page.tree()).not.toContain('Counter')
})

test('the ref of a replaced element is stale, though its twin is there', async ({ page }) => {
  await page.setContent('<button>Delete</button>')
  const button = await refOf(page, 'Delete')
  await page.evaluate('document.body.innerHTML = document.body.innerHTML')
  await page.tree()
  await expect(button.click({ timeout: 0 })).rejects.toMatchObject({ code: 'StaleRef' })
  await expect(button).toBeHidden()
})

test('a ref from an earlier document is stale, also after the new one is read', async ({ page }) => {
  await page.goto('/reading/done.html')
  const button = await refOf(page, 'Two')
  await page.reload()
  await expect(button.click()).rejects.toMatchObject({ code: 'StaleRef' })
  await page.tree()
  await expect(button.click()).rejects.toThrow('no longer in the page')
})

test("a ref from a frame's earlier document is stale", async ({ page }) => {
  await page.goto('/reading/frames.html')
  const pay = await refOf(page, 'button "Pay"')
  await page.locator('[title=Payment]').evaluate((frame: HTMLIFrameElement) => {
    frame.src += '?again'
    return new Promise((resolve) => (frame.onload = () => resolve(true)))
  })
  await page.tree()
  await expect(pay.click()).rejects.toMatchObject({ code: 'StaleRef' })
})

test('a ref of another tab, or one never given, is refused', async ({ page, context }) => {
  const other = await context.newPage()
  for (const each of [page, other]) await each.setContent('<button>Go</button>')
  const [, ref] = /ref=(e\d+)/.exec(await page.tree())!
  await other.tree()
  expect(() => other.locator(`aria-ref=${ref}`)).toThrow('another tab')
  expect(() => page.locator('aria-ref=e999')).toThrow('no element has the ref e999')
})
