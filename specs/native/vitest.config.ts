import { join } from 'node:path'
import { ridealong } from 'ridealong/config'
import { defineConfig } from 'vitest/config'
import { freePort } from '../../scripts/free-port.ts'
import { ALLOWED, ON_MAC } from './apps/profiles.ts'

const port = await freePort()
const site = { command: `node --import tsx fixtures-sites/server.ts ${port}`, url: `http://127.0.0.1:${port}/` }

export default defineConfig({
  root: join(import.meta.dirname, '../..'),
  plugins: [ridealong({ browser: 'launch', site, timeout: 10_000, mac: { allow: ALLOWED } })],
  test: {
    name: 'native',
    include: ['specs/native/*.spec.ts', `specs/native/${ON_MAC ? 'macos' : 'linux'}/*.{spec,test}.ts`],
    globalSetup: ['scripts/require-fresh-build.ts', 'specs/native/desktop.ts'],
    // There is one focus, one pointer and one clipboard.
    fileParallelism: false,
    testTimeout: 180_000,
    expect: { poll: { timeout: 10_000 } },
  },
})
