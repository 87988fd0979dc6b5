import { RidealongError } from '../../shared/errors.ts'
/** What a hand does, as device events and the pauses between them. */
import { BUTTON_BITS, type DeviceEvent, type MouseButton } from '../../shared/protocol/device-events.ts'
import type { Point } from '../../shared/tree/node.ts'
import type { Devices } from './devices.ts'
import type { ButtonOptions, DelayOptions } from './options.ts'

export type Gesture = (DeviceEvent | { type: 'pause'; ms: number })[]

export function checkedText(method: string, text: string): string {
  if (typeof text === 'string') return text
  throw new RidealongError('InvalidArgument', `${method}() takes a string, and got ${typeof text}`)
}

export function checkedNumber(name: string, value: number, least = Number.NEGATIVE_INFINITY): number {
  if (Number.isFinite(value) && value >= least) return value
  const wanted = Number.isFinite(least) ? `a number from ${least} up` : 'a number'
  throw new RidealongError('InvalidArgument', `${name} is ${wanted}, not ${String(value)}`)
}

export function checkedButton(button: MouseButton = 'left'): MouseButton {
  if (Object.hasOwn(BUTTON_BITS, button)) return button
  throw new RidealongError('InvalidArgument', `button is 'left', 'right' or 'middle', not ${JSON.stringify(button)}`)
}

function pause({ delay = 0 }: DelayOptions): Gesture {
  return checkedNumber('delay', delay, 0) > 0 ? [{ type: 'pause', ms: delay }] : []
}

export function moveTo(devices: Devices, to: Point, steps = 1): DeviceEvent[] {
  const [x, y] = [checkedNumber('x', to.x), checkedNumber('y', to.y)]
  const from = devices.position
  const length = Math.ceil(checkedNumber('steps', steps, 1))
  return Array.from({ length }, (_, step) => {
    const left = (length - step - 1) / length
    return devices.move(x - (x - from.x) * left, y - (y - from.y) * left)
  })
}

export function clicks(devices: Devices, options: ButtonOptions & DelayOptions): Gesture {
  const button = checkedButton(options.button)
  const length = checkedNumber('clickCount', options.clickCount ?? 1, 1)
  const held = pause(options)
  return Array.from({ length }, (_, n) => [
    ...(n > 0 ? held : []),
    { ...devices.down(button, n + 1), atOnce: n === 0 || held.length === 0 },
    ...held,
    { ...devices.up(button, n + 1), atOnce: held.length === 0 },
  ]).flat()
}

function withPause(events: DeviceEvent[], held: Gesture): Gesture {
  const downs = Math.ceil(events.length / 2)
  return [...events.slice(0, downs), ...held, ...events.slice(downs)]
}

export function pressing(devices: Devices, chord: string, options: DelayOptions): Gesture {
  const held = pause(options)
  return withPause(devices.press(checkedText('press', chord)), held)
}

export function typing(devices: Devices, text: string, options: DelayOptions): Gesture {
  const held = pause(options)
  return Array.from(checkedText('type', text)).flatMap((character) => withPause(devices.type(character), held))
}
