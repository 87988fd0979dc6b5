import { command, type Command } from '../command-line/command.ts'
import { ACTING, IN_TAB, READING } from './parameters.ts'

const scene = (): Promise<typeof import('../commands/scene.ts')> => import('../commands/scene.ts')
const OBJECT = {
  about: 'Its text, role:name, #id, color:red, `selected`, or a point as x,y',
  alias: 'selector',
} as const

export const sceneCommands: Command[] = [
  command({
    name: 'scene tree',
    summary: 'What the canvases and drawings show, as a tree',
    options: READING,
    live: async () => (await scene()).tree,
  }),
  command({
    name: 'scene objects',
    summary: 'Their objects, with boxes and colours',
    args: { target: OBJECT },
    options: READING,
    examples: ['scene objects', 'scene objects rect:', 'scene objects 320,200', 'scene objects selected'],
    live: async () => (await scene()).objects,
  }),
  command({
    name: 'scene text',
    summary: "An editor's document, or all text that is drawn",
    options: READING,
    live: async () => (await scene()).text,
  }),
  command({
    name: 'scene canvases',
    summary: 'The profile that fits the page, and each canvas',
    options: IN_TAB,
    live: async () => (await scene()).canvases,
  }),
  command({
    name: 'scene click',
    summary: 'Click an object',
    args: { target: { ...OBJECT, required: true } },
    options: { double: { about: 'Twice', type: 'boolean' }, ...ACTING },
    examples: ['scene click December'],
    live: async () => (await scene()).click,
  }),
  command({
    name: 'scene hover',
    summary: 'Move the pointer onto an object',
    args: { target: { ...OBJECT, required: true } },
    options: IN_TAB,
    examples: ['scene hover color:tomato'],
    live: async () => (await scene()).hover,
  }),
  command({
    name: 'scene insert',
    summary: "Write at an editor's caret, or into its current cell",
    args: { text: { about: 'What to write', required: true } },
    options: IN_TAB,
    examples: ["scene insert 'Dear Ada'"],
    live: async () => (await scene()).insert,
  }),
  command({
    name: 'scene slides',
    summary: 'List the slides with the notes of the open one, or open one',
    args: { slide: { about: 'Its number, from 1, or its id' } },
    options: IN_TAB,
    examples: ['scene slides', 'scene slides 3'],
    live: async () => (await scene()).slides,
  }),
]
