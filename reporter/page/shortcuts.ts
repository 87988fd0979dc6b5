import { useLayoutEffect } from 'preact/hooks'

/** Keys that work anywhere but in a text field. */
export function useShortcuts(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const typing = event.target instanceof HTMLInputElement && event.target.type === 'search'
      if (typing || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return
      event.preventDefault()
      actions[event.key]?.()
    }
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  })
}

export function focusOn(id: string): void {
  document.getElementById(id)?.focus()
}
