import { writeFileSync } from 'node:fs'
import { request } from '@playwright/test'
import { ADMIN, baseURL } from './settings'

export default async function countWhatIsLeft() {
  const api = await request.newContext({ baseURL, storageState: ADMIN })
  writeFileSync('results/left.json', await (await api.get('/api/notes')).text())
  await api.dispose()
}
