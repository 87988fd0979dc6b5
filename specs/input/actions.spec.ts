import { expect, test } from 'ridealong'

const SOON = { timeout: 200 }

test('trial waits and does nothing; force does not wait', async ({ page }) => {
  await page.setContent(`<button onclick="this.textContent = 'Pressed'">Press</button>
    <div id=cover hidden style="position: fixed; inset: 0" onclick="this.textContent = 'Cover'"></div>`)
  const button = page.getByRole('button')
  await button.click({ trial: true })
  await page.evaluate('cover.hidden = false')
  await expect(button.click({ trial: true, ...SOON })).rejects.toMatchObject({ code: 'ElementCovered' })
  await button.click({ force: true })
  await expect(page.locator('#cover')).toHaveText('Cover')
  await expect(button).toHaveText('Press')
})

for (const input of ['synthetic', 'debugger'] as const) {
  test(`${input}: what the hover itself puts in the way is not clicked`, async ({ page }) => {
    await page.setContent(`<button onpointerenter="cover.hidden = false">Press</button>
      <div id=cover hidden style="position: fixed; inset: 0" onclick="this.textContent = 'Cover'"></div>`)
    await expect(page.getByRole('button').click({ input, timeout: 1000 })).rejects.toMatchObject({
      code: 'ElementCovered',
    })
    await expect(page.locator('#cover')).toBeEmpty()
  })

  test(`${input}: an action waits for the navigation that it starts`, async ({ page }) => {
    await page.goto('/input/framed.html')
    await page.getByLabel('Inside', { exact: true }).pressSequentially('tea\n', { input })
    expect(page.url()).toMatch(/index\.html\?q=tea$/)
  })
}

test('delay holds a button and a key down, and steps spread a move', async ({ page }) => {
  await page.setContent(`<input><script>
    var at = {}, moves = 0
    for (const type of ['mousedown', 'mouseup', 'keydown', 'keyup']) addEventListener(type, () => (at[type] = Date.now()))
    onmousemove = () => moves++</script>`)
  await page.getByRole('textbox').click({ delay: 60, steps: 4 })
  await page.getByRole('textbox').press('a', { delay: 60 })
  expect(await page.evaluate('Math.min(at.mouseup - at.mousedown, at.keyup - at.keydown)')).toBeGreaterThanOrEqual(55)
  expect(await page.evaluate('moves')).toBe(4)
})

test('fill sets every type of input', async ({ page }) => {
  const values = {
    text: 'some text',
    email: 'a@b.example',
    number: '1.5',
    date: '2021-03-04',
    time: '14:30',
    'datetime-local': '2021-03-04T14:30',
    month: '2021-03',
    week: '2021-W09',
    color: '#aabbcc',
    range: '30',
  }
  await page.setContent(
    Object.keys(values)
      .map((type) => `<input type=${type} oninput="heard[this.type] = this.value">`)
      .join(''),
  )
  await page.evaluate('window.heard = {}')
  for (const [type, value] of Object.entries(values)) await page.locator(`[type=${type}]`).fill(value)
  expect(await page.evaluate('heard')).toEqual(values)
  await page.locator('[type=date]').clear()
  await page.locator('[type=number]').fill(' 7 ')
  expect(await page.evaluate('heard')).toMatchObject({ date: '', number: '7' })
})

test('fill refuses what it cannot do, and changes nothing', async ({ page }) => {
  await page.setContent(`<input type=checkbox><input type=number value=1><input type=date value=2021-03-04>
    <div inert><input id=behind></div><input id=other>`)
  await expect(page.getByRole('checkbox').fill('x')).rejects.toMatchObject({ code: 'WrongElement' })
  await expect(page.locator('[type=number]').fill('many')).rejects.toThrow('the text is not a number')
  await expect(page.locator('[type=date]').fill('4 March')).rejects.toThrow('not a value that this date input takes')
  await page.locator('#other').focus()
  await expect(page.locator('#behind').fill('private', SOON)).rejects.toThrow('It does not take focus')
  expect(await page.locator('input').evaluateAll((all) => all.map(({ value }) => value))).toEqual([
    'on',
    '1',
    '2021-03-04',
    '',
    '',
  ])
})

test('bad arguments are named, and leave no key or button held', async ({ page }) => {
  await page.setContent('<input onmousemove="this.title = event.buttons + String(event.shiftKey)">')
  const field = page.getByRole('textbox')
  await expect(field.press('Shift+enter')).rejects.toThrow('Did you mean "Enter"?')
  await expect(field.click({ modifiers: ['Shift'], button: 'fourth' as never })).rejects.toThrow(
    "'left', 'right' or 'middle'",
  )
  await expect(field.click({ modifiers: ['Shift', 'Hyper' as never] })).rejects.toThrow('unknown key "Hyper"')
  await expect(field.click({ input: 'magic' as never })).rejects.toThrow("input is 'synthetic', 'debugger' or 'os'")
  await expect(field.fill(7 as never)).rejects.toThrow('takes a string')
  await expect(page.mouse.move(Number.NaN, 0)).rejects.toThrow('x is a number')
  await field.hover()
  await field.press('KeyA')
  await field.press('Shift++')
  await expect(field).toHaveValue('a+')
  await expect(field).toHaveAttribute('title', '0false')
})

