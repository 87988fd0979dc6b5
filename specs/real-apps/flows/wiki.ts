import type { Page } from '@playwright/test'
import type { Flow, Person } from './flow.ts'

const note = (page: Page, title: string) => page.locator(`.tc-tiddler-view-frame[data-tiddler-title="${title}"]`)
const text = (page: Page) => page.frameLocator('iframe.tc-edit-texteditor-body').locator('textarea')
const title = (page: Page) => page.locator('input.tc-titlebar')
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).first()
const tool = (page: Page, of: string, name: string) => note(page, of).getByRole('button', { name, exact: true })

/** The page saves in the background, and shows what the server holds only when it is loaded anew. */
async function reopen({ see }: Person, page: Page) {
  await page.locator('body:not(.tc-dirty)').waitFor()
  await page.waitForTimeout(1500)
  await page.reload()
  await see(note(page, 'Welcome'))
}

async function search({ enter, click }: Person, page: Page, words: string, name: string) {
  await enter(page.locator('.tc-search input'), words)
  await click(page.locator('.tc-search-drop-down').getByRole('link', { name }).first())
}

const save = ({ click }: Person, page: Page) => click(page.getByRole('button', { name: 'Confirm changes' }))

export const WIKI: Flow[] = [
  {
    title: 'a note is written, and found again',
    start: '/',
    async steps(person, page) {
      await person.click(page.getByRole('button', { name: 'new tiddler' }))
      await person.enter(title(page), 'Darjeeling')
      await person.enter(text(page), 'Steep for three minutes.')
      await save(person, page)
      await reopen(person, page)
      await search(person, page, 'Darj', 'Darjeeling')
      await person.see(page.getByText('Steep for three minutes.'))
    },
    fault: { method: 'PUT', url: '/tiddlers/Darjeeling', swap: ['three', 'thirty'] },
  },
  {
    title: 'a note is corrected',
    start: '/',
    async steps(person, page) {
      await person.click(link(page, 'Sencha'))
      await person.click(tool(page, 'Sencha', 'Edit this tiddler'))
      await person.enter(text(page), 'Steep for ninety seconds.')
      await save(person, page)
      await reopen(person, page)
      await search(person, page, 'Senc', 'Sencha')
      await person.see(page.getByText('ninety seconds'))
    },
    fault: { method: 'PUT', url: '/tiddlers/Sencha', swap: ['ninety', 'nineteen'] },
  },
  {
    title: 'a note is deleted',
    start: '/',
    async steps(person, page) {
      await search(person, page, 'four minutes', 'Assam')
      await person.click(tool(page, 'Assam', 'Edit this tiddler'))
      await person.click(page.getByRole('button', { name: 'Delete this tiddler' }))
      await reopen(person, page)
      await person.click(page.getByRole('tab', { name: 'Recent' }))
      await person.click(link(page, 'Assam'))
      await person.see(page.getByText('Missing tiddler'))
    },
    fault: { method: 'DELETE', url: '/tiddlers/Assam', answer: { status: 204 } },
  },
  {
    title: 'a note is tagged',
    start: '/',
    async steps(person, page) {
      await person.click(link(page, 'Assam'))
      await person.click(tool(page, 'Assam', 'Edit this tiddler'))
      await person.enter(page.getByPlaceholder('tag name'), 'breakfast')
      await person.press('Enter')
      await save(person, page)
      await reopen(person, page)
      await search(person, page, 'Assa', 'Assam')
      await person.see(note(page, 'Assam').getByText('breakfast'))
    },
    fault: { method: 'PUT', url: '/tiddlers/Assam', swap: ['breakfast', 'brunch'] },
  },
  {
    title: 'a note is renamed',
    start: '/',
    async steps(person, page) {
      await person.click(link(page, 'Sencha'))
      await person.click(tool(page, 'Sencha', 'Edit this tiddler'))
      await person.enter(title(page), 'Gyokuro')
      await person.enter(text(page), 'Grown in the shade.')
      await save(person, page)
      await reopen(person, page)
      await search(person, page, 'Gyok', 'Gyokuro')
      await person.see(page.getByText('Grown in the shade.'))
    },
    fault: { method: 'PUT', url: '/tiddlers/Gyokuro', swap: ['the shade', 'the sun'] },
  },
]
