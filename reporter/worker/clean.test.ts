import { expect, test } from 'vitest'
import { redactor } from '../../framework/core/secrets/redactor.ts'
import { cleanColoured, cleanError, cleanResult, cleanStart } from './clean.ts'

const SECRET = 'Wm4xQ7rLp2Zt9Kc6Hv3Nb8Ys5Df1Gj0EaUo7TiRq2'
redactor.learn(SECRET)

test('a cut at any place leaves nothing of a secret', () => {
  for (let limit = 0; limit < 60; limit++) {
    expect(cleanStart(`before ${SECRET} after`, limit)).toMatch(/^(?:[before ]{0,7}|before \[redacted\][after ]*)…?$/)
  }
})

test('colours stay, unless they hide a secret', () => {
  expect(cleanColoured('\u001b[32mgreen\u001b[39m')).toBe('\u001b[32mgreen\u001b[39m')
  expect(cleanColoured(`${SECRET.slice(0, 9)}\u001b[7m${SECRET.slice(9)}\u001b[27m!`)).toBe('[redacted]!')
})

test('the start of a value that Chai has cut short goes, and the original is left alone', () => {
  const message = `expected '${SECRET.slice(0, 37)}…' to be 'something rather long…'`
  const error = { message, stack: `AssertionError: ${message}\n    at /a/b.spec.ts:1:2`, actual: SECRET, expected: '' }
  const clean = "expected '[redacted]…' to be 'something rather long…'"
  expect(cleanError(error)).toEqual({
    message: clean,
    stack: `AssertionError: ${clean}\n    at /a/b.spec.ts:1:2`,
    actual: '[redacted]',
    expected: '',
  })
  expect(error.actual).toBe(SECRET)
})

test('each line of a secret goes from a diff', () => {
  const key = 'first-line-9f8e7d\nsecond-line-6c5b4a'
  redactor.learn(key)
  const diff = '+ first-line-9f8e7d\n+ second-line-6c5b4a'
  expect(cleanError({ diff, actual: key })).toMatchObject({ diff: '+ [redacted]\n+ [redacted]' })
})

test('causes are followed, even in a circle', () => {
  const error: Record<string, unknown> = { message: 'outer' }
  error.cause = { message: SECRET, cause: error }
  expect(cleanError(error)).toEqual({ message: 'outer', cause: { message: '[redacted]' } })
})

test('a result is cleaned at any depth, as Vitest 5 needs', () => {
  const resultWith = (text: string) => ({ state: 'fail', note: text, attempts: [{ errors: [{ message: text }] }] })
  expect(cleanResult(resultWith(SECRET), cleanError)).toEqual(resultWith('[redacted]'))
})
