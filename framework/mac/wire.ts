/** What the bridge and its client say to each other. bridge-swift/protocol-examples.json holds both sides to it. */
import * as z from 'zod/mini'
import type { Condition } from '../protocol/conditions.ts'
import type { ErrorCode } from '../protocol/errors.ts'
import type { Query } from '../protocol/query.ts'
import type { Box, Point, TreeNode } from '../tree/node.ts'

/** Raised with any change to the wire. `protocolVersion` in Message.swift must agree. */
export const PROTOCOL_VERSION = 1

export const BRIDGE_ERROR_CODES = [
  'ActionRefused',
  'AmbiguousLocator',
  'AppNotAllowed',
  'AppNotFound',
  'AppNotOwned',
  'AppQuit',
  'AppUnresponsive',
  'BadMessage',
  'ElementCovered',
  'ElementNotFound',
  'ElementNotReady',
  'Internal',
  'InvalidArgument',
  'NotFrontmost',
  'PermissionMissing',
  'StaleElement',
  'Unsupported',
  'VersionMismatch',
  'WrongElement',
] as const satisfies ErrorCode[]

export type Button = 'left' | 'right' | 'middle'

export type AppAction =
  | { do: 'click'; button?: Button; count?: number; modifiers?: string[]; position?: Point }
  | { do: 'hover'; position?: Point }
  | { do: 'fill' | 'selectOption' | 'perform'; text: string }
  | ({ do: 'keys' } & Keys)
  | { do: 'setChecked'; checked: boolean }
  | { do: 'focus' | 'scrollIntoView' }
  | { do: 'selectText'; start?: number; end?: number }
  | { do: 'scroll'; delta: Point }
  | { do: 'drag'; target: Query; position?: Point; targetPosition?: Point }

export type Keys = ({ text: string } | { chord: string }) & { requireFrontmost?: boolean }

export type PointerStep =
  | { do: 'move'; to: Point }
  | { do: 'down' | 'up'; button?: Button; count?: number; modifiers?: string[] }
  | { do: 'wheel'; by: Point }

/** With neither, the app's front window. */
export interface PictureTarget {
  window?: string
  query?: Query
}

const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() })
const app = z.object({ id: z.string(), name: z.string(), pid: z.int() })
const listedApp = z.extend(app, { allowed: z.boolean() })
const toggle = z.union([z.boolean(), z.literal('mixed')])
const query = z.custom<Query>(Array.isArray)
const nothing = z.null()

const holdings = z.object({ launched: z.array(app), clipboard: z.optional(z.array(z.record(z.string(), z.string()))) })

const nodeReport = z.object({
  ref: z.string(),
  role: z.string(),
  name: z.string(),
  text: z.string(),
  value: z.optional(z.string()),
  toggle: z.optional(toggle),
  box: z.optional(box),
  visible: z.boolean(),
  enabled: z.boolean(),
  editable: z.boolean(),
  focused: z.boolean(),
  secure: z.boolean(),
})

function method<Params = object>(): <Result>(result: z.ZodMiniType<Result>) => {
  params?: Params
  result: typeof result
} {
  return (result) => ({ result })
}

