import fc from 'fast-check'
import { expect, test } from 'vitest'
import { IDENTITY } from '../../../framework/shared/tree/matrix.ts'
import type { Box } from '../../../framework/shared/tree/node.ts'
import { DisplayList } from './display-list.ts'
import { touches } from './mark.ts'
import { boxOutline, shapeMarks } from './shapes.ts'

function paint(list: DisplayList, box: Box, fill: string | undefined, hides = 1) {
  const marks = () => shapeMarks({ outline: boxOutline(IDENTITY, box) }, { fill, lineWidth: 0, hides })
  list.add({ blend: fill ? 'over' : 'erase', marks })
}

test('the marks agree with a bitmap on what is in front, and on what shows at all', () => {
  const [EDGE, CELL] = [8, 30]
  const place = fc.nat(EDGE - 1)
  const length = fc.integer({ min: 1, max: EDGE })
  const call = fc.record({ x: place, y: place, width: length, height: length, erase: fc.boolean(), read: fc.boolean() })
  const property = fc.property(fc.array(call, { maxLength: 12 }), (calls) => {
    const list = new DisplayList()
    const bitmap = new Map<string, string | undefined>()
    for (const [index, { x, y, width, height, erase, read }] of calls.entries()) {
      const fill = erase ? undefined : `colour ${index}`
      paint(list, { x: x * CELL, y: y * CELL, width: width * CELL, height: height * CELL }, fill)
      for (let i = 0; i < width * height; i++) bitmap.set(`${x + (i % width)} ${y + Math.floor(i / width)}`, fill)
      if (read) expect(list.marks.length).toBeLessThanOrEqual(index + 1)
    }
    for (const [cell, fill] of bitmap) {
      const [x = 0, y = 0] = cell.split(' ').map((at) => (Number(at) + 0.5) * CELL)
      expect(list.marks.findLast((mark) => touches(mark, { x, y }, 0))?.fill).toBe(fill)
    }
    expect(new Set(list.marks.map(({ fill }) => fill))).toEqual(new Set([...bitmap.values()].filter(Boolean)))
  })
  fc.assert(property, { seed: 5, numRuns: 200 })
})

test.for([
  ['erases where the sprite was', (x: number) => [{ x, y: 0, width: 9, height: 9 }, undefined, 1] as const, 1],
  ['lays a veil over everything', () => [{ x: 0, y: 0, width: 9000, height: 9 }, 'veil', 0.3] as const, 10],
] as const)('a loop that only %s keeps few marks', ([, wipe, most]) => {
  const list = new DisplayList()
  for (let frame = 1; frame < 3000; frame++) {
    const [box, fill, hides] = wipe(frame - 1)
    paint(list, box, fill, hides)
    paint(list, { x: frame, y: 0, width: 9, height: 9 }, 'sprite', 0)
  }
  expect(list.marks.length).toBeLessThanOrEqual(most)
  expect(list.overflowed).toBe(false)
})

test('a canvas that is never cleared keeps a bounded amount, and says so', () => {
  const list = new DisplayList()
  const trace = Array.from({ length: 5000 }, (_, x) => ({ x, y: x % 2 }))
  for (let frame = 0; frame < 250; frame++) {
    const outline = [[...trace, { x: 0, y: frame }]]
    list.add({ blend: 'over', marks: () => shapeMarks({ outline }, { stroke: `${frame}`, lineWidth: 1, hides: 0 }) })
  }
  expect([list.marks.length, list.marks.at(-1)!.stroke, list.overflowed]).toEqual([199, '249', true])
})
