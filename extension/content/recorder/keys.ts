/** Keys, and the values that fields get by any means. */
import type { RecordedAction, RecordedFile } from '../../../framework/shared/protocol/recording.ts'
import { normalizeSpace } from '../../../framework/shared/text-pattern.ts'
import { codeBoxesOf } from '../dom/code-boxes.ts'
import { isSecretField, notePasswordFields } from '../dom/element-text.ts'
import { nameOf } from '../locators/locator-candidates.ts'
import { modifiersOf } from './pointer.ts'
import type { Aimed, DocumentRecording } from './take.ts'
import { editorOf, focused, isKeyCatcher, isTextField, isToggle, reachable } from './targets.ts'

function secretLabelOf(field: HTMLInputElement | HTMLTextAreaElement): string {
  const box = field instanceof HTMLInputElement ? codeBoxesOf(field).indexOf(field) : -1
  // A paste puts the whole code into one box.
  if (box >= 0) return field.value.length > 1 ? 'One-time code' : `One-time code #${box + 1}`
  return nameOf(field).replace(/\s*[*:]$/, '') || field.placeholder || field.name || 'Password'
}

const NO_KEY = /^(?:Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Process|Unidentified|Fn)$/
/** These work the browser, whose navigation is then recorded. */
const FOR_THE_BROWSER =
  /^(?:F5|F11|F12|Alt\+(?:ArrowLeft|ArrowRight|Tab)|ControlOrMeta\+(?:Shift\+)?(?:[rRlLtTwWnN[\]+=0-]|Tab))$/
const MOVES_CARET = /^(?:\w+\+)*(?:Home|End|ArrowLeft|ArrowRight)$/
const MAX_FILE_BYTES = 5 * 1024 * 1024
/** Input that comes this soon after a press is part of that gesture. */
const GESTURE_MS = 1000

async function keep(file: File): Promise<RecordedFile> {
  const about = { name: file.name, mimeType: file.type }
  if (file.size > MAX_FILE_BYTES) return about
  const bytes = new Uint8Array(await file.arrayBuffer())
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)
  if (!text.includes('\ufffd') && !text.includes('\0')) return { ...about, text }
  let binary = ''
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192))
  return { ...about, base64: btoa(binary) }
}

