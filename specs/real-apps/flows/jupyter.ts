import type { Page } from '@playwright/test'
import type { Flow } from './flow.ts'

const card = (page: Page, title: string) => page.locator(`.jp-LauncherCard[title*="${title}"]:visible`).first()
const file = (page: Page, name: string) => page.locator('.jp-DirListing-itemText', { hasText: name })
const item = (page: Page, name: string) => page.locator('.lm-Menu-itemLabel').getByText(name, { exact: true })
const menu = (page: Page, name: string) => page.getByRole('menuitem', { name, exact: true })

export const JUPYTER: Flow[] = [
  {
    title: 'a notebook computes, and is saved under a name',
    start: '/lab',
    async steps({ click, enter, press, type, see }, page) {
      await click(card(page, 'Python 3'))
      await see(page.getByText('| Idle'))
      await click(page.locator('.jp-Cell .cm-content'))
      await type('print(6 * 7)')
      await press('Shift+Enter')
      await see(page.locator('.jp-OutputArea-output', { hasText: '42' }))
      await type('for cup in range(3): print("cup", cup)')
      await press('Shift+Enter')
      await see(page.locator('.jp-OutputArea-output', { hasText: 'cup 2' }))
      await press('ControlOrMeta+s')
      await enter(page.locator('.jp-Dialog input[type=text]'), 'answers.ipynb')
      await click(page.locator('.jp-Dialog .jp-mod-accept'))
      await see(file(page, 'answers'))
    },
    fault: { method: 'PATCH', url: '/api/contents/', swap: ['answers', 'answerz'] },
  },
  {
    title: 'a folder and a Markdown file are made, and the file is renamed',
    start: '/lab',
    async steps({ click, doubleClick, rightClick, press, type, see }, page) {
      // The launcher takes the focus when it comes.
      await see(card(page, 'Python 3'))
      await click(page.locator('[data-command="filebrowser:create-new-directory"]:visible'))
      await see(page.locator('.jp-DirListing-editor:focus'))
      await type('recipes')
      await press('Enter')
      await doubleClick(file(page, 'recipes'))
      await see(page.locator('.jp-BreadCrumbs', { hasText: 'recipes' }))
      await click(card(page, 'markdown'))
      await see(page.locator('.jp-FileEditor'))
      await rightClick(file(page, 'untitled.md'))
      await click(item(page, 'Rename'))
      await type('chai')
      await press('Enter')
      await see(file(page, 'chai.md'))
    },
    fault: { method: 'PATCH', url: 'untitled.md', swap: ['chai', 'chia'] },
  },
  {
    title: 'a text file is edited, saved and opened again',
    start: '/lab',
    async steps({ click, doubleClick, press, type, see }, page) {
      await doubleClick(file(page, 'notes.txt'))
      await click(page.locator('.jp-FileEditor .cm-content'))
      await press('ControlOrMeta+End')
      await type('Assam: 95 degrees')
      await press('ControlOrMeta+s')
      await see(page.locator('.lm-TabBar-tab:not(.jp-mod-dirty)', { hasText: 'notes.txt' }))
      await click(menu(page, 'File'))
      await click(item(page, 'Close Tab'))
      await doubleClick(file(page, 'notes.txt'))
      await see(page.getByText('Assam: 95'))
    },
    fault: { method: 'PUT', url: '/api/contents/notes.txt', swap: ['95 degrees', '59 degrees'] },
  },
  {
    title: 'a file is duplicated, renamed and deleted',
    start: '/lab',
    async steps({ click, rightClick, press, type }, page) {
      await rightClick(file(page, 'notes.txt'))
      await click(item(page, 'Duplicate'))
      await rightClick(file(page, 'notes-Copy1.txt'))
      await click(item(page, 'Rename'))
      await type('spare')
      await press('Enter')
      await rightClick(file(page, 'spare.txt'))
      await click(page.locator('.lm-Menu-item[data-command="filebrowser:delete"]'))
      await click(page.locator('.jp-Dialog .jp-mod-accept'))
      await file(page, 'spare.txt').waitFor({ state: 'hidden' })
    },
    fault: { method: 'DELETE', url: '/api/contents/', answer: { status: 204 } },
  },
  {
    title: 'a Python file is written, and saved under a name',
    start: '/lab',
    async steps({ click, enter, press, type, see }, page) {
      await click(page.getByRole('button', { name: 'Python File' }))
      await click(page.locator('.jp-FileEditor .cm-content'))
      await type('minutes = 4')
      await press('Enter')
      await type('degrees = 95')
      await click(menu(page, 'File'))
      await click(page.locator('.lm-Menu-item[data-command="docmanager:save-as"]'))
      await enter(page.locator('.jp-Dialog input'), 'steep.py')
      await click(page.locator('.jp-Dialog .jp-mod-accept'))
      await see(file(page, 'steep.py'))
    },
    fault: {
      method: 'PUT',
      url: '/api/contents/steep',
      answer: { status: 201, contentType: 'application/json', body: '{}' },
    },
  },
]
