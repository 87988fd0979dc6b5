import { MARK_PREFIX, type State, STATES } from '../../../shared/state-marks.ts'
/** Puts an attribute on each element that is in a state, if a rule of the page could depend on it. */
import { drawFocusRings } from './focus-ring.ts'
import { foreignSheetsCopied, isStyledBy, rewriteSheets } from './sheets.ts'

const inState = new Map<State, Element[]>()
const marked = new Map<State, Element[]>()
let marksAll = false

const ANY_MARK = STATES.map((state) => `[${MARK_PREFIX}${state}]`).join(',')
const OBSERVED = { subtree: true, childList: true, attributeFilter: ['class', 'id'] }

/** New rules and new classes can make a state matter, and a copy of a marked element must not keep its marks. */
const observer = new MutationObserver((records) => {
  for (const { addedNodes } of records) {
    for (const node of addedNodes) if (node instanceof Element) dropCopiedMarks(node)
  }
  refreshMarks()
})
const observed = new WeakSet<Node>()

function dropCopiedMarks(added: Element): void {
  for (const element of [added, ...added.querySelectorAll(ANY_MARK)]) {
    for (const state of STATES) {
      if (!marked.get(state)?.includes(element)) element.removeAttribute(MARK_PREFIX + state)
    }
  }
}

function rootsInState(): Set<Document | ShadowRoot> {
  const roots = new Set<Document | ShadowRoot>()
  for (const element of new Set([...inState.values()].flat())) {
    const shadow = element.shadowRoot
    roots.add(document)
    if (shadow) roots.add(shadow)
  }
  return roots
}

export function refreshMarks(): void {
  for (const root of rootsInState()) {
    rewriteSheets(root)
    if (observed.has(root)) continue
    observed.add(root)
    observer.observe(root, OBSERVED)
  }
  for (const [state, elements] of inState) {
    const wanted = elements.filter(
      (element) => element.isConnected && (marksAll || state === 'focus-visible' || isStyledBy(element, state)),
    )
    for (const element of marked.get(state) ?? []) {
      if (!wanted.includes(element)) element.removeAttribute(MARK_PREFIX + state)
    }
    for (const element of wanted) element.toggleAttribute(MARK_PREFIX + state, true)
    marked.set(state, wanted)
  }
}

export function setStates(states: Partial<Record<State, Element[]>>): void {
  if (states['focus-visible']?.length) drawFocusRings()
  for (const state of STATES) if (states[state]) inState.set(state, states[state])
  refreshMarks()
}

export function markAll(on: boolean): void {
  marksAll = on
  refreshMarks()
}

export function withAllMarked<T>(query: () => T): T {
  markAll(true)
  try {
    return query()
  } finally {
    markAll(false)
  }
}

/** Resolves once the page looks as its states say. */
export async function stylesApplied(): Promise<void> {
  refreshMarks()
  if (await foreignSheetsCopied()) refreshMarks()
}