export function recordKeys(recording: DocumentRecording): void {
  /** The gesture of the text that is being typed. */
  let typing: Aimed | undefined
  /** The key that is down, if it was recorded as a press. */
  let pressed: Element | undefined
  let chooser: { input: Element; byGesture: boolean } | undefined
  /** A key in a field that has made no input so far, with the events by which the page can take it for itself. */
  let awaited: { action: RecordedAction; aimed: Aimed; events: Event[] } | undefined
  let warnedOf: Element | undefined

  /** Records the awaited key if the page has handled it, as a tag input does with a comma. */
  function settle(): void {
    if (!awaited?.events.some((event) => event.defaultPrevented)) return
    const { action, aimed } = awaited
    awaited = undefined
    if (!isSecretField(aimed.element)) return recording.act(action, aimed)
    if (warnedOf !== aimed.element)
      recording.note('The page handled keys in a secret field by itself here. They are left out.')
    warnedOf = aimed.element
  }

  function watch(event: Event): void {
    if (!awaited) return
    awaited.events.push(event)
    // The page's listeners run after this one.
    setTimeout(settle)
  }

  function typeInto(element: Element): Aimed {
    if (typing?.element !== element || recording.gesture !== typing) typing = recording.begin(element)
    return { ...typing, t: Date.now() }
  }

  function type(text: string, element: Element | undefined): void {
    const editor = element && editorOf(element)
    if (editor) recording.act({ do: 'type', text, empty: !editor.textContent?.trim() || undefined }, typeInto(editor))
    else if (element) recording.act({ do: 'type', text }, typeInto(element))
    else recording.act({ do: 'type', text })
  }

  recording.on('keypress', watch)
  recording.on('beforeinput', watch)
  recording.on('keydown', (event) => {
    settle()
    awaited = undefined
    pressed = undefined
    if (event.isComposing || !event.key || NO_KEY.test(event.key)) return
    const element = focused()
    const modifiers = event.getModifierState('AltGraph') ? [] : modifiersOf(event)
    const isCharacter =
      /^.$/u.test(event.key) && modifiers.every((it) => it === 'Shift' || (it === 'Alt' && !/^\w$/.test(event.key)))
    const key = [...(isCharacter ? [] : modifiers), event.key === ' ' ? 'Space' : event.key].join('+')
    if (FOR_THE_BROWSER.test(key)) return
    const field = element && isTextField(element) ? element : undefined
    const editor = element && editorOf(element)
    // What these do to a field or a select comes as input.
    const staysIn = !/^(?:Shift\+)?(?:Tab|Enter|Escape)$/.test(key)
    const erases = /(?:Backspace|Delete)$/.test(key) && field?.value
    if (field && (isCharacter || erases || MOVES_CARET.test(key) || (isSecretField(field) && staysIn))) {
      // As text, characters are joined, and so can be known for a secret.
      const action: RecordedAction = isCharacter ? { do: 'type', text: event.key } : { do: 'press', key }
      awaited = { action, aimed: typeInto(field), events: [] }
      return watch(event)
    }
    if (element instanceof HTMLSelectElement && !key.endsWith('Tab')) return
    if (isToggle(element ?? null) && key.startsWith('Arrow')) return recording.changes.rebase()
    const takesText = editor ?? isKeyCatcher(element)
    if (takesText && key === 'ControlOrMeta+v') return
    if (isCharacter && (takesText || (key !== 'Space' && element))) return type(event.key, element)

    pressed = element
    if (editor && key === 'Backspace') return recording.act({ do: 'press', key }, typeInto(editor))
    if (element) return recording.act({ do: 'press', key }, recording.begin(editor ?? reachable(element)))
    recording.changes.rebase()
    recording.act({ do: 'press', key })
  })
  recording.on('keyup', () => (pressed = undefined))
  recording.on('pointerdown', () => notePasswordFields())
  recording.on('focusin', () => notePasswordFields(focused()))

  const typeInEditor = (text: string | undefined): void => {
    const element = focused()
    if (text && element && (editorOf(element) ?? isKeyCatcher(element))) type(text, element)
  }
  recording.on('compositionend', ({ data }) => typeInEditor(data))
  recording.on('paste', ({ clipboardData }) => typeInEditor(clipboardData?.getData('text/plain')))

  // A script may open the chooser, with a click that is not trusted.
  recording.always('click', (event) => {
    const [input] = event.composedPath()
    if (!(input instanceof HTMLInputElement) || input.type !== 'file') return
    chooser = { input, byGesture: Date.now() - (recording.gesture?.t ?? 0) < GESTURE_MS }
  })

  function upload(input: HTMLInputElement): void {
    const aimed = recording.aim(input)
    const replacesClick = chooser?.input === input && chooser.byGesture
    const files = [...(input.files ?? [])]
    void Promise.allSettled(files.map(keep)).then((kept) => {
      const list = kept.map((it, i) => (it.status === 'fulfilled' ? it.value : { name: files[i]!.name, mimeType: '' }))
      recording.act({ do: 'upload', files: list, replacesClick }, aimed)
    })
  }

  recording.on('input', (event) => {
    awaited = undefined
    const [seen] = event.composedPath()
    const element = seen instanceof Element && seen.matches('input, textarea, select') ? seen : focused()
    if (element instanceof HTMLSelectElement) {
      const options = [...element.selectedOptions].map((option) => normalizeSpace(option.label) || option.value)
      recording.act({ do: 'select', options }, recording.aim(element))
    } else if (element && isToggle(element)) {
      const { gesture } = recording
      const target = reachable(element)
      const isItsGesture = gesture?.element === target && Date.now() - gesture.t < GESTURE_MS
      recording.act({ do: 'check', checked: element.checked }, isItsGesture ? gesture : recording.aim(target))
    } else if (element instanceof HTMLInputElement && element.type === 'file') upload(element)
    else if (element && isTextField(element)) {
      const field: HTMLInputElement | HTMLTextAreaElement = element
      const label = isSecretField(field) ? secretLabelOf(field) : undefined
      recording.act(
        { do: 'fill', text: field.value, secret: label, replacesKey: pressed === field || undefined },
        typeInto(field),
      )
    }
  })
}
