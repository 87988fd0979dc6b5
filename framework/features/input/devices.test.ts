import fc from 'fast-check'
import { expect, test } from 'vitest'
import { damagedText, expectTakenOrRefused } from '../../shared/fuzz.test-support.ts'
import { Devices } from './devices.ts'

test.for([false, true])('any chord is pressed or refused, and leaves no key held (Mac: %s)', (isMac) => {
  const names = fc.constantFrom('+', '+', 'Shift', 'ControlOrMeta', 'Alt', 'KeyA', 'a', 'A', 'Enter', 'Numpad1', ' ')
  const chords = fc.oneof(
    fc.array(names, { maxLength: 5 }).map((parts) => parts.join('')),
    fc.array(names, { maxLength: 5 }).map((parts) => parts.join('+')),
    damagedText('Control+Shift+ArrowLeft'),
  )
  const press = (chord: string) => {
    const devices = new Devices(isMac)
    try {
      const types = devices.press(chord).map(({ type }) => type)
      expect(types.indexOf('keyup')).toBe(types.length / 2)
    } finally {
      expect(devices.keyDown('KeyA')).toMatchObject({ key: 'a', modifiers: 0, repeat: false })
    }
  }
  return expectTakenOrRefused(chords, press, ['InvalidArgument'], 1000)
})
