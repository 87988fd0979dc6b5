import { fromWireError } from '../../../framework/shared/errors.ts'
/** All that the engine needs from outside its own document. */
import type { FrameMessage } from '../../../framework/shared/protocol/device-events.ts'
import type { Reply } from '../../../framework/shared/protocol/messages.ts'
import type { InputRequest, InputRequests } from '../../shared/input-calls.ts'
import { refOf } from '../locators/refs.ts'

let lastTold: Element | undefined

export async function askWorker<Name extends keyof InputRequests>(
  input: Name,
  params: Parameters<InputRequests[Name]>[0],
): Promise<ReturnType<InputRequests[Name]>> {
  const { result, error } = await chrome.runtime.sendMessage<InputRequest, Omit<Reply, 'id'>>({ input, params })
  if (error) throw fromWireError(error)
  return result as ReturnType<InputRequests[Name]>
}

export async function sendToChild(frame: Element, message: FrameMessage): Promise<void> {
  lastTold = frame
  if (frame.isConnected) await askWorker('sendToChild', { ref: refOf(frame), message })
}

export function sendToParent(message: FrameMessage): Promise<void> {
  // Of a parent on another origin, only `length` and the indices can be read.
  const siblings = Array.from({ length: parent.length }, (_, index) => parent[index])
  return askWorker('sendToParent', { ...message, childIndex: siblings.indexOf(window) })
}

/** The iframe that a child's message came from. */
export function senderOf({ childIndex }: FrameMessage): Element | undefined {
  if (childIndex === undefined) return undefined
  const frames = [...document.querySelectorAll<HTMLIFrameElement>('iframe, frame')]
  return frames.find((frame) => frame.contentWindow === window[childIndex]) ?? lastTold
}
