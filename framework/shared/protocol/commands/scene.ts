import * as z from 'zod/mini'
import type { Query } from '../../query.ts'
import type { Matrix } from '../../tree/matrix.ts'
import type { Box, Point, TreeNode } from '../../tree/node.ts'
import type { Aim } from '../actions.ts'
import type { Condition, Verdict } from '../conditions.ts'
import type { DrawOperation, ProfileRules, SceneCanvas, SceneObject } from '../scene.ts'
import { command, typed } from './command.ts'

/** The command's own query leads to the element that holds the scene. This says what is wanted in it. */
export interface SceneAsk {
  objects: Query
  profiles: ProfileRules[]
  /** The name of the profile to use, whatever the page looks like. */
  forced?: string
  /** From this frame's viewport to the top one's. The worker fills it in. */
  toTop?: Matrix
}

/** A part of an element, from its top left. */
export interface ElementPart {
  ref: string
  clip: Box
}

export interface SceneReadings {
  /** The matches, or for an empty query all objects. */
  objects: SceneObject[]
  /** These wait for their one match. */
  object: SceneObject
  tree: TreeNode
  steadyTree: TreeNode
  /** Null if the scene is spread over several elements. */
  place: ElementPart | null
  places: ElementPart[]
  canvases: SceneCanvas[]
  drawLog: DrawOperation[]
  profile: string
  zoom: number
}

const ask = typed<SceneAsk>()

export const sceneCommands = {
  'scene.check': command<Verdict>()({ ask, condition: typed<Condition>(), negate: z.boolean() }),
  'scene.read': command<unknown>()({ ask, reading: z.string() as z.ZodMiniType<keyof SceneReadings> }),
  /** Waits until a pointer could reach the object, and gives that point in the top frame's viewport. */
  'scene.aim': command<Point>()({ ask, aim: typed<Aim>() }),
}
