/** Stands in for a person: input comes from the X server, and DevTools serves only as the eyes. */
import { once } from 'node:events'
import { WebSocket } from 'ws'
import type { Desktop } from '../harness/desktop.ts'
import { eventually } from '../harness/processes.ts'

/** Runs in the page. `path` is CSS, with `>>>` into a frame and `|text` for the text that the element starts with. */
function measure(path: string) {
  const [selector, text = ''] = path.split('|')
  const element = [...document.querySelectorAll(selector)].find(
    (it) => it.textContent.trim().startsWith(text) && it.checkVisibility(),
  )
  if (!element) throw new Error(`No ${path}`)
  const { x, y, width, height } = element.getBoundingClientRect()
  const border = (outerWidth - innerWidth) / 2
  return {
    x,
    y,
    width,
    height,
    hovered: element.matches(':hover'),
    left: screenX + border,
    top: screenY + outerHeight - innerHeight - border,
  }
}

const frameIn = (selector: string) => /\*=(\w+)/.exec(selector)![1]

export function createPerson(desktop: Desktop, port: number) {
  const { xdotool } = desktop
  /** Part of the URL of the page that the person looks at. */
  let looksAt = '/desk/'

  async function ask(part: string, calls) {
    const targets = await (await fetch(`http://127.0.0.1:${port}/json`)).json()
    const target = targets.find(({ url, type }) => url.includes(part) && (type === 'iframe') === (part !== looksAt))
    const socket = new WebSocket(target.webSocketDebuggerUrl)
    await once(socket, 'open')
    const send = async (method: string, params = {}) => {
      socket.send(JSON.stringify({ id: 1, method, params }))
      for (;;) {
        const { id, result, error } = JSON.parse(
          (await once(socket, 'message', { signal: AbortSignal.timeout(10_000) }))[0],
        )
        if (error || result?.exceptionDetails)
          throw new Error(error?.message ?? result.exceptionDetails.exception.description)
        if (id) return result
      }
    }
    return calls(send).finally(() => socket.close())
  }

  const evaluate = (expression: string, part = looksAt) =>
    ask(
      part,
      async (send) =>
        (await send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true })).result.value,
    )
  const boxOf = (path: string, part?: string) => evaluate(`(${measure.toString()})(${JSON.stringify(path)})`, part)

  /** Through closed shadow roots, for the bar too. */
  const boxOfNamed = (role: string, name: string) =>
    ask(looksAt, async (send) => {
      const { nodes } = await send('Accessibility.getFullAXTree')
      const { backendDOMNodeId } = nodes.findLast(
        (node) => node.role?.value === role && node.name?.value.trim() === name,
      )
      const [x, y, right, , , bottom] = (await send('DOM.getBoxModel', { backendNodeId: backendDOMNodeId })).model
        .border
      return { ...(await boxOf('html')), x, y, width: right - x, height: bottom - y }
    })

  /** `button|Save`, `iframe[src*=pay] >>> input`, or `button "Save"` by role and name. */
  async function pointOf(path: string, across = 0.5, down = 0.5) {
    const [, role, name] = /^(\w+) "(.*)"$/.exec(path) ?? []
    const [outer, inner] = path.split(' >>> ')
    const box = await eventually(async () => {
      if (role) return boxOfNamed(role, name)
      const first = await boxOf(outer)
      if (!inner) return first
      const { x, y, width, height } = await boxOf(inner, frameIn(outer))
      return { ...first, x: first.x + 2 + x, y: first.y + 2 + y, width, height }
    }, 20_000)
    return [box.left + box.x + box.width * across, box.top + box.y + box.height * down].map((it) =>
      String(Math.round(it)),
    )
  }

  /** Once the page has drawn what has come so far. */
  const blink = () =>
    Promise.allSettled([evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))')])

  async function hover(path: string, across?: number, down?: number) {
    const [outer, inner] = path.split(' >>> ')
    let nudge = 0
    // The page may have moved since it was measured, and a new frame takes the pointer only once it has been drawn.
    await eventually(async () => {
      const [x, y] = await pointOf(path, across, down)
      await xdotool('mousemove', String(Number(x) + (nudge++ % 2)), y)
      await blink()
      if (path.endsWith('"')) return
      if (!(await boxOf(inner ?? outer, inner && frameIn(outer))).hovered) throw new Error(`Not over ${path}`)
    })
  }

  return {
    evaluate,
    hover,
    xdotool,
    lookAt: (part: string) => void (looksAt = part),
    sees: (path: string) => pointOf(path),
    async click(path: string, across?: number, down?: number) {
      await hover(path, across, down)
      await xdotool('click', '1')
    },
    type: (text: string) => xdotool('type', '--delay', '5', '--', text),
    press: (...keys: string[]) => xdotool('key', ...keys),
    async drag(from: string, to: string, down = 0.5) {
      const [start, end] = [await pointOf(from, 0.2), await pointOf(to, 0.2, down)]
      await xdotool('mousemove', ...start, 'mousedown', '1')
      for (let part = 1; part <= 8; part++) {
        await xdotool(
          'mousemove',
          ...start.map((it, axis) => String(Math.round(+it + ((+end[axis] - +it) * part) / 8))),
        )
        await blink()
      }
      // The system's drag and drop drops only once the page has said that it takes it.
      await evaluate(`addEventListener('dragover', () => (window.takes = true)), 0`)
      for (let nudge = 1; !(await evaluate(`window.takes || !document.querySelector('[draggable=true]')`)); nudge *= -1)
        await xdotool('mousemove_relative', '--', String(nudge), '0')
      await xdotool('mouseup', '1')
    },
    /** Waits for a window of the browser's own, such as a file chooser, and gives its id. */
    window: (title: RegExp) =>
      eventually(async () => (await desktop.windows()).find((it) => title.test(it.title))!.id, 30_000),
    /** A dialog stops its page, which is all that shows of it from here. */
    async seesDialog() {
      await eventually(async () => {
        const answered = await Promise.race([evaluate('true'), new Promise((done) => setTimeout(done, 1000))])
        if (answered) throw new Error('No dialog')
      })
    },
  }
}

export type Person = ReturnType<typeof createPerson>
