import type { FrameMessage } from '../../framework/shared/protocol/device-events.ts'

/**
 * What the page-world hooks ask of the input engine in the isolated world. The page can make these calls too: none
 * gives it more than the API that the hook stands in for.
 */
export interface InputCalls<Element> {
  /** The page did something that may have moved focus. */
  focusMoved(call: { method: string; focusVisible?: boolean }, element?: Element): void
  hasFocus(): boolean
  userActivation(): { isActive: boolean; hasBeenActive: boolean }
  consumeActivation(): void
  /** The page is about to remove the focused element. */
  blurForRemoval(): void
  /** Marks every element that is in a state, for the time of one selector query. */
  markAll(on: boolean): void
  setPointerCapture(none: null, element: Element): void
  releasePointerCapture(none: null, element: Element): void
  hasPointerCapture(none: null, element: Element): boolean
  /** Whether the test takes the place of this input's file chooser. */
  chooseFiles(none: null, element: Element): boolean
  /** Nothing while no synthetic drag is under way. */
  dragEffects(change: Partial<DragEffects>): DragEffects | undefined
  copy(isCut: boolean): void
  writeClipboard(contents: ClipboardContents): void
  /** Answered later, by a call of `input.clipboard` the other way. */
  readClipboard(): true
}

/** How long Chrome keeps transient activation. */
export const ACTIVATION_MS = 5000

/** What a page may do with a `DataTransfer`. A protected one shows its types alone. */
export type TransferMode = 'writable' | 'readable' | 'protected' | 'over'

export interface DragEffects {
  effectAllowed: string
  dropEffect: string
}

/** By media type. An image is a data URL. */
export type ClipboardContents = Record<string, string>

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64)
  const bytes = new Uint8Array(binary.length)
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index)
  return bytes
}

export function imageFileOf(type: string, dataUrl: string): File {
  return new File([bytesOf(dataUrl.slice(dataUrl.indexOf(',') + 1))], `image.${type.slice('image/'.length)}`, { type })
}

/** What the input engine asks of the worker. The page has no part in these. */
export interface InputRequests {
  sendToChild(params: { ref: string; message: FrameMessage }): void
  sendToParent(message: FrameMessage): void
  readClipboard(none: null): ClipboardContents
  writeClipboard(contents: ClipboardContents): void
  /** The text of a style sheet that the page may not read. */
  fetchStyles(url: string): string
  insertStyles(params: { css: string; origin: 'AUTHOR' | 'USER' }): void
  fileChooserOpened(params: { chooser: number; ref: string; multiple: boolean }): void
}

export interface InputRequest {
  input: keyof InputRequests
  params: unknown
}
