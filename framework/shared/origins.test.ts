import { expect, test } from 'vitest'
import { isAllowedOrigin } from './origins.ts'

test.for([
  ['https://shop.test', 'https://shop.test/cart', true],
  ['https://shop.test:443/', 'https://shop.test/', true],
  ['https://shop.test', 'http://shop.test/', false],
  ['https://shop.test', 'https://shop.test:8443/', false],
  ['https://shop.test', 'https://shop.test.other.test/', false],
  ['https://shop.test', 'https://shop.test@other.test/', false],
  ['https://shop.test', 'https://shopxtest/', false],
  ['*.shop.test', 'http://a.b.shop.test/', true],
  ['*.shop.test', 'https://notshop.test/', false],
  ['http://localhost:*', 'http://localhost:3000/', true],
] as const)('%s allows %s: %s', ([entry, url, allowed]) => {
  expect(isAllowedOrigin(url, [entry])).toBe(allowed)
})
