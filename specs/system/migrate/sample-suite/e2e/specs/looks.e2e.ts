import { expect, test } from '@support/fixtures'

test.describe('the page, with notes', { tag: '@looks' }, () => {
  test.beforeEach(async ({ notes, seed }) => {
    await seed('Buy tea')
    await notes.open()
  })

  test('looks as it did (100%)', async ({ page, notes }) => {
    await expect(page).toHaveScreenshot()
    await expect(notes.header).toHaveScreenshot('the header.png')
    expect(await notes.items.screenshot()).toMatchSnapshot(['parts', 'item.png'])
    expect(await notes.items.innerText()).toMatchSnapshot()
    await expect(page.getByRole('main')).toMatchAriaSnapshot({ name: 'main.aria.yml' })
  })
})
