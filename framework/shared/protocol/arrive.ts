import type { Point } from '../tree/node.ts'
import type { Aim } from './actions.ts'

interface Pointer {
  aim(): Promise<Point>
  moveTo(point: Point): Promise<unknown>
  isOnTarget(point: Point): boolean | Promise<boolean>
  timedOut(reason: string): Error
}

/** Aims and moves there, and again if the hover has moved, covered or replaced the target, as an unfolding menu does. */
export async function arrive(aim: Aim, deadline: number, pointer: Pointer): Promise<Point> {
  for (let moves = 0; moves < 2 || Date.now() < deadline; moves++) {
    const point = await pointer.aim()
    await pointer.moveTo(point)
    // A hover may rightly chase its target off, so it follows only once.
    if (aim.force || (aim.evenIfDisabled && moves > 0) || (await pointer.isOnTarget(point))) return point
  }
  throw pointer.timedOut('It moves away whenever the pointer gets there.')
}
