import { evaluate } from './evaluate.ts'
import { contentOf } from './injections.ts'
import type { Target } from './target.ts'

export interface TagOptions {
  url?: string
  path?: string
  content?: string
}

export interface ScriptTagOptions extends TagOptions {
  /** Such as `module`. */
  type?: string
}

/** An inline tag that a policy refuses raises no error, only an event, which comes in a task of its own. */
const ADD_TAG = `({ tag, fields, external }) => new Promise((resolve, reject) => {
  const element = Object.assign(document.createElement(tag), fields)
  const refuse = ({ target, disposition }) => {
    if (target === element && disposition === 'enforce') reject(new Error('Its Content Security Policy refuses the tag'))
  }
  addEventListener('securitypolicyviolation', refuse, true)
  const done = () => {
    removeEventListener('securitypolicyviolation', refuse, true)
    resolve()
  }
  element.onerror = () => reject(new Error(external ? 'Could not load ' + external : 'Its Content Security Policy refuses the tag'))
  if (external) element.onload = done
  ;(document.head ?? document.documentElement).append(element)
  if (!external) setTimeout(() => setTimeout(done))
})`

function add(target: Target, kind: 'script' | 'style', options: ScriptTagOptions): Promise<void> {
  const verb = `add a ${kind} to`
  return target.step(verb, async () => {
    const { url, type } = options
    const inline = url === undefined && { textContent: await contentOf(options, `a ${kind} tag`) }
    const fields =
      kind === 'script'
        ? { ...(inline || { src: url }), ...(type && { type }) }
        : inline || { rel: 'stylesheet', href: url }
    const tag = kind === 'style' && !inline ? 'link' : kind
    const { tab, frame } = target
    await evaluate(tab, { title: `${verb} the page`, timeout: tab.timeoutOf(), frame }, ADD_TAG, {
      tag,
      fields,
      external: url,
    })
  })
}

export function addScriptTag(target: Target, options: ScriptTagOptions = {}): Promise<void> {
  return add(target, 'script', options)
}

export function addStyleTag(target: Target, options: TagOptions = {}): Promise<void> {
  return add(target, 'style', options)
}
