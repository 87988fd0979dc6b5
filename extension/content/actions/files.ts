import type { ActionOf, FilePayload } from '../../../framework/shared/protocol/actions.ts'
import type { ActionResult } from '../../../framework/shared/protocol/commands/frame.ts'
import { bytesOf } from '../../shared/input-calls.ts'
import type { ContentStep } from '../commands/step.ts'
import { controlOf, wrongElement } from '../dom/element-state.ts'
import { asInput } from '../input/controls.ts'
import { inputOfChooser } from '../input/defaults/file-chooser.ts'
import { fireInputAndChange } from '../input/dispatch/fire.ts'
import { dropFromOutside } from '../input/mouse/drag-and-drop.ts'
import { waitForOne, withOne } from '../locators/locate.ts'
import { callPage } from '../messaging/link.ts'
import { perform } from './perform.ts'
import { aimAt } from './readiness.ts'

function transferOf(files: FilePayload[]): DataTransfer {
  const transfer = new DataTransfer()
  for (const { name, mimeType, lastModified, base64 } of files) {
    transfer.items.add(new File([bytesOf(base64)], name, { type: mimeType, lastModified }))
  }
  return transfer
}

function give(input: HTMLInputElement, files: FilePayload[], step: ContentStep): Promise<ActionResult> {
  if (files.some(({ relativePath }) => (relativePath !== undefined) !== input.webkitdirectory)) {
    throw step.failure(
      'InvalidArgument',
      `It takes ${input.webkitdirectory ? 'a folder, not files' : 'files, not a folder'}.`,
    )
  }
  if (files.length > 1 && !input.multiple && !input.webkitdirectory) {
    throw step.failure('InvalidArgument', `It takes one file, and was given ${files.length}.`)
  }
  return perform(step, {}, () => {
    input.files = transferOf(files).files
    const paths = files.map(({ relativePath }) => relativePath)
    if (input.webkitdirectory) callPage('input.relativePaths', paths, input)
    return fireInputAndChange(input)
  })
}

export async function setFiles({ files }: ActionOf<'setFiles'>, step: ContentStep): Promise<ActionResult> {
  const control = controlOf(await waitForOne(step))
  const input = asInput(control, 'file')
  if (!input) throw wrongElement(control, 'a file input')
  return give(input, files, step)
}

export async function chooseFiles(chooser: number, files: FilePayload[], step: ContentStep): Promise<void> {
  const input = inputOfChooser(chooser)
  if (!input) throw step.failure('ElementNotFound', 'The document that opened this file chooser is gone.')
  await give(input, files, step)
}

export async function drop({ aim, files, data }: ActionOf<'drop'>, step: ContentStep): Promise<ActionResult> {
  const point = await withOne(step, (element) => aimAt(element, aim))
  const transfer = transferOf(files)
  for (const [type, text] of Object.entries(data)) transfer.setData(type, text)
  return perform(step, {}, async () => {
    if (await dropFromOutside(transfer, { type: 'move', ...point, buttons: 1, modifiers: 0 })) return
    throw step.failure('WrongElement', 'It does not accept the drop: no listener cancelled `dragover`.')
  })
}
