import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { TOP_FRAME } from '../../driver/tab/tab.ts'
import { Target } from '../../driver/tab/target.ts'
import { formatDuration, hasCode, RidealongError } from '../../shared/errors.ts'
/** Actions that take the pointer to an element. */
import type { Aim } from '../../shared/protocol/actions.ts'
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

/** Something other than an element that a pointer can be taken to. */
export interface Aimable extends Pick<Target, 'tab' | 'description'> {
  /** Waits until it can be reached, and gives the point in the top frame's viewport. */
  aim(verb: string, aim: Aim, options: TimeoutOptions): Promise<Point>
}

function aimAt(target: Target | Aimable, verb: string, aim: Aim, options: TimeoutOptions): Promise<Point> {
  return target instanceof Target ? target.send(verb, 'element.aim', { aim }, options) : target.aim(verb, aim, options)
}

function isInTopFrame({ frame = TOP_FRAME, query }: Target): boolean {
  return frame === TOP_FRAME && query.every(({ by }) => by !== 'frame')
}

/** Moves to the element, and again if the hover has moved it away, as an unfolding menu does. */
async function arrive(target: Target | Aimable, verb: string, aim: Aim, options: HoverOptions): Promise<Point> {
  const player = Player.of(target.tab)
  const title = `${verb} ${target.description}`
  const timeout = target.tab.timeoutOf(options)
  const deadline = Date.now() + timeout
  let point = await aimAt(target, verb, aim, options)
  for (;;) {
    await player.play(title, moveTo(player.devices, point, options.steps), options)
    if (aim.force || aim.evenIfDisabled) return point
    const now = await aimAt(target, verb, aim, options)
    if (now.x === point.x && now.y === point.y) return point
    if (Date.now() > deadline) {
      const summary = `could not ${title} within ${formatDuration(timeout)}`
      throw new RidealongError('ElementNotReady', summary, 'It moves away whenever the pointer gets there.')
    }
    point = now
  }
}

/** Takes the pointer to the element and does `there`, with the modifiers held. */
export async function pointAt(
  target: Target | Aimable,
  verb: string,
  there: ((devices: Devices) => Gesture) | undefined,
  options: HoverOptions,
): Promise<void> {
  const player = Player.of(target.tab)
  const { devices } = player
  const { position, force, scroll, trial, modifiers = [], steps = 1 } = options
  const aim: Aim = { position, force, scroll, evenIfDisabled: !there }
  const title = `${verb} ${target.description}`
  // Built first, so that a bad option is refused before anything happens.
  const { x, y } = devices.position
  const move = devices.move(x, y)
  const rest = devices.holding(modifiers, () => there?.(devices) ?? (modifiers.length > 0 ? [devices.move(x, y)] : []))
  await player.prepare(title, options)
  if (trial) {
    await aimAt(target, verb, aim, options)
    return
  }

  const element = target instanceof Target ? target : undefined
  const events =
    steps === 1 && element && isInTopFrame(element) ? player.inOneCommand([move, ...rest], options) : undefined
  if (element && events) {
    const { point } = await element.send(verb, 'element.act', { action: { do: 'point', aim, events } }, options)
    devices.position = point ?? devices.position
    return
  }
  const point = await arrive(target, verb, aim, options)
  const aimed = rest.flatMap((item): Gesture => (item.type === 'pause' ? [item] : aimedAt([item], point)))
  await player.play(title, aimed, options)
}

export async function drag(
  source: Target | Aimable,
  destination: Target | Aimable,
  options: DragOptions,
): Promise<void> {
  const player = Player.of(source.tab)
  const { devices } = player
  const { force, scroll, trial, sourcePosition, targetPosition, steps } = options
  const aimAtDestination = (timeout = options.timeout): Promise<Point> =>
    aimAt(destination, 'drop on', { position: targetPosition, force, scroll, evenIfDisabled: true }, { timeout })
  const play = (events: DeviceEvent[]): Promise<unknown> => player.play(`drag ${source.description}`, events, options)

  await pointAt(source, 'drag', () => [], { ...options, position: sourcePosition, steps: 1 })
  if (trial) {
    await aimAtDestination()
    return
  }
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