/** Every call may also carry `timeout`, and a call about an app carries its `pid`. */
export const methods = {
  hello: method<{ version: number; allow: string[]; inherit?: Holdings }>()(
    z.object({ platform: z.enum(['macos', 'linux']) }),
  ),
  permissions: method()(
    z.array(z.object({ name: z.string(), granted: z.boolean(), neededFor: z.string(), remedy: z.string() })),
  ),
  displays: method()(z.array(z.object({ frame: box, scale: z.number(), main: z.boolean() }))),

  'apps.list': method()(z.array(listedApp)),
  'apps.frontmost': method()(z.nullable(listedApp)),
  'apps.launch': method<{ id: string; args?: string[]; env?: Record<string, string>; window?: boolean }>()(app),
  'apps.attach': method<{ id: string; process?: number }>()(app),
  /** With `window`, that window of the app ends up in front. */
  'apps.activate': method<{ window?: string }>()(nothing),
  'apps.hide': method()(nothing),
  'apps.quit': method()(nothing),

  /** With `unlike`, the answer comes once the tree's digest is another, or at the deadline. */
  tree: method<{ query: Query; includeHidden?: boolean; one?: boolean; unlike?: string }>()(
    z.object({ tree: z.optional(z.custom<TreeNode>()), digest: z.string(), note: z.optional(z.string()) }),
  ),
  read: method<{ query: Query; one?: boolean }>()(z.array(nodeReport)),
  inspect: method<{ query: Query }>()(
    z.object({
      attributes: z.record(z.string(), z.string()),
      actions: z.array(z.string()),
      selection: z.optional(z.object({ start: z.int(), end: z.int(), text: z.string() })),
    }),
  ),
  check: method<{ query: Query; condition: Condition; negate: boolean }>()(
    z.object({ met: z.boolean(), received: z.optional(z.unknown()), note: z.optional(z.string()) }),
  ),

  act: method<{ query: Query; action: AppAction }>()(z.nullable(z.object({ secret: z.boolean() }))),
  keys: method<Keys>()(nothing),
  pointer: method<{ steps: PointerStep[]; requireFrontmost?: boolean }>()(nothing),
  'menu.choose': method<{ path: string[] }>()(nothing),
  'menu.list': method<{ path: string[] }>()(
    z.array(z.object({ name: z.string(), enabled: z.boolean(), checked: z.boolean(), hasSubmenu: z.boolean() })),
  ),

  'windows.list': method()(
    z.array(z.object({ ref: z.string(), title: z.string(), frame: box, minimized: z.boolean() })),
  ),
  'windows.raise': method<{ window: string }>()(nothing),
  'windows.place': method<{ window: string } & Partial<Box>>()(z.object({ frame: box, clamped: z.boolean() })),
  capture: method<PictureTarget>()(
    z.object({ capture: z.object({ format: z.enum(['png', 'bgrx']), data: z.string(), frame: box }), clip: box }),
  ),
  ocr: method<PictureTarget>()(z.array(z.object({ text: z.string(), confidence: z.number(), box }))),

  'clipboard.read': method()(z.string()),
  'clipboard.write': method<{ text: string }>()(nothing),

  'record.start': method()(nothing),
  'record.stop': method()(nothing),
}

export type Method = keyof typeof methods
export type Params<M extends Method> = NonNullable<(typeof methods)[M]['params']>
export type Result<M extends Method> = z.infer<(typeof methods)[M]['result']>

/** What a bridge has to undo when it closes. */
export type Holdings = z.infer<typeof holdings>
export type NodeReport = z.infer<typeof nodeReport>

const recordedAppStep = z.union([
  z.object({ kind: z.enum(['click', 'dblclick', 'rightClick', 'check', 'uncheck', 'fillSecret']), query }),
  z.object({ kind: z.enum(['fill', 'selectOption']), query, text: z.string() }),
  z.object({ kind: z.enum(['type', 'press']), query: z.optional(query), text: z.string() }),
  z.object({ kind: z.literal('drag'), query, target: query }),
  z.object({ kind: z.literal('tooFast') }),
  z.object({ kind: z.literal('menu'), path: z.array(z.string()) }),
])
export type RecordedAppStep = z.infer<typeof recordedAppStep>

const notice = z.union([
  z.object({ method: z.literal('holding'), params: holdings }),
  z.object({ method: z.literal('recorded'), params: recordedAppStep }),
  z.object({ method: z.literal('recordingEnded') }),
])
export type Notice = z.infer<typeof notice>

const failure = z.object({
  message: z.string(),
  data: z.object({ code: z.enum(BRIDGE_ERROR_CODES), timedOut: z.boolean() }),
})

/** One line from the bridge. */
export const incoming = z.union([
  notice,
  z.object({ id: z.nullable(z.int()), error: failure }),
  z.object({ id: z.int(), result: z.unknown() }),
])
