/** A small app whose Save button has been renamed since its page object was written. */
import { configWith } from '../harness/project.ts'

const PAGE = `<!doctype html><meta charset="utf-8"><title>Notes</title>
<style>body { font: 16px system-ui; margin: 40px } input, button { font: inherit; padding: 4px 10px }</style>
<h1>Notes</h1>
<label>Title <input id="title"></label>
<button id="save">Save note</button> <button id="clear">Clear all</button>
<p role="status"></p>
<ul aria-label="Notes"></ul>
<iframe title="Help" srcdoc="<button>Ask</button>"></iframe>
<script>
  const [message, list] = document.querySelectorAll('p, ul')
  onblur = () => (window.blurred = true)
  document.querySelector('#save').onclick = async () => {
    await fetch('quota.json')
    list.append(Object.assign(document.createElement('li'), { textContent: document.querySelector('#title').value }))
    message.textContent = list.children.length + ' saved'
  }
  document.querySelector('#clear').onclick = () => {
    list.replaceChildren()
    message.textContent = 'Nothing left'
  }
</script>`

export const PAGE_OBJECT = `import type { Locator, Page } from 'ridealong'

export class NotesPage {
  readonly title: Locator

  constructor(readonly page: Page) {
    this.title = page.getByLabel('Title')
  }

  async add(title: string) {
    await this.title.fill(title)
    await this.page.getByRole('button', { name: 'Store' }).click()
  }
}
`

export const SPEC = `import { expect, test } from 'ridealong'
import { NotesPage } from './notes-page.ts'

test('keeps two notes', async ({ page }) => {
  const notes = new NotesPage(page)
  await page.goto('/')
  await notes.add('Buy milk')
  await expect(page.getByRole('status')).toHaveText('1 saved')
  await notes.add('Call Ada')
  await expect(page.getByRole('listitem')).toHaveCount(2)
})
`

export const NOTES_PROJECT = {
  'vitest.config.ts': configWith(`{ site: 'site', timeout: 5000, viewport: { width: 900, height: 600 } }`),
  'site/index.html': PAGE,
  'site/quota.json': '{ "left": 41 }',
  'notes-page.ts': PAGE_OBJECT,
  'notes.spec.ts': SPEC,
}
