/** To try an app by hand: `npx tsx specs/real-apps/harness/serve.ts gitea`. Enter resets its data, and Ctrl-C stops it. */
import { cleanUp } from '../../system/harness/processes.ts'
import { APP_NAMES, type AppName, startApp } from './apps.ts'

const name = process.argv[2] as AppName
if (!APP_NAMES.includes(name)) throw new Error(`Name one of ${APP_NAMES.join(', ')}.`)
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void cleanUp().then(() => process.exit()))

const { url, user, reset } = await startApp(name).catch(async (error) => {
  await cleanUp()
  throw error
})
console.log(`${name} is at ${url}. Sign in as ${user.name} with ${user.password}.`)
process.stdin.on('data', () => void reset().then(() => console.log('Its data is reset.')))
