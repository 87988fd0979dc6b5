import { expect, test } from 'vitest'
import { redactor } from '../../../core/secrets/redactor.ts'
import { urlPattern } from './url-pattern.ts'

test.for([
  ['**/api/orders', 'https://a.example/api/orders?page=2', true],
  ['**/api/orders', 'https://a.example/api/orders/1', false],
  ['**/api/*', 'https://a.example/api/orders/1', false],
  ['/api/orders', 'http://localhost:3000/api/orders', true],
  ['/api/orders', 'http://localhost:3000/v2/api/orders', false],
  ['/api/**/items', 'wss://a.example/api/items', true],
  ['api/orders', 'https://a.example/v2/api/orders', true],
  ['*.{png,jpg}', 'https://a.example/img/a.jpg?v=1', true],
  ['/search?q=*', 'https://a.example/search?q=tea', true],
  ['/search?q=*', 'https://a.example/searchXq=tea', false],
  ['/menü/green tea', 'https://a.example/men%C3%BC/green%20tea', true],
  ['https://a.example', 'https://a.example/', true],
  ['https://a.example/**', 'https://a.example.org/', false],
  ['/a+b/(c)', 'https://a.example/a+b/(c)', true],
] as const)('%s against %s is %s, in Node, in the page and in the browser’s rule', ([glob, url, expected]) => {
  const { test: matches, hold, filter } = urlPattern(glob)
  expect(matches(url)).toBe(expected)
  expect(new RegExp(filter!.regex).test(url)).toBe(expected)
  if (expected) expect([url, url.replace(/\?.*/, '')].some((form) => new RegExp(...hold).test(form))).toBe(true)
})

test('a global RegExp answers the same each time', () => {
  const pattern = urlPattern(/orders/g)
  expect([pattern.test('/orders'), pattern.test('/orders')]).toEqual([true, true])
})

test('what the page is told has neither the query nor a secret', () => {
  redactor.learn('hook-9f8e7d6c')
  expect(urlPattern('/feed?ticket=abc').hold.join()).not.toContain('abc')
  expect(urlPattern('/hooks/hook-9f8e7d6c').hold).toEqual(['', ''])
  expect(urlPattern(/hook-9f8e7d6c/).hold).toEqual(['', ''])
})
