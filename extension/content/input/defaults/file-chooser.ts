/** The test takes the place of the file chooser, which is a window of the system's. */
import { refOf } from '../../locators/refs.ts'
import { callPage } from '../../messaging/link.ts'
import { consumeActivation, isActivatedBySystem, userActivation } from '../activation.ts'
import { asInput } from '../controls.ts'
import { askWorker } from '../surroundings.ts'

const opened: HTMLInputElement[] = []

export function inputOfChooser(chooser: number): HTMLInputElement | undefined {
  return opened[chooser]
}

/** False if it was a person who clicked, and who then gets the real chooser. */
export function openFileChooser(input: HTMLInputElement): boolean {
  if (!userActivation().isActive || isActivatedBySystem()) return false
  if (input.disabled) return true
  consumeActivation()
  // For the handle that the spec may ask for.
  callPage('hold', refOf(input), input)
  void askWorker('fileChooserOpened', { chooser: opened.push(input) - 1, ref: refOf(input), multiple: input.multiple })
  return true
}

/** Sees a click on its way down, and decides once the input's own listeners have had it. */
export function watchFileClick(click: Event): void {
  const [target] = click.composedPath()
  // From outside, a closed root hides the real target, but the click has yet to pass through it.
  if (target instanceof Element) target.shadowRoot?.addEventListener('click', watchFileClick, true)
  asInput(target, 'file')?.addEventListener('click', onFileClick)
}

function onFileClick(click: Event): void {
  const input = asInput(click.currentTarget, 'file')
  // Without real activation Chrome opens nothing, and the page need not see its click cancelled.
  if (input && !click.defaultPrevented && openFileChooser(input) && navigator.userActivation.isActive)
    click.preventDefault()
}
