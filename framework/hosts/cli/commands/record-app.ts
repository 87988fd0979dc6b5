import type { Scope } from '../../../core/steps/scope.ts'
import { linkOf } from '../../../fixtures/mac/desktop.ts'
import { recordApp } from '../../../fixtures/mac/record-app.ts'
import { deliver, type SpecRequest } from '../../../recorder/deliver.ts'
import { redactEvent } from '../../../recorder/redact-event.ts'
import { RecordingWriter } from '../../../recorder/store.ts'
import { RidealongError } from '../../../shared/errors.ts'
import type { LocalRun, Output } from '../command-line/command.ts'
import { reportDelivery } from './delivery.ts'

/** The spec is not run unless that is asked for: there is no copy of an app, so its steps would happen again. */
export async function recordNativeApp(
  app: string,
  order: SpecRequest,
  { scope, interrupted, run }: { scope: Scope; interrupted: Promise<void>; run: LocalRun },
): Promise<Output> {
  if (order.offline || order.replay || order.verify === 'copy') {
    throw new RidealongError('Usage', 'an app has no offline copy', 'To check the spec, pass --verify live.')
  }
  let store: RecordingWriter | undefined
  try {
    const recording = await recordApp(linkOf(scope), app, (event) => store?.append(event))
    store = new RecordingWriter(order.project.root, { title: order.title, app })
    run.emit(`Recording ${app}\nUse the app. Then press Ctrl-C here, or quit it.`)
    await Promise.race([recording.ended, interrupted])
    await recording.stop()
  } finally {
    store?.close()
    await scope.end()
  }
  const delivery = await deliver(store.events.map(redactEvent), order)
  return reportDelivery({ ...delivery, notes: { recording: store.notes } }, run.cwd)
}
