import { expect, test } from 'ridealong'

test('an issue is opened, commented on and closed', async ({ page }) => {
  const title = `Kettle ${Date.now()} is leaking`
  await page.goto('/ada/teas/issues')
  await page.getByRole('link', { name: 'New Issue' }).click()
  await page.getByPlaceholder('Title').fill(title)
  await page.locator('textarea[name=content]').fill('It drips from the **spout**.')
  await page.getByRole('button', { name: 'Create Issue' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toContainText(title)
  await expect(page.locator('.render-content strong')).toHaveText('spout')

  await page.waitForLoadState()
  await page.locator('#comment-form textarea').fill('A new seal is ordered.')
  await page.getByRole('button', { name: 'Close with Comment' }).click()
  await expect(page.locator('.issue-state-label')).toHaveText('Closed')
  await expect(page.locator('.render-content').last()).toHaveText('A new seal is ordered.')
})

test('a repository is created and starred', async ({ page }) => {
  const name = `notes-${Date.now()}`
  await page.goto('/repo/create')
  await page.getByLabel('Repository Name').fill(name)
  await page.getByLabel('Description').fill('How long to steep')
  await page.getByRole('button', { name: 'Create Repository' }).click()
  await expect(page).toHaveURL(`/ada/${name}`)

  await page.waitForLoadState()
  await page.getByRole('button', { name: 'Star' }).click()
  await expect(page.getByRole('button', { name: 'Unstar' })).toBeVisible()
  await page.goto(`/ada/${name}/stars`)
  await expect(page.locator('.user-cards').getByRole('link', { name: 'ada' }).last()).toBeVisible()
})

test('an access token is shown once, opens the API, and is deleted', async ({ page, request }) => {
  const name = `bot-${Date.now()}`
  await page.goto('/user/settings/applications')
  await page.getByLabel('Token Name').fill(name)
  await page.locator('input[value="read:user"]').check()
  await page.getByRole('button', { name: 'Generate Token' }).click()
  await expect(page.getByText('Your new token has been generated')).toBeVisible()

  const token = await page.locator('.flash-info').innerText()
  const headers = { authorization: `token ${token.trim()}` }
  expect(await (await request.get('/api/v1/user', { headers })).json()).toMatchObject({ login: 'ada' })

  await page.reload()
  await expect(page.getByText('Your new token has been generated')).toBeHidden()
  await page.locator('.flex-item', { hasText: name }).getByRole('button', { name: 'Delete' }).click()
  await page.locator('#delete-token').getByRole('button', { name: 'Yes' }).click()
  await expect(page.getByText('The token has been deleted')).toBeVisible()
  expect((await request.get('/api/v1/user', { headers })).status()).toBe(401)
})
