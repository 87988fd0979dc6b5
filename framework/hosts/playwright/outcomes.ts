/** How a project learns from those before it: whether they passed, and the variables that they set for it. */
import { createHash } from 'node:crypto'
import { relative } from 'node:path'
import { inject } from 'vitest'
import { HubClient } from '../../driver/hub/client.ts'
import { RidealongError } from '../../shared/errors.ts'
import { setVariables, type Variables } from './environment.ts'
import './suite-context.ts'

interface Outcome {
  passed: boolean
  variables: Variables
}

async function withHub<T>(body: (hub: HubClient) => Promise<T>): Promise<T> {
  const hub = await HubClient.connect(inject('ridealongSuite')!.hub)
  try {
    return await body(hub)
  } finally {
    hub.close()
  }
}

const keyOf = (id: string, file: string): string => createHash('sha256').update(`${id}\n${file}`).digest('hex')

export async function publishOutcome(file: string, value: Outcome): Promise<void> {
  const { id, isAwaited } = inject('ridealongSuiteProject')!
  if (isAwaited) await withHub((hub) => hub.call('hub.publish', { key: keyOf(id, file), value }))
}

/** Takes over the variables of the projects before this one, and names the first dependency that has failed. */
export async function awaitOutcomes(): Promise<string | undefined> {
  const { before } = inject('ridealongSuiteProject')!
  if (before.length === 0 || !inject('ridealongRunsTests')) return undefined
  return withHub(async (hub) => {
    for (const { id, file, mustPass } of before) {
      const outcome = (await hub.call('hub.claim', { key: keyOf(id, file) })).value as Outcome | undefined
      setVariables(outcome?.variables ?? {})
      if (!mustPass || outcome?.passed) continue
      if (outcome) return id
      const summary = `${relative(process.cwd(), file)} did not run to its end, and this file depends on it`
      throw new RidealongError('InvalidOption', summary, `See what has stopped the project "${id}".`)
    }
    return undefined
  })
}
