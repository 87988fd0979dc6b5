import { expect, test } from 'vitest'
import { standInState } from './stand-in-state.ts'

test('stored secrets get stand-ins of the same form, whatever they are called', () => {
  const jwt = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhZGEifQ.c2lnbmF0dXJl'
  const stored = {
    theme: 'dark',
    x: '9f8e7d6c5b4a39281706',
    user: JSON.stringify({ name: 'Ada', id: jwt, token: 'abc' }),
  }
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }))
  const cookies = [true, false].map((httpOnly) => ({ name: 'sid', value: 'short', httpOnly }))
  const state = standInState({ cookies, origins: [{ origin: 'https://shop.test', localStorage }] } as any)

  expect(state.cookies).toMatchObject([{ httpOnly: false, value: 'stand-in' }])
  const [theme, opaque, user] = state.origins[0].localStorage.map(({ value }) => value)
  expect([theme, opaque]).toEqual(['dark', 'stand-in'])
  const { id, ...rest } = JSON.parse(user)
  expect(rest).toEqual({ name: 'Ada', token: 'stand-in' })
  expect(JSON.parse(atob(id.split('.')[1]))).toMatchObject({ sub: 'stand-in' })
})
