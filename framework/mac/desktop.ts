/** Where `mac` meets a run, be that Vitest's or a command's. */
import { fromWireError, RidealongError, toWireError, type WireError } from '../protocol/errors.ts'
import type { Scope } from '../steps/scope.ts'
import { buildBridge, checkPlatform } from './bridge-build.ts'
import { Link } from './link.ts'

export interface MacOptions {
  /** The apps that may be read and driven, by bundle identifier. `*` stands for any text. */
  allow: string[]
}

const links = new WeakMap<Scope, Link>()

async function executable(): Promise<string> {
  checkPlatform()
  return buildBridge()
}

function withWayToSkip(error: unknown): never {
  const { code, message } = toWireError(error)
  throw new RidealongError(code, message, 'To skip such a test here, start it with: skip(!(await mac.isAvailable()))')
}

/**
 * Builds the bridge ahead of the tests if they may need it, since a test's own time is too short for that. A failure
 * is kept for the tests that use `mac`, and the others run.
 */
export async function prepareBridge(options: MacOptions | undefined): Promise<WireError | undefined> {
  return options?.allow.length ? executable().then(() => undefined, toWireError) : undefined
}

/** Lets `linkOf(scope)` reach the desktop. Nothing starts before the first call. */
export function connectDesktop(scope: Scope, options: MacOptions | undefined, failure?: WireError): void {
  const find = (): Promise<string> => (failure ? Promise.reject(fromWireError(failure)) : executable())
  links.set(scope, new Link(scope, options?.allow ?? [], () => find().catch(withWayToSkip)))
}

export function linkOf(scope: Scope): Link {
  if (!links.has(scope)) connectDesktop(scope, undefined)
  return links.get(scope)!
}
