import { fileURLToPath } from 'node:url'
import { expect, test } from 'ridealong'

const FOLDER = fileURLToPath(new URL('../../fixtures-sites/input', import.meta.url))
const NOTE = { name: 'note.txt', mimeType: 'text/plain', buffer: Buffer.from('héllo') }
const SHOW = `<output id=out></output><script>
  async function show(files) {
    const lines = [...files].map(async (f) => [f.webkitRelativePath || f.name, f.type, (await f.text()).slice(0, 6)].join(' '))
    out.value = (await Promise.all(lines)).join('; ') || 'none'
  }</script>`

test('setInputFiles takes paths, buffers and a folder', async ({ page }) => {
  await page.setContent(`${SHOW}<label>One<input type=file hidden onchange="show(this.files)"></label>
    <input id=folder type=file webkitdirectory onchange="show(this.files)">`)
  const [one, shown] = [page.getByText('One'), page.getByRole('status')]
  await one.setInputFiles(`${FOLDER}/hover.css`)
  await expect(shown).toHaveText('hover.css text/css @media')
  await one.setInputFiles(NOTE)
  await expect(shown).toHaveText('note.txt text/plain héllo')
  await one.setInputFiles([])
  await expect(shown).toHaveText('none')
  await page.locator('#folder').setInputFiles(FOLDER)
  await expect(shown).toContainText('input/hover.css text/css')

  await expect(one.setInputFiles([NOTE, NOTE])).rejects.toThrow('It takes one file, and was given 2')
  await expect(one.setInputFiles(FOLDER)).rejects.toThrow('It takes files, not a folder')
  await expect(one.setInputFiles('no-such.txt')).rejects.toThrow('could not read no-such.txt')
  await expect(one.setInputFiles({ ...NOTE, buffer: Buffer.alloc(46e6) })).rejects.toThrow('one step can carry 45')
  await expect(shown.setInputFiles(NOTE)).rejects.toMatchObject({ code: 'WrongElement' })
})

test.for(['synthetic', 'debugger'] as const)('%s: the test answers the file chooser', async (input, { page }) => {
  await page.setContent(`${SHOW}<label>Label<input id=picker type=file multiple hidden onchange="show(this.files)"></label>
    <button onclick="picker.showPicker()">Picker</button>
    <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange() { show(this.files) } }).click()">Loose</button>`)
  for (const name of ['Label', 'Picker', 'Loose']) {
    const opened = page.waitForEvent('filechooser')
    await page.getByText(name).click({ input })
    const chooser = await opened
    expect(chooser.isMultiple()).toBe(name !== 'Loose')
    await chooser.setFiles({ ...NOTE, name })
    await expect(page.getByRole('status')).toHaveText(`${name} text/plain héllo`)
  }
})

test('drop brings files from outside the page', async ({ page }) => {
  await page.setContent(`${SHOW}<p>Elsewhere</p>
    <p ondragover="event.preventDefault()" ondrop="event.preventDefault(); show(event.dataTransfer.files)">Here</p>`)
  await page.getByText('Here', { exact: true }).drop({ files: NOTE })
  await expect(page.getByRole('status')).toHaveText('note.txt text/plain héllo')
  await expect(page.getByText('Elsewhere').drop({ files: NOTE })).rejects.toThrow('does not accept the drop')
})
