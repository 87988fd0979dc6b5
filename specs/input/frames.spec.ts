import { expect, test, type Page } from 'ridealong'

async function open(page: Page) {
  await page.goto('/input/frames.html')
  const outer = page.frameLocator('iframe')
  const innermost = outer.frameLocator('iframe').getByLabel('Innermost')
  await expect(innermost).toBeVisible()
  return { outer, inside: outer.getByLabel('Inside'), innermost }
}

for (const input of ['synthetic', 'debugger'] as const) {
  test(`${input}: the pointer and the keys reach into frames of another origin`, async ({ page }) => {
    const { outer, inside, innermost } = await open(page)
    const button = outer.getByRole('button')
    await button.click({ position: { x: 7, y: 5 }, input })
    await expect(outer.getByRole('status')).toHaveText('clicked at 7,5')
    await expect(button).toHaveCSS('color', 'rgb(255, 0, 0)')

    await inside.click({ input })
    await page.keyboard.type('tea', { input })
    await expect(inside).toHaveCSS('color', 'rgb(0, 128, 0)')
    await page.getByLabel('After').click({ input })
    await expect(outer.getByRole('status')).toHaveText('changed to tea')
    await expect(inside).not.toBeFocused()

    await button.hover({ input })
    await page.getByLabel('Before').hover({ input })
    // The DevTools protocol does not tell a frame in another process that the pointer has left.
    if (input === 'synthetic') await expect(button).toHaveCSS('color', 'rgb(0, 0, 0)')

    await innermost.fill('deep', { input })
    await page.keyboard.type('er', { input })
    await expect(innermost).toHaveValue('deeper')
  })

  test(`${input}: Tab goes through frames and out again`, async ({ page }) => {
    const { outer, inside, innermost } = await open(page)
    const stops = [page.getByLabel('Before'), inside, outer.getByRole('button'), innermost, page.getByLabel('After')]
    await stops[0]!.click({ input })
    await page.evaluate('heard.length = 0')
    for (const stop of stops.slice(1)) {
      await page.keyboard.press('Tab', { input })
      await expect(stop).toBeFocused()
    }
    expect(await page.evaluate('heard')).toEqual(['blur before', 'blur window', 'focus window', 'focus after'])
    for (const stop of stops.toReversed().slice(1)) {
      await page.keyboard.press('Shift+Tab', { input })
      await expect(stop).toBeFocused()
    }
  })
}

test('the wheel scrolls the page when the frame under it cannot scroll', async ({ page }) => {
  const { inside } = await open(page)
  await inside.hover()
  await page.mouse.wheel(0, 100)
  expect(await page.evaluate('scrollY')).toBe(100)
})

test('a key that makes a frame navigate waits for that', async ({ page }) => {
  const { outer, inside } = await open(page)
  await inside.click()
  await page.keyboard.press('Enter')
  expect(await outer.getByRole('button').count()).toBe(0)
})

test.describe('with allowOrigins', () => {
  test.override({ allowOrigins: ['http://127.0.0.1:*'] })

  test.for(['synthetic', 'debugger'] as const)(
    '%s: a frame of another origin gets no click',
    async (input, { page }) => {
      await page.goto('/input/frames.html')
      await page.mouse.move(100, 100, { input })
      await expect(page.mouse.click(100, 100, { input })).rejects.toMatchObject({ code: 'OriginNotAllowed' })
    },
  )
})

test('an editor in an iframe takes focus only when it is given it', async ({ page }) => {
  await page.setContent(`<input autofocus><iframe srcdoc="<body contenteditable onfocusin='this.title++'>"></iframe>
    <button onclick="frames[0].focus()">Edit</button>`)
  const [field, editor] = [page.getByRole('textbox'), page.frameLocator('iframe').locator('body')]
  await field.focus()
  await expect(editor).toBeEmpty()
  await page.keyboard.type('out')
  await editor.click()
  await page.keyboard.type('in')
  await field.click()
  await page.keyboard.type('side')
  await page.getByRole('button').click()
  await page.keyboard.type('side')
  await expect(field).toHaveValue('outside')
  await expect(editor).toHaveText('inside')
})

test('an HTML drag into another frame is refused, and works with the debugger', async ({ page }) => {
  await page.setContent(`<p draggable=true ondragstart="event.dataTransfer.setData('text', 'load')">Card</p>
    <iframe srcdoc="<p ondragover='event.preventDefault()'
      ondrop='event.preventDefault(); this.title = event.dataTransfer.getData(&quot;text&quot;)'>Bin</p>"></iframe>`)
  const [card, bin] = [page.getByText('Card'), page.frameLocator('iframe').getByText('Bin')]
  await expect(card.dragTo(bin)).rejects.toThrow("Use `input: 'debugger'`")
  await card.dragTo(bin, { input: 'debugger' })
  await expect(bin).toHaveAttribute('title', 'load')
})
