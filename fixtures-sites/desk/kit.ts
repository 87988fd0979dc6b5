/** What the desk's views are built with. The faults and the redesign are all here. */
import type { Variant } from './routes.ts'

const { fault, redesigned } = JSON.parse(document.querySelector('script')!.text) as Variant

function generated(): string {
  return Array.from({ length: 7 }, () => 'abcdefghijklmnopqrstuvwxyz'[Math.floor(Math.random() * 26)]).join('')
}

/** Each element gets an id that is new at each load, as from a framework. */
export function show(html: string, parent: Element | ShadowRoot = document.querySelector('main')!): void {
  parent.innerHTML = html
  for (const element of parent.querySelectorAll('*')) {
    element.id = `${redesigned ? 'x' : 'el'}-${generated()}`
    element.setAttribute('class', redesigned ? `css-${generated()}` : `desk-${element.localName}`)
    if (!redesigned || !element.matches('button, label, form, table, ul, h1, iframe, canvas, [contenteditable]'))
      continue
    const wrapper = document.createElement('div')
    wrapper.style.display = element.matches('button') ? 'inline-block' : 'block'
    element.replaceWith(wrapper)
    wrapper.append(element)
  }
}

export function find<E extends Element = HTMLElement>(selector: string): E {
  return document.querySelector<E>(selector)!
}

export function on<K extends keyof HTMLElementEventMap>(
  target: string | Element,
  type: K,
  handler: (event: HTMLElementEventMap[K], element: HTMLElement) => unknown,
): void {
  for (const element of typeof target === 'string' ? document.querySelectorAll(target) : [target]) {
    element.addEventListener(type, (event) => {
      if (type === 'submit') event.preventDefault()
      if (fault !== 'no handler') void handler(event as HTMLElementEventMap[K], element as HTMLElement)
    })
  }
}

export function words(text: string): string {
  return fault === 'wrong text' ? 'Something else' : text
}

export function say(text: string): void {
  find('[role=status]').textContent = words(text)
}

/** The desk is an optimist: it shows the same whatever the status is. */
export async function post<T = { id: number }>(path: string, body: object = {}, method = 'POST'): Promise<T> {
  void fetch('/desk/analytics/collect', { method: 'POST', body: path })
  const token = localStorage.getItem('desk')
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) }
  const response = await fetch(`/desk/api/${path}`, {
    method,
    headers,
    body: method === 'GET' ? undefined : JSON.stringify(body),
  })
  return (await response.json()) as T
}
