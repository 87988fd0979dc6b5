import type { ComponentChildren, JSX } from 'preact'
import { useLayoutEffect, useMemo } from 'preact/hooks'

interface Props {
  id: string
  label: string
  /** Rendered again only when this array is another. */
  options: { class?: string; content: ComponentChildren }[]
  selected: number
  onSelect: (index: number) => void
  /** Further keys. */
  keys?: Record<string, () => void>
}

const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
}

/** One tab stop, whose selection follows the arrow keys: https://www.w3.org/WAI/ARIA/apg/patterns/listbox/ */
export function Listbox({ id, label, options, selected, onSelect, keys = {} }: Props): JSX.Element {
  const row = (index: number, isSelected: boolean): JSX.Element => (
    <div
      role="option"
      id={`${id}-${index}`}
      data-index={index}
      aria-selected={isSelected}
      class={options[index]?.class}
    >
      {options[index]?.content}
    </div>
  )
  // Preact skips a node that it has seen, so that moving through thousands of rows redraws two.
  const rows = useMemo(() => options.map((_option, index) => row(index, false)), [options])
  useLayoutEffect(() => {
    const [list, option] = [id, `${id}-${selected}`].map((name) => document.getElementById(name))
    if (!list || !option) return
    // Not `scrollIntoView`, which would move the page around the list too.
    list.scrollTop = Math.min(
      option.offsetTop,
      Math.max(list.scrollTop, option.offsetTop + option.offsetHeight - list.clientHeight),
    )
  }, [selected, options])

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key]
    if (event.altKey || event.metaKey || !(move || keys[event.key])) return
    event.preventDefault()
    if (move) onSelect(Math.max(0, Math.min(options.length - 1, selected + move)))
    else keys[event.key]?.()
  }

  function onClick({ target }: MouseEvent): void {
    const index = (target as Element).closest('[role=option]')?.getAttribute('data-index')
    if (index) onSelect(Number(index))
  }

  return (
    <div
      role="listbox"
      id={id}
      aria-label={label}
      tabIndex={0}
      aria-activedescendant={rows[selected] && `${id}-${selected}`}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      {rows[selected] ? rows.with(selected, row(selected, true)) : rows}
    </div>
  )
}
