/** Checks the lines of a recording. Parts of them become source code, so nothing passes on trust. */
import * as z from 'zod/mini'
import { pointSchema, sizeSchema } from '../../shared/protocol/commands/command.ts'
import type { RecordedAction, RecordedEvent } from '../../shared/protocol/recording.ts'
import type { Query } from '../../shared/query.ts'
import type { ChangedNode } from '../../shared/tree/change.ts'
import type { TreeNode } from '../../shared/tree/node.ts'

const text = z.string()
const maybe = z.optional
const flag = maybe(z.boolean())
const role = text.check(z.regex(/^[a-zA-Z]+$/))

const SCENE_CALL = /^(?:getBy(?:Color|Id)\('[^'\\\p{Cc}]*'\)|at\([\d., -]+\)|selected\(\))$/u

function isLiteral({ regex, flags }: { regex: string; flags: string }): boolean {
  try {
    return String(new RegExp(regex, flags)) === `/${regex}/${flags}`
  } catch {
    return false
  }
}

const pattern = z.union([
  z.object({ text, whole: z.boolean(), ignoreCase: z.boolean() }),
  z.object({ regex: text, flags: text }).check(z.refine(isLiteral)),
])

const query: z.ZodMiniType<Query> = z.array(
  z.discriminatedUnion('by', [
    z.object({
      by: z.literal('role'),
      role: text,
      name: maybe(pattern),
      level: maybe(z.int()),
      checked: flag,
      disabled: flag,
      expanded: flag,
      includeHidden: flag,
      pressed: flag,
      selected: flag,
    }),
    z.object({ by: z.enum(['text', 'label', 'placeholder', 'altText', 'title']), pattern }),
    z.object({ by: z.literal('testId'), pattern, attribute: text }),
    z.object({ by: z.literal('selector'), selector: text, written: maybe(text.check(z.regex(SCENE_CALL))) }),
    z.object({
      by: z.literal('filter'),
      hasText: maybe(pattern),
      hasNotText: maybe(pattern),
      has: maybe(z.lazy(() => query)),
      hasNot: maybe(z.lazy(() => query)),
      visible: flag,
    }),
    z.object({ by: z.literal('nth'), index: z.int() }),
    z.object({ by: z.enum(['and', 'or']), query: z.lazy(() => query) }),
    z.object({ by: z.literal('frame') }),
  ]),
)

const mixed = maybe(z.literal([true, false, 'mixed']))
const head = { role, name: text, level: maybe(z.int()), checked: mixed, pressed: mixed, selected: flag, expanded: flag }
const treeNode: z.ZodMiniType<TreeNode> = z.object({
  ...head,
  disabled: flag,
  children: z.array(z.union([text, z.lazy(() => treeNode)])),
})
const changedText = z.object({ text, was: maybe(text), how: maybe(z.literal('context')) })
const changedNode: z.ZodMiniType<ChangedNode> = z.object({
  ...head,
  ref: maybe(text),
  how: maybe(z.enum(['new', 'renamed', 'state', 'context'])),
  was: maybe(text),
  unique: maybe(z.enum(['role', 'name'])),
  children: z.array(z.union([z.lazy(() => changedNode), changedText])),
})

const assertion = z.literal('assert')
const file = z.object({ name: text, mimeType: text, text: maybe(text), base64: maybe(text) })

const action: z.ZodMiniType<RecordedAction> = z.discriminatedUnion('do', [
  z.object({ do: z.literal('goto'), url: text }),
  z.object({ do: z.enum(['reload', 'back', 'forward', 'close', 'hover', 'focus', 'submit']) }),
  z.object({ do: z.literal('dismiss'), accept: z.boolean() }),
  z.object({ do: z.literal('dispatch'), event: text, init: z.record(text, z.unknown()) }),
  z.object({ do: z.literal('resize'), size: sizeSchema }),
  z.object({
    do: z.enum(['click', 'dblclick']),
    button: maybe(z.enum(['right', 'middle'])),
    modifiers: maybe(z.array(z.enum(['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift']))),
    position: maybe(pointSchema),
    blank: maybe(z.object({ beside: maybe(query) })),
  }),
  z.object({ do: z.literal('check'), checked: z.boolean() }),
  z.object({ do: z.literal('fill'), text, secret: maybe(text), replacesKey: flag }),
  z.object({ do: z.literal('type'), text, secret: maybe(text), empty: flag }),
  z.object({ do: z.literal('press'), key: text }),
  z.object({ do: z.literal('select'), options: z.array(text) }),
  z.object({ do: z.literal('upload'), files: z.array(file), replacesClick: flag }),
  z.object({ do: z.literal('drag'), target: query, position: maybe(pointSchema), targetPosition: maybe(pointSchema) }),
  z.object({ do: z.literal('scroll'), to: maybe(pointSchema), ifItLoads: flag }),
  z.object({ do: z.literal('menu'), path: z.array(text) }),
  z.discriminatedUnion('that', [
    z.object({ do: assertion, that: z.enum(['visible', 'hidden', 'screenshot']) }),
    z.object({ do: assertion, that: z.enum(['text', 'value']), text }),
    z.object({ do: assertion, that: z.literal('count'), count: z.int() }),
    z.object({ do: assertion, that: z.literal('tree'), tree: treeNode }),
  ]),
])

const stamp = { t: z.number(), tab: maybe(z.int()) }

export const eventSchema: z.ZodMiniType<RecordedEvent> = z.discriminatedUnion('type', [
  z.object({ ...stamp, type: z.literal('start'), format: z.int(), title: maybe(text), app: maybe(text) }),
  z.object({ ...stamp, type: z.enum(['pause', 'resume', 'stop', 'closed']) }),
  z.object({
    ...stamp,
    type: z.literal('action'),
    action,
    root: maybe(z.enum(['page', 'scene', 'app'])),
    query: maybe(query),
    alternatives: maybe(z.array(query)),
    element: maybe(text),
  }),
  z.object({
    ...stamp,
    type: z.literal('request'),
    method: text,
    url: text,
    status: maybe(z.int()),
    took: maybe(z.number()),
    kind: maybe(z.enum(['api', 'document'])),
    operation: maybe(text),
    polled: flag,
    fields: maybe(z.record(text, text)),
  }),
  z.object({ ...stamp, type: z.literal('navigation'), url: text }),
  z.object({
    ...stamp,
    type: z.literal('change'),
    change: z.object({ tree: maybe(changedNode), gone: maybe(z.array(query)) }),
    frame: maybe(query),
    since: maybe(z.number()),
    drawn: maybe(z.array(text)),
    document: maybe(text),
    touched: maybe(z.array(text)),
  }),
  z.object({
    ...stamp,
    type: z.literal('dialog'),
    kind: text,
    message: text,
    accepted: z.boolean(),
    secret: maybe(text),
    text: maybe(text),
  }),
  z.object({
    ...stamp,
    type: z.literal('texts'),
    document: text,
    added: z.array(text),
    removed: z.array(text),
    frame: maybe(query),
  }),
  z.object({ ...stamp, type: z.literal('download'), name: text }),
  z.object({ ...stamp, type: z.literal('popup'), opener: z.int() }),
  z.object({ ...stamp, type: z.literal('note'), text }),
])
