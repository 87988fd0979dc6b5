import { expect, test, type Page } from 'ridealong'

const node = (page: Page, label: string) => page.locator('.red-ui-flow-node-group', { hasText: label })

async function drag(page: Page, from: string, to: { x: number; y: number }) {
  await page.locator(from).hover()
  await page.mouse.down()
  await page.mouse.move(to.x, to.y, { steps: 8 })
  await page.mouse.up()
}

async function deploy(page: Page) {
  await page.locator('#red-ui-header-button-deploy').click()
  await expect(page.getByText('Successfully deployed')).toBeVisible()
}

/** Each test draws in a flow of its own. */
test.beforeEach(async ({ page }) => {
  await page.goto('/')
  await expect(page.locator('#red-ui-workspace-tabs').getByText('Flow 1', { exact: true })).toBeVisible({
    timeout: 60_000,
  })
  await page.locator('#red-ui-workspace .red-ui-tab-button.red-ui-tabs-add a').click()
})

test('two nodes are wired and deployed, and their message arrives', async ({ page }) => {
  await drag(page, '[data-palette-type="inject"]', { x: 360, y: 200 })
  await drag(page, '[data-palette-type="debug"]', { x: 620, y: 260 })
  await node(page, 'timestamp')
    .locator('.red-ui-flow-port-output rect')
    .dragTo(node(page, 'debug').locator('.red-ui-flow-port-input rect'))
  await node(page, 'timestamp').locator('rect.red-ui-flow-node').dblclick()
  await page.locator('#node-input-name').fill('Kettle')
  await page.locator('.red-ui-editableList li').nth(1).locator('input:visible').last().fill('water is hot')
  await page.locator('#node-dialog-ok').click()
  await deploy(page)

  await page.locator('#red-ui-tab-debug-link-button').click()
  await node(page, 'Kettle').locator('.red-ui-flow-node-button-button').click()
  await expect(page.locator('.red-ui-debug-msg-topic')).toContainText('water is hot')
})

test('a comment is deployed, and is there after a reload', async ({ page }) => {
  await drag(page, '[data-palette-type="comment"]', { x: 420, y: 220 })
  await node(page, 'comment').locator('rect.red-ui-flow-node').dblclick()
  await page.locator('#node-input-name').fill('Mind the steam')
  await page.locator('#node-dialog-ok').click()
  await deploy(page)

  await page.reload()
  await expect(node(page, 'Mind the steam')).toBeVisible({ timeout: 60_000 })
})
