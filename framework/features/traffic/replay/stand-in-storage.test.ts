import { expect, test } from 'vitest'
import { standInStorage } from './stand-in-storage.ts'

test('stored secrets get stand-ins of the same form, and a token keeps the claims that a page reads', () => {
  const claims = Buffer.from(JSON.stringify({ sub: 'ada', roles: ['admin'], sid: 'one-sign-in', exp: 1 })).toString(
    'base64url',
  )
  const jwt = `eyJhbGciOiJIUzI1NiJ9.${claims}.c2lnbmF0dXJl`
  const stored = { theme: 'dark', user: JSON.stringify({ name: 'Ada', id: jwt, token: 'abc' }) }
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }))
  const cookies = [true, false].map((httpOnly) => ({ name: 'sid', value: 'short', httpOnly }))
  const state = standInStorage({ cookies, origins: [{ origin: 'https://shop.test', localStorage }] } as any)

  expect(state.cookies).toMatchObject([{ httpOnly: false, value: 'stand-in' }])
  const [theme, user] = state.origins[0].localStorage.map(({ value }) => value)
  expect(theme).toBe('dark')
  const { id, ...rest } = JSON.parse(user)
  expect(rest).toEqual({ name: 'Ada', token: 'stand-in' })
  const [, payload, signature] = id.split('.')
  expect(JSON.parse(Buffer.from(payload, 'base64url').toString())).toEqual({
    sub: 'ada',
    roles: ['admin'],
    exp: 4102444800,
  })
  expect(signature).toBe('stand-in')
})
