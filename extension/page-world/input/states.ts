/** The marks that stand in for `:hover` and its kin count in the page's selectors, and show nowhere else. */
import { MARK_PREFIX, namesState, withMarks, withoutMarks } from '../../shared/state-marks.ts'
import type { Ask } from './ask.ts'
import { wrapAccessor, wrapMethod } from './wrap.ts'

const QUERIES: [prototype: object, ...methods: string[]][] = [
  [Element.prototype, 'matches', 'closest', 'querySelector', 'querySelectorAll'],
  [Document.prototype, 'querySelector', 'querySelectorAll'],
  [DocumentFragment.prototype, 'querySelector', 'querySelectorAll'],
]

function hookQueries(ask: Ask): void {
  for (const [prototype, ...methods] of QUERIES) {
    for (const method of methods) {
      wrapMethod(prototype, method, (native, _self, args) => {
        const [selector] = args
        if (typeof selector !== 'string' || !namesState(selector)) return native(...args)
        ask('markAll', true)
        try {
          return native(withMarks(selector))
        } finally {
          ask('markAll', false)
        }
      })
    }
  }
}

function unmarked(records: MutationRecord[]): MutationRecord[] {
  return records.filter((record) => !record.attributeName?.startsWith(MARK_PREFIX))
}

/** Editors redraw a node whose attributes someone else has changed. */
function hideFromObservers(): void {
  wrapMethod(MutationObserver.prototype, 'takeRecords', (native) => unmarked(native() as MutationRecord[]))
  window.MutationObserver = new Proxy(MutationObserver, {
    construct(native, [callback]: [MutationCallback], newTarget): object {
      const filtering: MutationCallback = (all, observer) => {
        const records = unmarked(all)
        if (records.length > 0) callback.call(observer, records, observer)
      }
      return Reflect.construct(native, [typeof callback === 'function' ? filtering : callback], newTarget) as object
    },
  })
}

/** An app may save what it serialises. */
function hideFromMarkup(): void {
  const clean = (native: (...args: unknown[]) => unknown, _self: object, args: unknown[]): string =>
    withoutMarks(native(...args) as string)
  wrapAccessor(Element.prototype, 'innerHTML', 'get', clean)
  wrapAccessor(Element.prototype, 'outerHTML', 'get', clean)
  wrapAccessor(ShadowRoot.prototype, 'innerHTML', 'get', clean)
  wrapMethod(Element.prototype, 'getHTML', clean)
  wrapMethod(XMLSerializer.prototype, 'serializeToString', clean)
}

export function hookStates(ask: Ask): void {
  hookQueries(ask)
  hideFromObservers()
  hideFromMarkup()
}
