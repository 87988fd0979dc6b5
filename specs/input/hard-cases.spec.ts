import { expect, test } from 'ridealong'

test('an editor that cancels beforeinput and redraws gets each letter once', async ({ page }) => {
  await page.setContent(`<div id=editor contenteditable role=textbox></div><script>
    var model = ''
    editor.addEventListener('beforeinput', (event) => {
      event.preventDefault()
      editor.textContent = model += event.data
      getSelection().collapse(editor, 1)
    })</script>`)
  await page.getByRole('textbox').pressSequentially('hi')
  await expect(page.getByRole('textbox')).toHaveText('hi')
  expect(await page.evaluate('model')).toBe('hi')
})

test('a link that only a :hover rule shows can be hovered into view and clicked', async ({ page }) => {
  await page.goto('/input/')
  await page.setContent(`<style>nav a { display: none } nav:hover a { display: block }</style>
    <nav>Account <a href="#settings">Settings</a></nav>`)
  await expect(page.getByText('Settings')).toBeHidden()
  await page.getByText('Account').hover()
  await page.getByRole('link', { name: 'Settings' }).click()
  await expect(page).toHaveURL('/input/#settings')
  await page.mouse.move(600, 600)
  await expect(page.getByText('Settings')).toBeHidden()
})

test('a handler that reads keyCode sees Enter as 13', async ({ page }) => {
  await page.setContent('<input onkeydown="this.value = [event.keyCode, event.which]">')
  await page.getByRole('textbox').press('Enter')
  await expect(page.getByRole('textbox')).toHaveValue('13,13')
})

test("a component's button is clicked through the text in its slot", async ({ page }) => {
  await page.setContent(`<my-button><template shadowrootmode="open">
    <button onclick="document.title = 'Saved'"><slot></slot></button>
  </template>Save the draft</my-button>`)
  await page.getByRole('button', { name: 'Save the draft' }).click()
  await expect(page).toHaveTitle('Saved')
})
