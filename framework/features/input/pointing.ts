import { isDeepStrictEqual } from 'node:util'
import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { TOP_FRAME } from '../../driver/tab/tab.ts'
import { Target } from '../../driver/tab/target.ts'
import { formatDuration, hasCode, RidealongError } from '../../shared/errors.ts'
import type { Aim } from '../../shared/protocol/actions.ts'
import { arrive } from '../../shared/protocol/arrive.ts'
import { aimedAt, type DeviceEvent } from '../../shared/protocol/device-events.ts'
import type { Point } from '../../shared/tree/node.ts'
import type { Devices } from './devices.ts'
import { type Gesture, moveTo } from './gestures.ts'
import type { DragOptions, HoverOptions } from './options.ts'
import { Player } from './player.ts'

/** Further than Chrome and the drag libraries need to tell a drag from a click. */
const PICK_UP_DISTANCE = 12
/** How long a drag waits for its destination before it picks its source up regardless. */
const GLANCE_MS = 300

/** An element, or something else that a pointer can be taken to. */
export interface Aimable extends Pick<Target, 'tab' | 'description'> {
  /** Waits until it can be reached, and gives the point in the top frame's viewport. */
  aim(verb: string, aim: Aim, options: TimeoutOptions): Promise<Point>
}

function isInTopFrame({ frame = TOP_FRAME, query }: Target): boolean {
  return frame === TOP_FRAME && query.every(({ by }) => by !== 'frame')
}

/** Takes the pointer to the element and does `there`, with the modifiers held. */
export async function pointAt(
  target: Aimable,
  verb: string,
  there: ((devices: Devices) => Gesture) | undefined,
  options: HoverOptions,
): Promise<void> {
  const player = Player.of(target.tab)
  const { devices } = player
  const { position, force, scroll, trial, modifiers, steps = 1 } = options
  const aim: Aim = { position, force, scroll, evenIfDisabled: !there }
  const title = `${verb} ${target.description}`
  // Built first, so that a bad option is refused before anything happens.
  const { x, y } = devices.position
  const move = devices.move(x, y)
  const rest = devices.holding(modifiers, () => there?.(devices) ?? (modifiers ? [devices.move(x, y)] : []))
  await player.prepare(title, options)
  if (trial) return target.aim(verb, aim, options).then(() => undefined)

  const element = target instanceof Target ? target : undefined
  const events =
    steps === 1 && element && isInTopFrame(element) ? player.inOneCommand([move, ...rest], options) : undefined
  if (element && events) {
    const { point } = await element.send(verb, 'element.act', { action: { do: 'point', aim, events } }, options)
    devices.position = point ?? devices.position
    return
  }
  const timeout = target.tab.timeoutOf(options)
  const point = await arrive(aim, Date.now() + timeout, {
    aim: () => target.aim(verb, aim, options),
    moveTo: (to) => player.turns.run(() => player.play(title, moveTo(devices, to, steps), options)),
    isOnTarget: async (at) => !there || isDeepStrictEqual(at, await target.aim(verb, aim, options)),
    timedOut: (why) =>
      new RidealongError('ElementNotReady', `could not ${title} within ${formatDuration(timeout)}`, why),
  })
  const aimed = rest.flatMap((item): Gesture => (item.type === 'pause' ? [item] : aimedAt([item], point)))
  await player.turns.run(() => player.play(title, aimed, options))
}

export async function drag(source: Aimable, destination: Aimable, options: DragOptions): Promise<void> {
  const player = Player.of(source.tab)
  const { devices } = player
  const { force, scroll, trial, sourcePosition, targetPosition, steps } = options
  const aimAtDestination = (timeout = options.timeout): Promise<Point> =>
    destination.aim('drop on', { position: targetPosition, force, scroll, evenIfDisabled: true }, { timeout })
  const play = (events: DeviceEvent[]): Promise<unknown> => player.play(`drag ${source.description}`, events, options)

  await pointAt(source, 'drag', () => [], { ...options, position: sourcePosition, steps: 1 })
  if (trial) return aimAtDestination().then(() => undefined)
  const from = devices.position
  await play([devices.down('left', 1)])
  try {
    // A drop zone may appear only once something has been picked up.
    const early = await aimAtDestination(GLANCE_MS).catch((error: unknown) => {
      if (!hasCode(error, 'ElementNotFound', 'ElementNotReady', 'ElementCovered')) throw error
    })
    // Libraries take the first move as the start of the drag, and the first over a target as entering it.
    const { x, y } = early ?? { x: from.x, y: from.y + PICK_UP_DISTANCE }
    const part = Math.min(1, PICK_UP_DISTANCE / Math.hypot(x - from.x, y - from.y))
    await play([devices.move(from.x + (x - from.x) * part, from.y + (y - from.y) * part)])
    const to = early ?? (await aimAtDestination())
    await play([...moveTo(devices, to, steps), devices.move(to.x, to.y)])
  } finally {
    await play([devices.up('left', 1)])
  }
}
