import type { ConsoleEntry, PageErrorEntry } from '../../framework/shared/protocol/console.ts'
import { listen } from '../shared/lasting-listeners.ts'
import { preview, snapshot } from './console-values.ts'
import { now } from './covered/timers.ts'
import { encodeValue } from './evaluate.ts'
import { wrapMethod } from './input/wrap.ts'
import type { PageLink } from './link.ts'

const METHODS = [
  ...(['log', 'debug', 'info', 'error', 'warn', 'dir', 'dirxml', 'table', 'trace', 'clear', 'assert'] as const),
  ...(['group', 'groupCollapsed', 'groupEnd', 'count', 'timeEnd', 'timeLog'] as const),
]
/** The types that the DevTools protocol, and so Playwright, names otherwise than the method. */
const TYPES: Record<string, string> = {
  warn: 'warning',
  timeLog: 'log',
  group: 'startGroup',
  groupCollapsed: 'startGroupCollapsed',
  groupEnd: 'endGroup',
}

const OwnError = Error

function callerLine(): string {
  const { stack } = new OwnError()
  const lines = typeof stack === 'string' ? stack.split('\n').slice(1) : []
  return lines.find((line) => /:\d+:\d+/.test(line) && !line.includes('chrome-extension://')) ?? ''
}

function thrownBy({ message }: ErrorEvent): unknown {
  return /^Uncaught (null|undefined)$/.exec(message)?.[1] ?? { name: 'Error', message }
}

function entryOf(thrown: unknown): PageErrorEntry {
  // Not `instanceof`: it may come from another frame, or be a DOMException.
  const { name, message, stack } = Object(thrown) as Partial<Record<keyof PageErrorEntry, unknown>>
  if (typeof name !== 'string' || typeof message !== 'string') return { name: '', message: preview(thrown), stack: '' }
  return { name, message, stack: typeof stack === 'string' ? stack : '' }
}

/** What the console shows for a call, which may be nothing. It numbers and times by labels, as is done here. */
function consoleText(): (method: (typeof METHODS)[number], args: unknown[]) => unknown[] {
  const [counts, starts] = [new Map<string, number>(), new Map<string, number>()]
  const labelOf = ([label = 'default']: unknown[]): string => preview(label)
  const timed = (label: string): string[] => (starts.has(label) ? [`${label}: ${now() - starts.get(label)!} ms`] : [])
  wrapMethod(console, 'countReset', (native, _self, args) => (counts.delete(labelOf(args)), native(...args)))
  wrapMethod(console, 'time', (native, _self, args) => (starts.set(labelOf(args), now()), native(...args)))
  return (method, args) => {
    if (method === 'assert') return args[0] ? [] : args.length > 1 ? args.slice(1) : ['console.assert']
    if (method === 'timeEnd' || method === 'timeLog') return [...timed(labelOf(args)), ...args.slice(1)]
    if (method !== 'count')
      return args.length === 0 && /^(?:clear|group|trace)/.test(method) ? [`console.${method}`] : args
    const label = labelOf(args)
    counts.set(label, (counts.get(label) ?? 0) + 1)
    return [`${label}: ${counts.get(label)}`]
  }
}

/** Reports what the page logs, and the errors that it does not catch. */
export function installConsole(link: PageLink): void {
  let reporting = false
  const shownFor = consoleText()

  function report(type: string, args: unknown[], caller: string): void {
    // Reading a value can run a proxy's trap, which may log in turn or throw.
    if (reporting) return
    reporting = true
    let entry: ConsoleEntry
    try {
      entry = { type, text: args.map(preview).join(' '), args: encodeValue(args.map(snapshot)), caller }
    } catch {
      entry = {
        type,
        text: args.map((arg) => (typeof arg === 'string' ? arg : typeof arg)).join(' '),
        args: '',
        caller,
      }
    }
    reporting = false
    link.emit('console', entry)
  }

  for (const method of METHODS) {
    wrapMethod(console, method, (native, _self, args) => {
      const shown = shownFor(method, args)
      if (shown.length > 0) report(TYPES[method] ?? method, shown, callerLine())
      native(...args)
    })
  }

  // The page's own listeners come after ours, and may still handle the error.
  const uncaught: [Event, unknown][] = []
  let later: MessageChannel | undefined
  function flush(): void {
    for (const [event, thrown] of uncaught.splice(0))
      if (!event.defaultPrevented) link.emit('pageerror', entryOf(thrown))
  }
  function note(event: Event, thrown: unknown): void {
    uncaught.push([event, thrown])
    later ??= new MessageChannel()
    later.port1.onmessage = flush
    later.port2.postMessage(undefined)
  }

  listen(window, 'error', (event: Event) => {
    if (event.target === window && event instanceof ErrorEvent) {
      // A script from another origin gives only "Script error.", unless it was loaded with CORS.
      if (event.isTrusted) note(event, event.error ?? thrownBy(event))
      return
    }
    const { currentSrc, src, href } = event.target as Partial<HTMLImageElement & HTMLLinkElement>
    const url = currentSrc || src || href
    // What comes over the network is told of from the traffic.
    if (event.isTrusted && typeof url === 'string' && url && !url.startsWith('http'))
      report('error', [`Failed to load resource: ${url}`], `${url}:1:1`)
  })
  listen(window, 'unhandledrejection', (event) => event.isTrusted && note(event, event.reason))
  listen(window, 'pagehide', flush)
  link.handle('flushErrors', flush)
  listen(
    window,
    'securitypolicyviolation',
    ({ isTrusted, blockedURI, effectiveDirective, disposition, sourceFile }) => {
      if (!isTrusted || disposition !== 'enforce' || sourceFile.startsWith('chrome-extension')) return
      report(
        'error',
        [`Refused ${blockedURI}: it violates the Content Security Policy directive ${effectiveDirective}`],
        '',
      )
    },
  )
}
