import { expect, test } from 'ridealong'

// Each page shows its editor's own model: `|` between blocks, and stars around bold text.
for (const name of ['prosemirror', 'lexical']) {
  test(`${name}: typing, formatting, the clipboard and undo`, async ({ page }) => {
    await page.goto(`/libraries/${name}.html`)
    const [editor, model] = [page.getByRole('textbox'), page.locator('output')]
    await editor.click()
    await editor.pressSequentially('one twoo')
    await editor.press('Backspace')
    await editor.press('Enter')
    await editor.pressSequentially('café')
    await expect(model).toHaveText('one two|café')

    await editor.getByText('one two').dblclick({ position: { x: 8, y: 8 } })
    await editor.press('ControlOrMeta+b')
    await expect(model).toHaveText('*one* two|café')

    await editor.press('ControlOrMeta+c')
    await editor.locator('p').last().click()
    await editor.press('ControlOrMeta+v')
    await expect(model).toHaveText('*one* two|café*one*')
    await editor.press('ControlOrMeta+z')
    await expect(model).toHaveText('*one* two|café')

    await editor.clear()
    await expect(model).toHaveText('')
    await editor.fill('first')
    await editor.fill('anew')
    await expect(model).toHaveText(/^\*?anew\*?$/)
    await expect(editor).toHaveText('anew')
  })
}

test('codemirror: typing, brackets, the clipboard and search', async ({ page }) => {
  await page.goto('/libraries/codemirror.html')
  const [editor, model] = [page.locator('.cm-content'), page.locator('output')]
  await editor.click()
  await expect(page.locator('.cm-editor')).toHaveClass(/cm-focused/)
  await page.keyboard.type('call(x')
  await expect(model).toHaveText('call(x)')
  await page.keyboard.press('End')
  await page.keyboard.type('\nnext')
  await page.keyboard.press('Shift+Home')
  await page.keyboard.press('ControlOrMeta+x')
  await page.keyboard.press('ArrowUp')
  await page.keyboard.press('ControlOrMeta+v')
  await expect(model).toHaveText('nextcall(x)|')

  await editor.fill('one\ntwo')
  await expect(model).toHaveText('one|two')
  await page.keyboard.press('ControlOrMeta+f')
  await page.keyboard.type('two\n')
  await expect(page.locator('.cm-searchMatch-selected')).toHaveText('two')
})
