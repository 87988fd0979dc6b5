/** Tells the tab's owner how each iframe of this document is found, so that a step inside one can lead through it. */
import { RECORDER_SIGNAL } from '../../../framework/shared/protocol/commands/recorder.ts'
import { listen } from '../../shared/lasting-listeners.ts'
import { descendants } from '../dom/shadow-roots.ts'
import { FRAME_SIGNAL } from '../messaging/relay.ts'
import type { DocumentRecording } from './take.ts'
import { focused } from './targets.ts'

const MAX_FRAMES = 30

export function nameFrames(recording: DocumentRecording): void {
  let known: Element[] = []
  let count = 0

  function name(iframe: EventTarget | null | undefined): void {
    if (!(iframe instanceof HTMLIFrameElement || iframe instanceof HTMLFrameElement) || !iframe.isConnected) return
    const nonce = `${RECORDER_SIGNAL}${recording.document}.${++count}`
    recording.emit({ iframe: nonce, query: recording.locate(iframe) })
    iframe.contentWindow?.postMessage(FRAME_SIGNAL + nonce, '*')
  }

  recording.changes.onLook.add(() => {
    const frames = [...descendants(document)].filter((it) => it.matches('iframe, frame') && it.checkVisibility())
    if (frames.length !== known.length || frames.some((it, i) => it !== known[i]))
      frames.slice(0, MAX_FRAMES).forEach(name)
    known = frames
  })
  // An element's load event does not reach the window.
  listen(document, 'load', ({ target }) => name(target), { capture: true, signal: recording.signal })
  recording.always('pointerover', ({ target }) => name(target))
  recording.always('blur', ({ target }) => {
    if (target !== window) return
    if (focused()?.matches('iframe, frame')) recording.changes.rebase()
    name(focused())
  })
}
