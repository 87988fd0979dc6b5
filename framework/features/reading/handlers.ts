import type { TimeoutOptions } from '../../core/options/page-options.ts'
import { evaluate } from '../../driver/tab/evaluate.ts'
import type { Target } from '../../driver/tab/target.ts'

/** An event handler that React has on an element. */
export interface ReactHandler {
  /** The prop: `onClick`. */
  name: string
  /** As `button#save`. */
  element: string
  /** 0 for the element itself, 1 for its parent in React's tree, and so on. */
  depth: number
  /** The nearest component around the element. A production build has shortened its name. */
  component: string
  /** The function's source text. */
  source: string
}

interface Fiber {
  return: Fiber | null
  type: string | { displayName?: string; name?: string; render?: { name?: string } } | null
  stateNode: Host | null
}

type Host = { localName: string; id: string; parentNode: Host | null; host?: Host } & Record<string, unknown>

/** Runs in the page. It follows React's tree and not the DOM, since that is how an event leaves a portal. */
function collect(start: Host): ReactHandler[] {
  const internal = (node: Host, pattern: RegExp): unknown =>
    node[Object.keys(node).find((key) => pattern.test(key)) ?? '']
  const fiberOf = (node: Host): Fiber | undefined => internal(node, /^__react(?:Fiber|InternalInstance)\$/) as Fiber
  const componentOf = ({ type, return: parent }: Fiber): string =>
    (typeof type !== 'string' && (type?.displayName || type?.name || type?.render?.name)) ||
    (parent ? componentOf(parent) : '')

  const found: ReactHandler[] = []
  let depth = 0
  let node: Host | null | undefined = start
  for (; node && !fiberOf(node); depth++) node = node.parentNode ?? node.host
  for (let fiber: Fiber | null | undefined = node && fiberOf(node); fiber; fiber = fiber.return) {
    const host = fiber.stateNode
    if (typeof fiber.type !== 'string' || !host) continue
    // A fiber may be the one of the render before. The node has the props in force.
    for (const [name, value] of Object.entries(internal(host, /^__react(?:Props|EventHandlers)\$/) ?? {})) {
      if (!/^on[A-Z]/.test(name) || typeof value !== 'function') continue
      const element = host.localName + (host.id ? `#${host.id}` : '')
      found.push({ name, element, depth, component: componentOf(fiber), source: String(value) })
    }
    depth++
  }
  return found
}

export function handlers(target: Target, options?: TimeoutOptions): Promise<ReactHandler[]> {
  const { tab, query, frame, description } = target
  const verb = 'read the handlers of'
  return target.step(verb, () => {
    const how = { title: `${verb} ${description}`, timeout: tab.timeoutOf(options), query, frame }
    return evaluate<ReactHandler[]>(tab, { ...how, elements: 'one' }, collect as never, undefined)
  })
}
