import { command, type Command } from '../command-line/command.ts'

const tabs = (): Promise<typeof import('../commands/tabs.ts')> => import('../commands/tabs.ts')
const WHICH = 'Its index, or part of its URL or title'

export const tabCommands: Command[] = [
  command({
    name: 'tabs',
    summary: "List the session's tabs; never your own",
    get: true,
    noSession: { text: 'No tab is open.', data: [] },
    live: async () => (await tabs()).listTabs,
  }),
  command({
    name: 'tab new',
    summary: 'Open another tab, and make it the current one',
    args: { url: { about: 'By default a blank page' } },
    examples: ['tab new https://shop.example/cart'],
    starts: true,
    live: async () => (await tabs()).newTab,
  }),
  command({
    name: 'tab switch',
    summary: 'Make a tab the current one',
    args: { tab: { about: WHICH, required: true } },
    examples: ['tab switch 0', 'tab switch checkout'],
    live: async () => (await tabs()).switchTab,
  }),
  command({
    name: 'tab close',
    summary: 'Close a tab',
    args: { tab: { about: `${WHICH}. By default the current one` } },
    examples: ['tab close', 'tab close 1'],
    live: async () => (await tabs()).closeTab,
  }),
  command({
    name: 'status',
    summary: 'Say whether a live session is running, and where',
    get: true,
    noSession: { text: 'No live session is running.', data: { running: false, tabs: [] } },
    live: async () => (await import('../commands/status.ts')).status,
  }),
  command({
    name: 'profiles',
    summary: 'List the connected browser profiles',
    local: async () => (await import('../commands/status.ts')).profiles,
  }),
]
