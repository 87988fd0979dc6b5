import { expect, test } from 'vitest'
import { matchesUrl } from './urls.ts'

test.for([
  ['**/café/*', 'https://a.example/caf%C3%A9/1', true],
  ['**/{a,{b,c}}', 'https://a.example/c', true],
  ['**/{a,{b,c}}', 'https://a.example/d', false],
  ['/orders/*', 'https://a.example/orders/7', true],
  ['/orders/*', 'https://b.example/orders/7', false],
] as const)('waiting for %s at %s: %s', ([glob, url, expected]) => {
  expect(matchesUrl(url, glob, 'https://a.example/')).toBe(expected)
})
