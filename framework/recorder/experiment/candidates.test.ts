import { expect, test } from 'vitest'
import { rank, RANK } from './candidates.ts'

function ranked(text: string, fresh: string[] = []) {
  const evidence = { fresh, earlier: [], chosen: [], answers: [], urls: [], before: [], elsewhere: new Set<string>() }
  return rank([{ id: `p.|${text}`, key: '1', whole: true }], evidence)[0]
}

test('a date that runs into the next text becomes a pattern', () => {
  expect(ranked('Joined on 2031-05-04May 4, 2031')?.expected).toEqual(/Joined on \d+-\d+-\d+.+/)
})

test('a date in another language is left out, unless it was typed', () => {
  const date = `4. März ${new Date().getFullYear()}`
  expect(ranked(`Dabei seit ${date}`)).toBeUndefined()
  expect(ranked(`Fällig am ${date}`, [date])?.expected).toBe(`Fällig am ${date}`)
})

test('a typed phrase is the result also where it was added to a word', () => {
  expect(ranked('In stockOolong is back', ['Oolong is back'])?.rank).toBeGreaterThan(RANK.answer)
  expect(ranked('Teapot', ['Tea'])?.rank).toBe(RANK.change)
})
