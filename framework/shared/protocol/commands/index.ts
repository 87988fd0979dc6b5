import { apiCommands } from './api.ts'
import type { ParamsOf, ResultOf } from './command.ts'
import { dialogCommands } from './dialog.ts'
import { emulationCommands } from './emulation.ts'
import { frameCommands, type FrameTarget } from './frame.ts'
import { hubCommands } from './hub.ts'
import { inputContentCommands, inputWorkerCommands } from './input.ts'
import { netCommands } from './net.ts'
import { pictureCommands, pictureFrameCommands } from './picture.ts'
import { popupCommands } from './popup.ts'
import { profileCommands } from './profile.ts'
import { readingCommands } from './reading.ts'
import { recorderCommands } from './recorder.ts'
import { sceneCommands } from './scene.ts'
import { scriptCommands } from './scripts.ts'
import { snapshotCommands } from './snapshot.ts'
import { tabCommands } from './tab.ts'
import { videoCommands } from './video.ts'

/** What the extension's service worker answers. */
export const workerCommands = {
  ...inputWorkerCommands,
  ...dialogCommands,
  ...apiCommands,
  ...emulationCommands,
  ...pictureCommands,
  ...netCommands,
  ...popupCommands,
  ...profileCommands,
  ...scriptCommands,
  ...recorderCommands,
  ...tabCommands,
  ...videoCommands,
}

/** What a frame's content script answers. */
export const contentCommands = {
  ...frameCommands,
  ...snapshotCommands,
  ...inputContentCommands,
  ...pictureFrameCommands,
  ...sceneCommands,
  ...readingCommands,
}

export { hubCommands }

export type HubMethod = keyof typeof hubCommands
export type WorkerMethod = keyof typeof workerCommands
export type ContentMethod = keyof typeof contentCommands

type Commands = typeof hubCommands & typeof workerCommands & typeof contentCommands
export type Method = keyof Commands
export type Params<M extends Method> = ParamsOf<Commands[M]>
export type Result<M extends Method> = ResultOf<Commands[M]>
/** The parameters as they are sent. */
export type WireParams<M extends Method> = M extends ContentMethod ? Params<M> & FrameTarget : Params<M>
