import { command, type Command } from '../command-line/command.ts'
import { FULL } from './parameters.ts'

const net = (): Promise<typeof import('../commands/net.ts')> => import('../commands/net.ts')
const MATCH = { match: { about: 'Part of a URL, or a glob, with a method before it or without' } } as const
const ALL = { all: { about: 'Scripts, styles and images too', type: 'boolean' } } as const
const LAST = { last: { about: 'How many; by default 50', type: 'number', value: 'COUNT' } } as const

export const netCommands: Command[] = [
  command({
    name: 'net log',
    summary: "The requests of the session's tabs",
    args: MATCH,
    options: {
      bodies: { about: 'What was sent and answered; --json always has it', type: 'boolean' },
      ...ALL,
      ...LAST,
      ...FULL,
    },
    examples: ['net log', "net log 'POST /api/orders' --bodies"],
    live: async () => (await net()).log,
  }),
  command({
    name: 'net headers',
    summary: 'One request, with its headers and bodies',
    args: { match: { about: 'Its number in the log, or what `net log` takes. By default the last' } },
    options: FULL,
    examples: ['net headers 7', 'net headers /api/orders --reveal'],
    live: async () => (await net()).headers,
  }),
  command({
    name: 'net streams',
    summary: 'Server-sent events, and WebSocket and BroadcastChannel messages',
    args: MATCH,
    options: { ...LAST, ...FULL },
    live: async () => (await net()).streams,
  }),
  command({
    name: 'net tail',
    summary: 'Print requests and messages as they come, until Ctrl-C',
    args: MATCH,
    options: { ...ALL, ...FULL },
    examples: ['net tail /api/ --json'],
    streams: true,
    live: async () => (await net()).tail,
  }),
  command({
    name: 'net override',
    summary: 'Change the query or the headers of requests on their way out',
    args: { url: { about: 'A glob or a path', required: true } },
    options: {
      query: { about: 'A bare name removes it', type: 'list', value: 'NAME=VALUE' },
      header: { about: 'A bare name removes it', type: 'list', value: 'NAME:VALUE' },
    },
    examples: ["net override '**/api/products' --query limit=500 --header 'x-locale: nb'"],
    starts: true,
    live: async () => (await net()).override,
  }),
  command({
    name: 'net clear',
    summary: 'Forget the traffic, and remove the overrides',
    args: { only: { about: 'Only one of the two', choices: ['log', 'overrides'] } },
    examples: ['net clear', 'net clear log'],
    live: async () => (await net()).clear,
  }),
]
