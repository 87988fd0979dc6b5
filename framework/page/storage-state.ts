import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import * as z from 'zod/mini'
import {
  newCookieSchema,
  originStorageSchema,
  type Cookie,
  type NewCookie,
  type OriginStorage,
} from '../protocol/commands/profile.ts'
import { RidealongError } from '../protocol/errors.ts'
import { redactor } from '../secrets/redactor.ts'
import type { Lease } from './lease.ts'

/** Cookies and localStorage, in Playwright's format. */
export interface StorageState<C = Cookie> {
  cookies: C[]
  origins: OriginStorage[]
}

export type StorageSource = string | Partial<StorageState<NewCookie>>

const stateSchema = z.strictObject({
  cookies: z._default(z.array(newCookieSchema), []),
  origins: z._default(z.array(originStorageSchema), []),
})

async function readState(source: StorageSource): Promise<StorageState<NewCookie>> {
  const name = typeof source === 'string' ? source : 'the storage state'
  const remedy = 'Write one with `await context.storageState({ path })` after signing in.'
  let content: unknown = source
  try {
    if (typeof source === 'string') content = JSON.parse((await readFile(source, 'utf8')).replace(/^\uFEFF/, ''))
  } catch (error) {
    // The parser's own message quotes the text, which is a secret.
    const cause = error instanceof SyntaxError ? 'it is not JSON' : (error as NodeJS.ErrnoException).code
    throw new RidealongError('InvalidOption', `cannot read ${name}: ${cause}`, remedy)
  }
  const state = stateSchema.safeParse(content)
  if (state.success) return state.data
  const place = state.error.issues[0]?.path.join('.') || 'its top'
  throw new RidealongError('InvalidOption', `${name} is no storage state: it is wrong at ${place}`, remedy)
}

/** Lets the redactor know the values that would sign someone in. */
export function learnSecrets({ cookies, origins }: Partial<StorageState<NewCookie>>): void {
  for (const { name, value, httpOnly } of cookies ?? []) {
    if (httpOnly) redactor.learn(value)
    else redactor.discover({ [name]: value })
  }
  for (const { name, value } of origins?.flatMap((origin) => origin.localStorage) ?? [])
    redactor.discover({ [name]: value })
}

export async function applyStorageState(lease: Lease, source: StorageSource): Promise<void> {
  const state = await readState(source)
  learnSecrets(state)
  await Promise.all([
    lease.send('profile.addCookies', { cookies: state.cookies }),
    lease.send('profile.seedStorage', { origins: state.origins }),
  ])
}

/** The one thing that we write unredacted, so it is for its owner's eyes only. */
export async function writeStorageState(path: string, state: StorageState): Promise<void> {
  await mkdir(dirname(path), { recursive: true })
  await writeFile(path, `${JSON.stringify(state, null, 2)}\n`, { mode: 0o600 })
}
