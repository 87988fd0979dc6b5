import { expect, test } from 'vitest'
import { withMarks } from '../../../shared/state-marks.ts'
import { subjectsOf } from './selectors.ts'

test.for([
  ['nav .menu:hover > ul', 'hover .menu'],
  ['a.link[href]:not(.off):focus-visible', 'focus-visible .link'],
  ['#Top:hover:active', 'hover #top, active #top'],
  ['.md\\:hover\\:w-\\[2px\\]:hover', 'hover .md\\:hover\\:w-\\[2px\\]'],
  ['.\\32 xl\\:x:focus', 'focus .\\32 xl\\:x'],
  ['ul > :hover', 'hover *'],
  ['.a:not(:hover)', 'hover *'],
  ['.row:has(input:focus)', 'focus input'],
])('the subjects of %s', ([selector, subjects]) => {
  expect(
    subjectsOf(selector!)
      .map((pair) => pair.join(' '))
      .join(', '),
  ).toBe(subjects)
})

test.for(['.md\\:hover', '[title=":hover"]', 'a::focus', ':hovering', ':active-view-transition'])(
  '%s names no state',
  (selector) => {
    expect(withMarks(selector)).toBe(selector)
  },
)
