/** A US keyboard, with Playwright's names for its keys. */
export interface Key {
  key: string
  code: string
  keyCode: number
  location: number
  text: string
  /** What the key is while Shift is held. Only a key that is named by its code has this. */
  shifted?: Key
}

const NUMPAD = 3

const PUNCTUATION: [code: string, keyCode: number, plainAndShifted: string][] = [
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, `'"`],
  ['Space', 32, '  '],
]

const SILENT: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  PrintScreen: 44,
  Insert: 45,
  Delete: 46,
  ContextMenu: 93,
  NumLock: 144,
  ScrollLock: 145,
  AudioVolumeMute: 173,
  AudioVolumeDown: 174,
  AudioVolumeUp: 175,
  MediaTrackNext: 176,
  MediaTrackPrevious: 177,
  MediaPlayPause: 179,
  AltGraph: 225,
}

const NUMPAD_OPERATORS: [name: string, keyCode: number, character: string][] = [
  ['Multiply', 106, '*'],
  ['Add', 107, '+'],
  ['Subtract', 109, '-'],
  ['Decimal', 110, '.'],
  ['Divide', 111, '/'],
]

function define(code: string, keyCode: number, key: string, location = 0): Key {
  return { key, code, keyCode, location, text: key === 'Enter' ? '\r' : key.length === 1 ? key : '' }
}

function buildLayout(): Map<string, Key> {
  const keys = new Map<string, Key>()
  const add = (key: Key, ...aliases: string[]): void => {
    for (const name of [key.code, ...aliases]) keys.set(name, key)
  }
  const addTyping = (code: string, keyCode: number, characters: string): void => {
    const plain = define(code, keyCode, characters.charAt(0))
    const shifted = define(code, keyCode, characters.charAt(1))
    keys
      .set(code, { ...plain, shifted })
      .set(shifted.key, shifted)
      .set(plain.key, plain)
  }

  for (let keyCode = 65; keyCode <= 90; keyCode++) {
    const letter = String.fromCharCode(keyCode)
    addTyping(`Key${letter}`, keyCode, letter.toLowerCase() + letter)
  }
  for (let digit = 0; digit <= 9; digit++) {
    addTyping(`Digit${digit}`, 48 + digit, `${digit}${')!@#$%^&*('.charAt(digit)}`)
    add(define(`Numpad${digit}`, 96 + digit, String(digit), NUMPAD))
  }
  for (const entry of PUNCTUATION) addTyping(...entry)
  for (const [name, keyCode] of Object.entries(SILENT)) add(define(name, keyCode, name))
  for (let n = 1; n <= 12; n++) add(define(`F${n}`, 111 + n, `F${n}`))
  for (const [name, keyCode, key] of NUMPAD_OPERATORS) add(define(`Numpad${name}`, keyCode, key, NUMPAD))
  for (const [name, keyCode] of Object.entries({ Shift: 16, Control: 17, Alt: 18, Meta: 91 })) {
    add(define(`${name}Left`, keyCode, name, 1), name)
    add(define(`${name}Right`, name === 'Meta' ? 92 : keyCode, name, 2))
  }
  add(define('Enter', 13, 'Enter'), '\n', '\r')
  add(define('NumpadEnter', 13, 'Enter', NUMPAD))
  return keys
}

export const KEY_LAYOUT: ReadonlyMap<string, Key> = buildLayout()
