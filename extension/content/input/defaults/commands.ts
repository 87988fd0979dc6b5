/** Carries out the editor commands of `key-bindings.ts`. */
import { asBrowser } from '../../../shared/as-browser.ts'
import { asTextField, editContextOf, isRichText } from '../controls.ts'
import { focusedElement } from '../focus/focus.ts'
import { copy, paste } from './clipboard.ts'
import { type Edit, editTarget, runEdit } from './edit.ts'
import { revealCaret } from './reveal-caret.ts'
import { selectionAround } from './selection.ts'

const MOVES: Record<string, [direction: string, granularity: string]> = {
  MoveLeft: ['left', 'character'],
  MoveRight: ['right', 'character'],
  MoveUp: ['backward', 'line'],
  MoveDown: ['forward', 'line'],
  MovePageUp: ['backward', 'page'],
  MovePageDown: ['forward', 'page'],
  MoveWordLeft: ['left', 'word'],
  MoveWordRight: ['right', 'word'],
  MoveParagraphBackward: ['backward', 'paragraph'],
  MoveParagraphForward: ['forward', 'paragraph'],
  MoveToBeginningOfLine: ['backward', 'lineboundary'],
  MoveToEndOfLine: ['forward', 'lineboundary'],
  MoveToBeginningOfParagraph: ['backward', 'paragraphboundary'],
  MoveToEndOfParagraph: ['forward', 'paragraphboundary'],
  MoveToBeginningOfDocument: ['backward', 'documentboundary'],
  MoveToEndOfDocument: ['forward', 'documentboundary'],
}

const EDITS: Record<string, Edit> = {
  DeleteBackward: { inputType: 'deleteContentBackward', command: 'delete', reach: ['backward', 'character'] },
  DeleteForward: { inputType: 'deleteContentForward', command: 'forwardDelete', reach: ['forward', 'character'] },
  DeleteWordBackward: { inputType: 'deleteWordBackward', command: 'delete', reach: ['backward', 'word'] },
  DeleteWordForward: { inputType: 'deleteWordForward', command: 'forwardDelete', reach: ['forward', 'word'] },
  DeleteToBeginningOfLine: {
    inputType: 'deleteSoftLineBackward',
    command: 'delete',
    reach: ['backward', 'lineboundary'],
  },
  Undo: { inputType: 'historyUndo', command: 'undo' },
  Redo: { inputType: 'historyRedo', command: 'redo' },
  ToggleBold: { inputType: 'formatBold', command: 'bold' },
  ToggleItalic: { inputType: 'formatItalic', command: 'italic' },
  ToggleUnderline: { inputType: 'formatUnderline', command: 'underline' },
}

/** `Selection.modify` knows no pages. */
function linesInPage(element: Element): number {
  const { lineHeight, fontSize } = getComputedStyle(element)
  const line = Number.parseFloat(lineHeight) || Number.parseFloat(fontSize) * 1.15
  return Math.max(1, Math.floor((Math.min(element.clientHeight, innerHeight) * 0.875) / line))
}

function moveCaret(command: string): boolean {
  const name = command.replace('AndModifySelection', '')
  const move = MOVES[name]
  const focused = focusedElement()
  const isExtending = name !== command
  const hasCaret = asTextField(focused) !== undefined || isRichText(focused) || editContextOf(focused) !== undefined
  const near = focused ?? document.documentElement
  const selection = selectionAround(near)
  const canExtend = isExtending && selection.type === 'Range' && near.contains(selection.anchorNode)
  if (!move || !(hasCaret || canExtend)) return false
  const [direction, granularity] = move
  const isPage = granularity === 'page'
  if (isPage && focused instanceof HTMLInputElement) return false
  for (let n = isPage ? linesInPage(near) : 1; n > 0; n--) {
    selection.modify(isExtending ? 'extend' : 'move', direction, isPage ? 'line' : granularity)
  }
  revealCaret()
  return true
}

async function edit(wanted: Edit): Promise<boolean> {
  const target = editTarget()
  if (!target) return false
  const isThePages = editContextOf(target) && wanted.inputType.startsWith('format')
  if (!wanted.reach && !isThePages && !document.queryCommandEnabled(wanted.command)) return false
  // With a selection there is no word or line to reach for.
  const isRange = wanted.reach && selectionAround(target).type === 'Range'
  const plain = wanted.command === 'delete' ? EDITS.DeleteBackward : EDITS.DeleteForward
  return runEdit(isRange && plain ? plain : wanted)
}

/** False if the command does not apply where focus is. */
export async function runCommand(command: string): Promise<boolean> {
  if (EDITS[command]) return edit(EDITS[command])
  if (command === 'SelectAll') document.execCommand('selectAll')
  else if (command === 'Copy' || command === 'Cut') await asBrowser(() => copy(command === 'Cut'))
  else if (command.startsWith('Paste')) await paste(command === 'PasteAndMatchStyle')
  else return moveCaret(command)
  return true
}
