import { RidealongError } from '../../shared/errors.ts'

export function lacking(what: string, alternative: string): RidealongError {
  return new RidealongError('Unsupported', `Ridealong does not have Playwright's ${what}`, alternative)
}

/** Refuses each of the options that is set, with its alternative. */
export function refuseOptions(options: object | undefined, alternatives: Record<string, string>): void {
  for (const [name, alternative] of Object.entries(alternatives)) {
    if (options && Reflect.get(options, name)) throw lacking(`option \`${name}\``, alternative)
  }
}
