import type { Page } from '@playwright/test'
import type { Flow, Person } from './flow.ts'

const palette = (page: Page, type: string) => page.locator(`.red-ui-palette-node[data-palette-type="${type}"]`)
const node = (page: Page, label: string) => page.locator('.red-ui-flow-node-group', { hasText: label })
const body = (page: Page, label: string) => node(page, label).locator('rect.red-ui-flow-node')
const port = (page: Page, label: string, side: string) => node(page, label).locator(`.red-ui-flow-port-${side} rect`)

async function deploy({ click, see }: Person, page: Page) {
  await click(page.locator('#red-ui-header-button-deploy'))
  await see(page.getByText('Successfully deployed'))
}

async function rename({ doubleClick, enter, click }: Person, page: Page, label: string, name: string) {
  await doubleClick(body(page, label))
  await enter(page.locator('#node-input-name'), name)
  await click(page.locator('#node-dialog-ok'))
}

/** What the server holds shows only in a page that is loaded anew. */
async function reopen({ see }: Person, page: Page, text: string) {
  await page.reload()
  await see(page.locator('#red-ui-workspace').getByText(text))
}

export const NODE_RED: Flow[] = [
  {
    title: 'two nodes are wired and deployed, and their message arrives',
    start: '/',
    async steps(person, page) {
      const { click, doubleClick, drag, enter, see } = person
      await drag(palette(page, 'inject'), { x: 360, y: 200 })
      await drag(palette(page, 'debug'), { x: 620, y: 260 })
      await drag(port(page, 'timestamp', 'output'), port(page, 'debug 1', 'input'))
      await doubleClick(body(page, 'timestamp'))
      await enter(page.locator('#node-input-name'), 'Kettle')
      await enter(page.locator('.red-ui-editableList li').nth(1).locator('input:visible').last(), 'water is hot')
      await click(page.locator('#node-dialog-ok'))
      await deploy(person, page)
      await click(page.locator('#red-ui-tab-debug-link-button'))
      await click(node(page, 'Kettle').locator('.red-ui-flow-node-button-button'))
      await see(page.locator('.red-ui-debug-msg', { hasText: 'water is hot' }))
    },
    fault: { method: 'POST', url: '/flows', swap: ['water is hot', 'water is icy'] },
  },
  {
    title: 'a flow is added, named and deployed',
    start: '/',
    async steps(person, page) {
      const { click, doubleClick, drag, enter } = person
      await click(page.locator('#red-ui-workspace .red-ui-tab-button.red-ui-tabs-add a'))
      await doubleClick(page.locator('#red-ui-workspace-tabs').getByText('Flow 2'))
      await enter(page.locator('#node-input-name'), 'Brewing')
      await click(page.locator('#node-dialog-ok'))
      await drag(palette(page, 'comment'), { x: 420, y: 200 })
      await deploy(person, page)
      await reopen(person, page, 'Brewing')
    },
    fault: { method: 'POST', url: '/flows', swap: ['Brewing', 'Brewinq'] },
  },
  {
    title: 'a comment is written and deployed',
    start: '/',
    async steps(person, page) {
      await person.enter(page.locator('#red-ui-palette-search input'), 'comment')
      await person.drag(palette(page, 'comment'), { x: 420, y: 220 })
      // The browser keeps the filter, which no reset of the app would clear.
      await person.click(page.locator('#red-ui-palette-search .red-ui-searchBox-clear'))
      await rename(person, page, 'comment', 'Mind the steam')
      await deploy(person, page)
      await reopen(person, page, 'Mind the steam')
    },
    fault: { method: 'POST', url: '/flows', swap: ['the steam', 'the stream'] },
  },
  {
    title: 'one of two nodes is deleted, and the other is deployed',
    start: '/',
    async steps(person, page) {
      const { click, drag, press } = person
      await drag(palette(page, 'inject'), { x: 360, y: 200 })
      await drag(palette(page, 'debug'), { x: 600, y: 300 })
      await click(body(page, 'timestamp'))
      await press('Delete')
      await rename(person, page, 'debug 1', 'Tasting log')
      await deploy(person, page)
      await reopen(person, page, 'Tasting log')
    },
    fault: { method: 'POST', url: '/flows', swap: ['Tasting log', 'Testing log'] },
  },
]
