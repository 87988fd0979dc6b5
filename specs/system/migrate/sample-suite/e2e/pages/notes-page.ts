// oxlint-disable-next-line typescript/consistent-type-imports -- suites import types this way
import { expect, Locator, Page } from '@playwright/test'
import { step } from '@support/step'
import { BasePage } from './base-page'

export class NotesPage extends BasePage {
  readonly items: Locator

  constructor(
    page: Page,
    private readonly book: string,
  ) {
    super(page)
    this.items = page.getByRole('listitem')
  }

  @step
  async open() {
    await this.page.goto(`/?book=${this.book}`)
    await expect(this.header).toBeVisible()
  }

  @step
  async add(text: string) {
    await this.page.getByLabel('New note').fill(text)
    const saved = this.page.waitForResponse((response) => response.request().method() === 'POST')
    await this.page.getByRole('button', { name: 'Add' }).click()
    expect((await saved).ok()).toBe(true)
  }
}
