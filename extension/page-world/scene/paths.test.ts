import { expect, test } from 'vitest'
import { boundsOf } from '../../../framework/shared/tree/box.ts'
import { Pen, roleOf } from './outline.ts'
import { drawSvgPath } from './paths.ts'

test.for([
  ['M10 10h30v20H10z', 'rect', [10, 10, 30, 20]],
  ['m10,10 30,0 0,20-30,0Z', 'rect', [10, 10, 30, 20]],
  ['M20 0l20 20-10 10L10 10z', 'rect', [10, 0, 30, 30]],
  ['M5 0h40q5 0 5 5v20q0 5-5 5H5q-5 0-5-5V5q0-5 5-5z', 'rect', [0, 0, 50, 30]],
  ['M0 10a10 10 0 1020 0 10 10 0 10-20 0', 'circle', [0, 0, 20, 20]],
  ['M0 10A20 10 0 0 1 40 10A20 10 0 0 1 0 10z', 'ellipse', [0, 0, 40, 20]],
  ['M0 10A1 1 0 0 1 20 10z', 'path', [0, 0, 20, 10]],
  ['M0 20Q10 0 20 20T40 20', 'path', [0, 10, 40, 20]],
  ['M0 0C0 40 20 40 20 0s20-40 20 0', 'path', [0, -30, 40, 60]],
  ['M0 0 1e1 .5e1', 'line', [0, 0, 10, 5]],
  ['M0 0L20 0 10 15z', 'path', [0, 0, 20, 15]],
] as const)('%s is a %s', ([data, role, box]) => {
  const pen = new Pen()
  drawSvgPath(pen, data)
  const outline = pen.outline.filter(({ length }) => length > 1)
  expect(roleOf(outline, true)).toBe(role)
  expect(Object.values(boundsOf(outline.flat()))).toEqual(box.map((value) => expect.closeTo(value)))
})
