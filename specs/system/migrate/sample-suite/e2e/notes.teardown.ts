import teardown, { expect } from '@playwright/test'

teardown('remove all notes', async ({ request }) => {
  expect(await (await request.get('/api/notes')).json()).not.toEqual([])
  await expect(await request.delete('/api/notes')).toBeOK()
})
