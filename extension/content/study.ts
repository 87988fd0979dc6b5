/** The driver's side of the reader, which the worker has injected before it sends these commands. */
import type { Studied, StudyName } from '../../framework/protocol/studies.ts'
import { sleep } from './clock.ts'
import { waitForOne } from './locate.ts'
import type { Reader } from './reader/index.ts'
import type { ContentStep } from './step.ts'

const PAUSE_CHECK_MS = 100

function reader(): Reader {
  return (window as unknown as { ridealongReader: Reader }).ridealongReader
}

export async function study(name: StudyName, args: object, step: ContentStep): Promise<Studied> {
  return reader().study(name, await waitForOne(step), args)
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
