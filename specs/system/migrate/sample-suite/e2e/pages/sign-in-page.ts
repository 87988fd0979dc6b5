import { BasePage } from './base-page.js'

export class SignInPage extends BasePage {
  async signIn(name: string) {
    await this.page.goto('/')
    await this.page.getByLabel('Name').fill(name)
    await this.page.getByLabel('Password').fill(`${name}-likes-tea`)
    await this.page.getByRole('button', { name: 'Sign in' }).click()
  }
}
