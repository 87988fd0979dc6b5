import { MODIFIER_BITS } from '../../shared/protocol/device-events.ts'

/** Chords are written with their modifiers in this order, then the key's code. */
const ORDER = ['Control', 'Alt', 'Meta', 'Shift'] as const

interface Bindings {
  /** Moves of the caret. With Shift, each extends the selection. */
  moves: Record<string, string>
  edits: Record<string, string>
}

const EVERYWHERE: Bindings = {
  moves: {
    ArrowLeft: 'MoveLeft',
    ArrowRight: 'MoveRight',
    ArrowUp: 'MoveUp',
    ArrowDown: 'MoveDown',
    PageUp: 'MovePageUp',
    PageDown: 'MovePageDown',
    Home: 'MoveToBeginningOfLine',
    End: 'MoveToEndOfLine',
  },
  edits: { Backspace: 'DeleteBackward', 'Shift+Backspace': 'DeleteBackward', Delete: 'DeleteForward' },
}

function shortcuts(modifier: string): Record<string, string> {
  const commands = {
    KeyA: 'SelectAll',
    KeyB: 'ToggleBold',
    KeyC: 'Copy',
    KeyI: 'ToggleItalic',
    KeyU: 'ToggleUnderline',
    KeyV: 'Paste',
    KeyX: 'Cut',
    KeyZ: 'Undo',
    'Shift+KeyV': 'PasteAndMatchStyle',
    'Shift+KeyZ': 'Redo',
  }
  return Object.fromEntries(Object.entries(commands).map(([chord, command]) => [`${modifier}+${chord}`, command]))
}

const MAC: Bindings = {
  moves: {
    ...EVERYWHERE.moves,
    'Alt+ArrowLeft': 'MoveWordLeft',
    'Alt+ArrowRight': 'MoveWordRight',
    'Meta+ArrowLeft': 'MoveToBeginningOfLine',
    'Meta+ArrowRight': 'MoveToEndOfLine',
    'Meta+ArrowUp': 'MoveToBeginningOfDocument',
    'Meta+ArrowDown': 'MoveToEndOfDocument',
    'Control+KeyA': 'MoveToBeginningOfParagraph',
    'Control+KeyE': 'MoveToEndOfParagraph',
  },
  edits: {
    ...EVERYWHERE.edits,
    ...shortcuts('Meta'),
    'Alt+Backspace': 'DeleteWordBackward',
    'Alt+Delete': 'DeleteWordForward',
    'Meta+Backspace': 'DeleteToBeginningOfLine',
  },
}

const OTHERS: Bindings = {
  moves: {
    ...EVERYWHERE.moves,
    'Control+ArrowLeft': 'MoveWordLeft',
    'Control+ArrowRight': 'MoveWordRight',
    'Control+ArrowUp': 'MoveParagraphBackward',
    'Control+ArrowDown': 'MoveParagraphForward',
    'Control+Home': 'MoveToBeginningOfDocument',
    'Control+End': 'MoveToEndOfDocument',
  },
  edits: {
    ...EVERYWHERE.edits,
    ...shortcuts('Control'),
    'Control+KeyY': 'Redo',
    'Control+Backspace': 'DeleteWordBackward',
    'Control+Delete': 'DeleteWordForward',
    'Control+Shift+Backspace': 'DeleteToBeginningOfLine',
    'Control+Insert': 'Copy',
    'Shift+Insert': 'Paste',
    'Shift+Delete': 'Cut',
  },
}

function chordOf(code: string, modifiers: number): string {
  return [...ORDER.filter((name) => modifiers & MODIFIER_BITS[name]), code].join('+')
}

/** The editor command that a chord stands for, by Blink's name for it. */
export function commandFor(code: string, modifiers: number, isMac: boolean): string | undefined {
  const { moves, edits } = isMac ? MAC : OTHERS
  const move = moves[chordOf(code, modifiers & ~MODIFIER_BITS.Shift)]
  if (move) return modifiers & MODIFIER_BITS.Shift ? `${move}AndModifySelection` : move
  return edits[chordOf(code, modifiers)]
}
