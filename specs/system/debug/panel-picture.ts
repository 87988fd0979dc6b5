/** Makes the docs' picture of the panel: `npx tsx specs/system/debug/panel-picture.ts [file] [light|dark]`. */
import { join } from 'node:path'
import { chromium } from '@playwright/test'
import { cleanUp, REPO } from '../harness/processes.ts'
import { openDebugDesk } from './debug-desk.ts'
import { NOTES_PROJECT } from './notes-app.ts'

const [path = join(REPO, 'docs/debug-panel.png'), colorScheme = 'light'] = process.argv.slice(2)
try {
  const { cli, shows, press, panelPort } = await openDebugDesk(NOTES_PROJECT)
  const run = cli(['debug', '--run'])
  await shows('[aria-label=Mend]', 'Save note')
  await press('button "Save note"')
  await shows('.diff', 'Save note')
  const [panel] = (await chromium.connectOverCDP(`http://127.0.0.1:${panelPort}`)).contexts()[0].pages()
  await panel.emulateMedia({ colorScheme: colorScheme as 'light' | 'dark' })
  await panel.screenshot({ path })
  run.signalGroup('SIGINT')
  await run.ended
} finally {
  await cleanUp()
}