test('a long text is typed whole', async ({ page }) => {
  await page.setContent('<textarea></textarea>')
  const text = 'The quick brown fox, №1!\n'.repeat(4)
  await page.getByRole('textbox').pressSequentially(text)
  await expect(page.getByRole('textbox')).toHaveValue(text)
})

test('check clicks only when it has to, and notices when that does not help', async ({ page }) => {
  await page.setContent(`<label><input type=checkbox onclick="this.title += 'x'">Plain</label>
    <label><input type=checkbox onclick="return false">Stuck</label>
    <label><input type=checkbox onclick="this.parentNode.remove()">Done</label><label><input type=radio checked>Only</label>`)
  await page.getByText('Plain').check()
  await page.getByLabel('Plain').check()
  await expect(page.getByLabel('Plain')).toHaveAttribute('title', 'x')
  await page.getByLabel('Plain').uncheck()
  await expect(page.getByLabel('Plain')).not.toBeChecked()
  await page.getByLabel('Done').check()
  await expect(page.getByLabel('Stuck').check(SOON)).rejects.toThrow('is still unchecked')
  await expect(page.getByLabel('Only').uncheck()).rejects.toMatchObject({ code: 'WrongElement' })
})

test('selectOption takes values, labels and indices', async ({ page }) => {
  await page.setContent(`<select multiple onchange="this.title = this.selectedOptions.length">
    <option value=a>Apple<option value=b>Banana<option value=c>Cherry<option disabled>Date</select>`)
  const list = page.getByRole('listbox')
  expect(await list.selectOption(['Apple', { index: 2 }])).toEqual(['a', 'c'])
  await expect(list).toHaveAttribute('title', '2')
  expect(await list.selectOption(null)).toEqual([])
  await expect(list.selectOption('Date', SOON)).rejects.toThrow('It offers "Apple", "Banana", "Cherry"')
})

test('focus, blur, selectText, dispatchEvent and scrolling', async ({ page }) => {
  await page.setContent(`<input onchange="this.title = 'changed'"><div style="height: 3000px"></div>
    <p onkeyup="this.title = event.key">Some <b>words</b></p>`)
  const [field, text] = [page.getByRole('textbox'), page.getByRole('paragraph')]
  await field.fill('x')
  await expect(field).toBeFocused()
  await field.blur()
  await expect(field).not.toBeFocused()
  await expect(field).toHaveAttribute('title', 'changed')
  await text.dispatchEvent('keyup', { key: 'q' })
  await expect(text).toHaveAttribute('title', 'q')
  await expect(text).not.toBeInViewport()
  await text.scrollIntoViewIfNeeded()
  await expect(text).toBeInViewport()
  await text.selectText()
  expect(await page.evaluate('String(getSelection())')).toBe('Some words')
})

test('input reaches into a closed shadow root', async ({ page }) => {
  await page.setContent(`<div id=host></div><script>
    host.attachShadow({ mode: 'closed' }).innerHTML = \`<style>button:hover { color: rgb(255, 0, 0) }</style>
      <input onchange="this.title = this.value"><button onpointerdown="this.setPointerCapture(1)"
      onpointerup="this.title = 'kept'">Drag</button>\`</script>`)
  await page.getByRole('textbox').fill('inside')
  await page.keyboard.press('Tab')
  await expect(page.getByRole('button')).toBeFocused()
  await expect(page.getByRole('textbox')).toHaveAttribute('title', 'inside')
  await page.getByRole('button').hover()
  await expect(page.getByRole('button')).toHaveCSS('color', 'rgb(255, 0, 0)')
  await page.mouse.down()
  await page.mouse.move(600, 600)
  await page.mouse.up()
  await expect(page.getByRole('button')).toHaveAttribute('title', 'kept')
})

test('hover and dragTo follow an element that moves when the pointer leaves a menu', async ({ page }) => {
  await page.setContent(`<style>nav:hover { height: 200px } p:hover { color: red }</style><nav>Menu</nav>
    <p draggable=true ondragstart="bin.hidden = false">Card</p>
    <div id=bin hidden ondragover="event.preventDefault()" ondrop="this.textContent = 'Dropped'">Bin</div>`)
  await page.getByText('Menu').hover()
  await page.getByText('Card').hover()
  await expect(page.getByText('Card')).toHaveCSS('color', 'rgb(255, 0, 0)')
  await page.getByText('Menu').hover()
  await page.getByText('Card').dragTo(page.locator('#bin'))
  await expect(page.locator('#bin')).toHaveText('Dropped')
})
