import { test } from 'ridealong'
import { describe } from 'vitest'
import { controls } from './differential/cases/controls.ts'
import { dragging } from './differential/cases/dragging.ts'
import { editing } from './differential/cases/editing.ts'
import { focus } from './differential/cases/focus.ts'
import { pointer } from './differential/cases/pointer.ts'
import { expectAgreement } from './differential/compare.ts'
import { randomKeys, randomPointer } from './differential/random.ts'

const SEED = Number(process.env.INPUT_SEED ?? 1)
const SEQUENCES = Number(process.env.INPUT_SEQUENCES ?? 8)

// The cases are written for the keys and the selection rules of Linux.
describe.runIf(process.platform === 'linux')('synthetic input agrees with trusted input', { timeout: 600_000 }, () => {
  for (const [topic, cases] of Object.entries({ pointer, focus, editing, controls, dragging })) {
    test(`${topic}, ${Object.keys(cases).length} cases`, ({ context }) =>
      expectAgreement(context, cases, cases === pointer))
  }
  test('random keys', ({ context }) => expectAgreement(context, randomKeys(SEED, SEQUENCES)))
  test('random pointer gestures', ({ context }) => expectAgreement(context, randomPointer(SEED, SEQUENCES), true))
})
