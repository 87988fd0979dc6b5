/** A few steps in each app, for a trace to be compared with. Each has a screenshot of the moment that its trace shows. */
import { writeFileSync } from 'node:fs'
import type { Locator, Page } from 'ridealong'
import type { AppName } from './harness/apps.ts'

export interface Moment {
  picture: string
  /** The middle of the step's target, as shares of the viewport. */
  x: number
  y: number
}

type Do = (target: Locator, action?: (target: Locator) => Promise<unknown>) => Promise<void>

const STEPS: Record<AppName, (page: Page, step: Do) => Promise<void>> = {
  async gitea(page, step) {
    await page.waitForStable()
    await page.goto('/ada/teas')
    await step(page.locator('a.item[href="/ada/teas/issues"]'))
    await step(page.getByRole('link', { name: 'New Issue' }))
    await step(page.getByPlaceholder('Title'), (it) => it.fill('Kettle is leaking'))
    await step(page.locator('.issue-sidebar-combo .dropdown', { hasText: 'Labels' }))
    await step(page.locator('.issue-sidebar-combo .menu .item', { hasText: 'bug' }))
  },
  async jupyter(page, step) {
    await page.goto('/lab')
    await page.locator('.jp-Launcher').waitFor()
    await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' })
    await step(page.locator('.jp-DirListing-itemText', { hasText: 'notes.txt' }), (it) => it.dblclick())
    await step(page.locator('.jp-FileEditor .cm-content'))
    await step(page.getByRole('menuitem', { name: 'File', exact: true }))
    await step(page.locator('.lm-Menu-itemLabel').getByText('Open from Path'))
    await step(page.locator('.jp-Dialog .jp-mod-reject').last())
  },
  async 'node-red'(page, step) {
    const inject = page.locator('.red-ui-palette-node[data-palette-type="inject"]')
    await step(inject, (it) => it.dragTo(page.locator('#red-ui-workspace-chart')))
    await step(page.locator('rect.red-ui-flow-node'), (it) => it.dblclick())
    await step(page.locator('#node-input-name'), (it) => it.fill('Kettle'))
    await step(page.locator('#node-dialog-ok'))
    await step(page.locator('#red-ui-header-button-sidemenu'))
  },
  async wiki(page, step) {
    await step(page.getByRole('link', { name: 'Sencha', exact: true }).first())
    await step(page.locator('[data-tiddler-title="Sencha"]').getByRole('button', { name: 'Edit this tiddler' }))
    await step(page.frameLocator('iframe.tc-edit-texteditor-body').locator('textarea'), (it) => it.fill('Steep it.'))
    await step(page.getByRole('button', { name: 'Confirm changes' }))
  },
}

/** Runs the app's steps, and writes their moments to a file of its name. */
export async function runTracedSteps(name: AppName, page: Page) {
  const moments: Moment[] = []
  const viewport = page.viewportSize()!
  await STEPS[name](page, async (target, action = (it) => it.click()) => {
    await target.scrollIntoViewIfNeeded()
    await page.waitForStable()
    const { x, y, width, height } = (await target.boundingBox())!
    const picture = `${name}-${moments.length}.png`
    moments.push({ picture, x: (x + width / 2) / viewport.width, y: (y + height / 2) / viewport.height })
    await page.screenshot({ path: picture, scale: 'css' })
    await action(target)
  })
  writeFileSync(`${name}.json`, JSON.stringify(moments))
}
