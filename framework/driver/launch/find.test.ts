import { expect, test } from 'vitest'
import { installedCandidates } from './find.ts'

test.for([
  [
    'darwin',
    {},
    '/Applications/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing',
    '/home/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ],
  ['linux', { PATH: '/a:/b' }, '/a/chrome-for-testing', '/b/google-chrome-stable'],
  [
    'win32',
    { PROGRAMFILES: 'C:\\P' },
    'C:\\P\\Google\\Chrome for Testing\\Application\\chrome.exe',
    'C:\\P\\Google\\Chrome\\Application\\chrome.exe',
  ],
] as const)('on %s, Chrome for Testing comes first and branded Chrome last', ([platform, env, first, last]) => {
  const candidates = installedCandidates({ platform, env, home: '/home' })
  expect([candidates[0], candidates.at(-1)]).toEqual([first, last])
  for (const name of [/chromium/i, /brave/i, /edge/i]) expect(candidates).toContainEqual(expect.stringMatching(name))
})
