import {
  LEFT_PAGE_TOPIC,
  RECORDER_TOPIC,
  type RecorderMessage,
  type RecorderState,
} from '../../../framework/protocol/commands/recorder.ts'
import type { TreeNode } from '../../../framework/tree/node.ts'
import type { RecorderHolder } from '../../shared/recorder-holder.ts'
import { ensureRelay } from '../relay.ts'
import { openShadowRoots } from '../shadow-roots.ts'
import { Bar } from './bar.ts'
import { nameFrames } from './frames.ts'
import { recordKeys } from './keys.ts'
import { Picker } from './picker.ts'
import { recordPointer } from './pointer.ts'
import { recordScrolling } from './scrolling.ts'
import { Take } from './take.ts'

export function createRecorder(): RecorderHolder['ridealongRecorder'] {
  const relay = ensureRelay()
  let running: { take: Take; bar: Bar; picker: Picker; ending: AbortController } | undefined
  let held: RecorderMessage[] | undefined
  const tell = (message: RecorderMessage): void => {
    if (held) held.push(message)
    else relay.post({ topic: RECORDER_TOPIC, data: message })
  }
  openShadowRoots()

  function start(state: RecorderState, earlier?: TreeNode): void {
    const ending = new AbortController()
    // The connection ends when a lent tab is given back, or the run is killed.
    const signal = AbortSignal.any([ending.signal, relay.connection.signal])
    const take = new Take(state, signal, tell)
    take.changes.earlier = earlier
    // These two listen first, since what they take is not for the page, nor for the recording.
    const bar = new Bar(take)
    running = { take, bar, picker: new Picker(take, bar), ending }
    signal.addEventListener('abort', () => running?.take === take && (running = undefined))
    recordPointer(take)
    recordKeys(take)
    recordScrolling(take)
    nameFrames(take)
    take.on('pagehide', () => take.changes.flush())
    const noteJourney = (event: NavigateEvent): void => {
      const tree = event.destination.sameDocument ? undefined : take.changes.baseline
      if (tree) relay.post({ topic: LEFT_PAGE_TOPIC, data: { url: location.href, tree } })
      if (!/^(?:reload|traverse)$/.test(event.navigationType)) return
      if (event.userInitiated) take.changes.rebase()
      tell(event.userInitiated ? { leaving: Date.now() } : { scripted: true })
    }
    if (window === top) window.navigation?.addEventListener('navigate', noteJourney, { signal })
  }

  return {
    set(state, earlier) {
      const messages: RecorderMessage[] = (held = [])
      if (state && !running && !relay.connection.signal.aborted) start(state, earlier)
      else if (running && !running.take.state.paused && (!state || state.paused)) running.take.changes.flush()
      if (!state) running?.ending.abort()
      else if (running) {
        const resumes = running.take.state.paused && !state.paused
        if (resumes) running.take.changes.rebase()
        running.take.state = state
        running.bar.show()
        running.picker.update()
      }
      held = undefined
      return messages
    },
  }
}
