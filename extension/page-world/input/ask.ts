import type { InputCalls } from '../../shared/input-calls.ts'
import type { PageLink } from '../link.ts'

type Calls = InputCalls<Element>

/** Calls the input engine. Gives nothing until that has been loaded. */
export type Ask = <Name extends keyof Calls>(
  name: Name,
  ...args: Parameters<Calls[Name]>
) => ReturnType<Calls[Name]> | undefined

export function askThrough(link: PageLink): Ask {
  return (name, ...[args, element]) => link.call(`input.${name}`, args, element) as never
}
