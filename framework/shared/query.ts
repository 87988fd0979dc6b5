import { describePattern, quote, type TextPattern } from './text-pattern.ts'

export interface RoleStates {
  /** Only those that are checked, or with false those that are not. By default both. */
  checked?: boolean
  /** Only those that are disabled, or with false those that are not. By default both. */
  disabled?: boolean
  /** Only those that are expanded, or with false those that are collapsed. By default both. */
  expanded?: boolean
  /** Also those that are hidden from a screen reader. By default false. */
  includeHidden?: boolean
  /** Only those of this level, such as 2 for an `<h2>`. By default all. */
  level?: number
  /** Only those that are pressed, or with false those that are not. By default both. */
  pressed?: boolean
  /** Only those that are selected, or with false those that are not. By default both. */
  selected?: boolean
}

export type TextSource = 'text' | 'label' | 'placeholder' | 'altText' | 'title'

/** Each step turns the current set of nodes into the next, starting from the root. */
export type QueryStep =
  // These search below each node of the set.
  | ({ by: 'role'; role: string; name?: TextPattern; description?: TextPattern } & RoleStates)
  | { by: TextSource; pattern: TextPattern }
  | { by: 'testId'; pattern: TextPattern; attribute: string }
  /** `written` is how a spec says it, where that is not `locator()`. */
  | { by: 'selector'; selector: string; written?: string }
  | { by: 'locator'; query: Query }
  // `key` is what the element's own document calls it. `written` names a handle.
  | { by: 'ref'; ref: string; key?: string; written?: string }
  // These narrow or widen the set itself. A negative index counts from the end.
  | { by: 'filter'; hasText?: TextPattern; hasNotText?: TextPattern; has?: Query; hasNot?: Query; visible?: boolean }
  | { by: 'nth'; index: number }
  | { by: 'and'; query: Query }
  | { by: 'or'; query: Query }
  // The set is one iframe, and the search goes on in its document.
  // With `any`, which only a first step has, it goes on in whichever frame has a match.
  | { by: 'frame'; any?: true }

/** A locator as data. Pages, canvas scenes and native apps all resolve this one form. */
export type Query = QueryStep[]

const GETTERS: Record<TextSource, string> = {
  text: 'getByText',
  label: 'getByLabel',
  placeholder: 'getByPlaceholder',
  altText: 'getByAltText',
  title: 'getByTitle',
}

function call(name: string, first: string | undefined, options: Record<string, unknown> = {}): string {
  const fields = Object.entries(options).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`],
  )
  const args = [first, fields.length > 0 ? `{ ${fields.join(', ')} }` : undefined]
  return `${name}(${args.filter((arg) => arg !== undefined).join(', ')})`
}

function exactOf(pattern: TextPattern | undefined): true | undefined {
  return (pattern && 'text' in pattern && pattern.whole) || undefined
}

function describeStep(step: QueryStep, root: string): string {
  const inner = (query: Query | undefined): string | undefined => query && describeQuery(query, root)
  switch (step.by) {
    case 'role': {
      const { by: _by, role, name, description, ...states } = step
      return call('getByRole', quote(role), {
        name: name && describePattern(name),
        description: description && describePattern(description),
        exact: exactOf(name) ?? exactOf(description),
        ...states,
      })
    }
    case 'testId':
      return call('getByTestId', describePattern(step.pattern))
    case 'selector':
      return step.written ?? call('locator', quote(step.selector))
    case 'ref':
      return step.written ?? call('locator', quote(`aria-ref=${step.ref}`))
    case 'filter':
      return call('filter', undefined, {
        hasText: step.hasText && describePattern(step.hasText),
        hasNotText: step.hasNotText && describePattern(step.hasNotText),
        has: inner(step.has),
        hasNot: inner(step.hasNot),
        visible: step.visible,
      })
    case 'nth':
      return step.index === 0 ? 'first()' : step.index === -1 ? 'last()' : `nth(${step.index})`
    case 'locator':
    case 'and':
    case 'or':
      return call(step.by, inner(step.query))
    case 'frame':
      return step.any ? 'frameLocator()' : 'contentFrame()'
    default:
      return call(GETTERS[step.by], describePattern(step.pattern), { exact: exactOf(step.pattern) })
  }
}

/** The query as a spec would write it. With a `root` such as `page`, the text is valid source. */
export function describeQuery(query: Query, root = ''): string {
  return [root, ...query.map((step) => describeStep(step, root))].filter(Boolean).join('.')
}
