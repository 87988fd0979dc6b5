import { expect, test } from 'ridealong'

test.for(['react', 'vue', 'lit'])('one to-do flow works in %s', async (framework, { page }) => {
  await page.goto(`/todo/${framework}.html`)
  const draft = page.getByRole('textbox', { name: 'New to-do' })
  for (const title of ['Buy tea', 'Boil water', 'Pour']) {
    await draft.fill(title)
    await draft.press('Enter')
  }
  await expect(draft).toHaveValue('')
  await expect(page.getByRole('listitem')).toHaveText(['Buy tea', 'Boil water', 'Pour'])

  await page.getByRole('checkbox', { name: 'Buy tea' }).check()
  await expect(page.getByRole('status')).toHaveText('2 left')
  await page.getByRole('button', { name: 'Delete Pour' }).click()
  await expect(page.getByRole('list')).toMatchTree(`
    - list:
      - /children: equal
      - listitem:
        - checkbox "Buy tea" [checked]
      - listitem:
        - checkbox "Boil water" [checked=false]
  `)

  await page.getByLabel('Show').selectOption('Active')
  await expect(page.getByRole('listitem')).toHaveText(['Boil water'])
  await page.getByLabel('Boil water', { exact: true }).check()
  await expect(page.getByRole('listitem')).toHaveCount(0)
})
