import type { Page } from 'playwright-core'

export abstract class BasePage {
  readonly header = this.page.getByRole('banner')

  constructor(readonly page: Page) {}
}
