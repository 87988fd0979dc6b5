/** The driver's side of the reader, which the worker has injected before it sends these commands. */
import type { Inspected, InspectionName } from '../../../framework/shared/protocol/inspections.ts'
import { waitForOne } from '../locators/locate.ts'
import type { Reader } from '../reader/index.ts'
import { sleep } from '../waiting/clock.ts'
import type { ContentStep } from './step.ts'

const PAUSE_CHECK_MS = 100

function reader(): Reader {
  return (window as unknown as { ridealongReader: Reader }).ridealongReader
}

export async function inspect(name: InspectionName, args: object, step: ContentStep): Promise<Inspected> {
  return reader().inspect(name, await waitForOne(step), args)
}

export async function pause(message: string, step: ContentStep): Promise<void> {
  const bar = reader().pauseBar(message)
  try {
    for (; !bar.pressed; await sleep(PAUSE_CHECK_MS)) {
      step.assertWanted()
      if (Date.now() > step.deadline) throw step.timedOut('Timeout', 'Nobody pressed Resume.')
      // The page may have replaced its whole content, or opened a modal dialog.
      bar.show()
    }
  } finally {
    bar.remove()
  }
}
