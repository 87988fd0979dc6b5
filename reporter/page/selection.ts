import { useEffect, useLayoutEffect, useState } from 'preact/hooks'

/** What is on show. It is kept in the URL's fragment, so that a link leads to a test or a step. */
export type Selection = Partial<Record<'filter' | 'search' | 'test' | 'attempt' | 'step', string>>

function read(): Selection {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)))
}

export function useSelection(): [Selection, (change: Selection) => void] {
  const [selection, setSelection] = useState(read)
  useEffect(() => {
    const onHashChange = (): void => setSelection(read())
    addEventListener('hashchange', onHashChange)
    return () => removeEventListener('hashchange', onHashChange)
  }, [])
  useLayoutEffect(() => {
    const fragment = String(new URLSearchParams(Object.entries(selection).filter(([, value]) => value)))
    if (fragment === location.hash.slice(1)) return
    // Back leads to the test before, and not through each step and each letter of a search.
    const isAnotherTest = selection.test !== read().test
    history[isAnotherTest ? 'pushState' : 'replaceState'](null, '', `#${fragment}`)
  }, [selection])
  return [selection, (change) => setSelection((old) => ({ ...old, ...change }))]
}
