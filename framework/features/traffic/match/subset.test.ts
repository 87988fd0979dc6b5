import { expect, test } from 'vitest'
import { subsetDifferences } from './subset.ts'

const explained = (expected, actual) =>
  subsetDifferences(expected, actual, 'body').map((it) => `${it.path}: ${it.explain()}`)

test.for([
  [{ a: { b: 1 } }, { a: { b: 1, c: 2 }, d: 3 }, []],
  [{ a: undefined }, { b: 1 }, []],
  [{ a: null }, {}, ['body.a: expected null, got nothing']],
  [{ a: 1 }, { a: '1' }, ["body.a: expected 1, got '1'"]],
  [[1], [1, 2], ['body: expected [ 1 ], got [ 1, 2 ]']],
  [{}, 'text', ["body: expected {}, got 'text'"]],
  [new Map([['a', 1]]), { b: 2 }, ["body: expected Map(1) { 'a' => 1 }, got { b: 2 }"]],
  [{ constructor: expect.anything() }, {}, ['body.constructor: expected Anything, got nothing']],
  [async () => false, 1, ['body: the function returned a promise, and has to answer at once']],
  [{ password: 'this' }, { password: 'that' }, ['body.password: expected [redacted], got [redacted]']],
])('%o against %o', ([expected, actual, differences]) => {
  expect(explained(expected, actual)).toEqual(differences)
})

test('a secret-named field gives nothing away, however it is compared', () => {
  expect(explained({ token: ['ab-1'] }, { token: ['cd-2', 'ef-3'] }).join()).not.toMatch(/\d/)
  expect(explained({ apiKey: { value: 'ab-1' } }, { apiKey: { value: 'cd-2' } }).join()).not.toMatch(/\d/)
})
