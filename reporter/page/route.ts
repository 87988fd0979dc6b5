import { useEffect, useState } from 'preact/hooks'

/** What is on show. It is kept in the URL's fragment, so that a link leads to a test or a step. */
export type Route = Partial<Record<'filter' | 'search' | 'test' | 'attempt' | 'step', string>>

function read(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)))
}

export function useRoute(): [Route, (change: Route) => void] {
  const [route, setRoute] = useState(read)
  useEffect(() => {
    const follow = (): void => setRoute(read())
    addEventListener('hashchange', follow)
    return () => removeEventListener('hashchange', follow)
  }, [])
  useEffect(() => {
    const fragment = String(new URLSearchParams(Object.entries(route).filter(([, value]) => value)))
    if (fragment !== location.hash.slice(1)) history.replaceState(null, '', `#${fragment}`)
  }, [route])
  return [route, (change) => setRoute((old) => ({ ...old, ...change }))]
}
