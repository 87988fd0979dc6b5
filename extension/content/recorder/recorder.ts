import {
  LEFT_PAGE_TOPIC,
  RECORDER_TOPIC,
  type RecorderMessage,
  type RecorderState,
} from '../../../framework/shared/protocol/commands/recorder.ts'
import type { TreeNode } from '../../../framework/shared/tree/node.ts'
import type { RecorderHolder } from '../../shared/recorder-holder.ts'
import { openShadowRoots } from '../dom/shadow-roots.ts'
import { reportPageSecrets } from '../messaging/page-secrets.ts'
import { ensureRelay } from '../messaging/relay.ts'
import { Bar } from './bar.ts'
import { nameFrames } from './frames.ts'
import { recordKeys } from './keys.ts'
import { Picker } from './picker.ts'
import { recordPointer } from './pointer.ts'
import { recordScrolling } from './scrolling.ts'
import { DocumentRecording } from './take.ts'

export function createRecorder(): RecorderHolder['ridealongRecorder'] {
  const relay = ensureRelay()
  let running: { recording: DocumentRecording; bar: Bar; picker: Picker; ending: AbortController } | undefined
  let held: RecorderMessage[] | undefined
  const emit = (message: RecorderMessage): void => {
    if (held) held.push(message)
    else relay.post({ topic: RECORDER_TOPIC, data: message })
  }
  openShadowRoots()

  function start(state: RecorderState, earlier?: TreeNode): void {
    const ending = new AbortController()
    // The connection ends when a lent tab is given back, or the run is killed.
    const signal = AbortSignal.any([ending.signal, relay.connection.signal])
    const recording = new DocumentRecording(state, signal, emit)
    recording.changes.earlier = earlier
    recording.changes.onLook.add(reportPageSecrets)
    // These two listen first, since what they take is not for the page, nor for the recording.
    const bar = new Bar(recording)
    running = { recording, bar, picker: new Picker(recording, bar), ending }
    signal.addEventListener('abort', () => running?.recording === recording && (running = undefined))
    recordPointer(recording)
    recordKeys(recording)
    recordScrolling(recording)
    nameFrames(recording)
    recording.on('pagehide', () => recording.changes.flush())
    const noteJourney = (event: NavigateEvent): void => {
      const tree = event.destination.sameDocument ? undefined : recording.changes.baseline
      if (tree) relay.post({ topic: LEFT_PAGE_TOPIC, data: { url: location.href, tree } })
      if (!/^(?:reload|traverse)$/.test(event.navigationType)) return
      if (event.userInitiated) recording.changes.rebase()
      emit(event.userInitiated ? { leaving: Date.now() } : { scripted: true })
    }
    if (window === top) window.navigation?.addEventListener('navigate', noteJourney, { signal })
  }

  return {
    set(state, earlier) {
      const messages: RecorderMessage[] = (held = [])
      if (state && !running && !relay.connection.signal.aborted) start(state, earlier)
      else if (running && !running.recording.state.paused && (!state || state.paused)) running.recording.changes.flush()
      if (!state) running?.ending.abort()
      else if (running) {
        const resumes = running.recording.state.paused && !state.paused
        if (resumes) running.recording.changes.rebase()
        running.recording.state = state
        running.bar.show()
        running.picker.update()
      }
      held = undefined
      return messages
    },
  }
}
