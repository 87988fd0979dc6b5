import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { compare } from './compare.ts'

/** Ten rows alike, with one grey level for each column. */
function stripes(...levels: number[]) {
  const image = new PNG({ width: levels.length, height: 10 })
  image.data = Buffer.from(
    Array.from({ length: 10 }, () => levels.flatMap((level) => [level, level, level, 255])).flat(),
  )
  return image
}

test('a thin border that moves by a pixel differs, unless smoothed edges are ignored', () => {
  const [before, after] = [stripes(255, 255, 255, 128, 0, 0, 0, 0), stripes(255, 255, 255, 255, 128, 0, 0, 0)]
  expect(compare(before, after, {})).toMatchObject({ matches: false, summary: '20 pixels differ (25%), and none may.' })
  expect(compare(before, after, { ignoreAntialiasing: true, maxDiffPixels: 4 }).matches).toBe(true)
})

test('a light grey differs from white, and rounding does not', () => {
  expect(compare(stripes(255), stripes(245), {}).matches).toBe(false)
  expect(compare(stripes(255, 0, 128), stripes(253, 2, 130), {}).matches).toBe(true)
})

test('both limits hold when both are given', () => {
  const matches = (limits: object) => compare(stripes(0, 0), stripes(0, 255), limits).matches
  expect([matches({ maxDiffPixels: 10 }), matches({ maxDiffPixels: 9 })]).toEqual([true, false])
  expect([matches({ maxDiffPixelRatio: 0.5 }), matches({ maxDiffPixelRatio: 0.5, maxDiffPixels: 9 })]).toEqual([
    true,
    false,
  ])
})

test('no tolerance excuses another size', () => {
  const { matches, diff } = compare(stripes(0), stripes(0, 0), { maxDiffPixelRatio: 1 })
  expect([matches, PNG.sync.read(diff()).width]).toEqual([false, 2])
})
