import { NotesPage } from '@pages/notes-page'
import { test as base, expect as baseExpect, mergeTests, type APIRequestContext, type Page } from '@playwright/test'
import { ADMIN, baseURL } from './settings'

export interface Options {
  greeting: string
}

interface Own {
  book: string
  notes: NotesPage
  seed(...texts: string[]): Promise<void>
}

const withNotes = base.extend<Own & Options, { adminApi: APIRequestContext }>({
  greeting: ['Hello', { option: true }],
  adminApi: [
    async ({ playwright }, use) => {
      const api = await playwright.request.newContext({ baseURL, storageState: ADMIN })
      await use(api)
      await api.dispose()
    },
    { scope: 'worker' },
  ],
  book: async ({}, use, { testId }) => use(testId),
  seed: async ({ adminApi, book }, use) => {
    await use(async (...texts) => {
      for (const text of texts)
        await expect(await adminApi.post('/api/notes', { params: { book }, data: { text } })).toBeOK()
    })
  },
  notes: async ({ page, book }, use) => use(new NotesPage(page, book)),
})

const withErrorCheck = base.extend<{ noPageErrors: void }>({
  noPageErrors: [
    async ({ page }, use) => {
      const errors: Error[] = []
      page.on('pageerror', (error) => errors.push(error))
      await use()
      expect(errors).toEqual([])
    },
    { auto: true },
  ],
})

export const test = mergeTests(withNotes, withErrorCheck)

export const expect = baseExpect.extend({
  async toBeSignedInAs(page: Page, name: string) {
    const outcome = baseExpect(page.getByTestId('user')).toHaveText(name)
    const pass = await outcome.then(
      () => true,
      () => false,
    )
    return { pass, message: () => `expected ${name} to be signed in` }
  },
})
