import type { Cases } from '../gestures.ts'

const field = (attributes = '') => `<input id=a ${attributes}><button id=b>B</button>`
const words = field('value="one two three"')
const lines = '<textarea id=a rows=4 cols=30>first line\nsecond line\nthird</textarea><button id=b>B</button>'
const rich = (inner = '<p id=p>one <b id=w>two</b> three</p><p id=q>four</p>') =>
  `<div id=a contenteditable>${inner}</div><button id=b>B</button>`
const cancelling = (type: string) =>
  `${field()}<script>a.addEventListener('${type}', (event) => event.preventDefault())</script>`

const withContext = `<div id=a style="height:40px"></div><button id=b>B</button><script>
  a.editContext = new EditContext({ text: 'one two 👍🏽ab three four', selectionStart: 12, selectionEnd: 12 })
  a.editContext.ontextupdate = (e) =>
    note([e.updateRangeStart, e.updateRangeEnd, e.text, e.selectionStart, e.selectionEnd, a.editContext.text])
</script>`

export const editing: Cases = {
  'type letters, digits and signs': [field(), 'focus #a', 'type aB1 !'],
  'type what the keyboard lacks': [field(), 'focus #a', 'type é😀'],
  'insert text': [field(), 'focus #a', 'insert hello'],
  'Shift with a key code': [field(), 'focus #a', 'press Shift+KeyA Shift+Digit1'],
  'the number pad': [field(), 'focus #a', 'press Numpad1 NumpadAdd'],
  'a key that repeats': [field(), 'focus #a', 'keydown a', 'keydown a', 'keyup a'],
  'keys that type nothing': [field(), 'focus #a', 'press F2 Insert Escape Shift Alt+q'],
  'type with nothing focused': [field(), 'type a'],
  'change on leaving by Tab': [field(), 'focus #a', 'type x', 'press Tab'],
  'change on leaving by click': [field(), 'focus #a', 'type x', 'click #b'],
  'change on Enter, and not again': [field(), 'focus #a', 'type x', 'press Enter Enter Tab'],
  'no change when the edit is taken back': [field(), 'focus #a', 'type x', 'press Backspace Tab'],
  'cancelled keydown': [cancelling('keydown'), 'focus #a', 'type x'],
  'cancelled keypress': [cancelling('keypress'), 'focus #a', 'type x'],
  'cancelled beforeinput': [cancelling('beforeinput'), 'focus #a', 'type x'],
  'cancelled textInput': [cancelling('textInput'), 'focus #a', 'type x'],
  'a field that rewrites its value': [
    field('oninput="this.value = this.value.toUpperCase()"'),
    'focus #a',
    'type ab',
    'press Tab',
  ],
  maxlength: [field('maxlength=2'), 'focus #a', 'type abc'],
  'a read-only field': [field('readonly value=text'), 'focus #a', 'type x', 'press Delete Enter'],
  'a password': [field('type=password'), 'focus #a', 'type pw', 'press Backspace'],
  'an e-mail address': [field('type=email'), 'click #a', 'type a@b', 'press ArrowLeft', 'type x'],
  'a number refuses letters': [field('type=number'), 'focus #a', 'type 1x.5'],
  'Backspace and Delete': [words, 'focus #a', 'press Delete End Backspace'],
  'Backspace at the start and Delete at the end': [words, 'focus #a', 'press Backspace End Delete'],
  'delete a word each way': [words, 'focus #a', 'press Control+Delete End Control+Backspace'],
  'delete a selection by word': [words, 'focus #a', 'press Shift+ArrowRight Control+Backspace'],
  'arrows, Home and End': [
    words,
    'focus #a',
    'press End ArrowLeft ArrowLeft',
    'type x',
    'press Home ArrowRight',
    'type y',
  ],
  'Up and Down in one line': [words, 'focus #a', 'press ArrowDown', 'type x', 'press ArrowUp', 'type y'],
  'move by word': [words, 'focus #a', 'press Control+ArrowRight Control+ArrowRight Control+ArrowLeft'],
  'select with Shift and type over it': [words, 'focus #a', 'press Shift+ArrowRight Shift+ArrowRight', 'type x'],
  'select backwards': [words, 'focus #a', 'press End Shift+Control+ArrowLeft'],
  'an arrow collapses a selection': [words, 'focus #a', 'press Mod+a ArrowLeft'],
  'select all and delete': [words, 'focus #a', 'press Mod+a Backspace'],
  'undo and redo': [field(), 'focus #a', 'type ab', 'press Mod+z Mod+Shift+z'],
  'bold does nothing in a field': [words, 'focus #a', 'press Mod+a Mod+b'],
  'a click places the caret': [words, 'click #a @30,10', 'type x'],
  'a click past the text': [words, 'click #a @150,10', 'type x'],
  'a click places the caret in an e-mail field': [
    field('type=email value=someone@a.example'),
    'click #a @30,10',
    'type x',
  ],
  'a double click selects a word': [words, 'dblclick #a @45,10'],
  'a double click past the text': [words, 'dblclick #a @150,10'],
  'a triple click selects the field': [words, 'tripleclick #a @45,10'],
  'Shift-click extends': [words, 'click #a @12,10', 'shiftclick #a @60,10'],
  'a drag selects in a field': [words, 'hover #a @60,10', 'down', 'hover #a @40,10', 'hover #a @12,10', 'up'],
  'a click in a selection collapses it': [words, 'focus #a', 'press Mod+a', 'click #a @30,10'],
  'fill a field': [words, 'fill #a new', 'press Tab'],
  'fill with nothing': [words, 'fill #a'],
  'Enter in a textarea': [lines, 'focus #a', 'press End Enter Shift+Enter', 'type x'],
  'move between lines': [lines, 'focus #a', 'press ArrowRight ArrowDown Shift+ArrowDown'],
  'the ends of a textarea': [lines, 'focus #a', 'press Control+End', 'type x', 'press Control+Shift+Home'],
  'a triple click selects a line': [lines, 'tripleclick #a @30,25'],
  'fill a textarea with lines': [lines, 'fill #a x\ny'],
  'type in rich text': [rich(), 'click #q', 'type x y'],
  'type in empty rich text': [rich(''), 'click #a', 'type x'],
  'Enter makes a paragraph': [rich(), 'click #q', 'press Enter', 'type x'],
  'Shift+Enter makes a line break': [rich(), 'click #q', 'press Shift+Enter', 'type x'],
  'Backspace joins paragraphs': [rich(), 'click #q', 'press Home Backspace'],
  'delete characters and words in rich text': [rich(), 'click #p', 'press Backspace Control+Backspace Home Delete'],
  'bold, italic and underline': [rich(), 'click #q', 'press Shift+Home Mod+b Mod+i Mod+u'],
  'bold before typing': [rich(), 'click #q', 'press Mod+b', 'type x'],
  'select all in rich text': [rich(), 'click #q', 'press Mod+a', 'type x'],
  'undo in rich text': [rich(), 'click #q', 'type x', 'press Mod+z'],
  'a double click in rich text': [rich(), 'dblclick #w', 'type x'],
  'a triple click in rich text': [rich(), 'tripleclick #w'],
  'Enter in a list': [rich('<ul><li id=p>item</li></ul>'), 'click #p', 'press Enter Enter', 'type x'],
  ...Object.fromEntries(
    [0, 1, 2, 3, 4].map((offset) => [
      `a script has put the caret at block ${offset}`,
      [
        `${rich('<p id=p>ab</p><ul><li>cd</li></ul><p><br></p><p><b>ef</b></p>')}<script>a.onclick = () => getSelection().collapse(a, ${offset})</script>`,
        'click #p',
        'type x',
      ],
    ]),
  ),
  'type into an EditContext': [withContext, 'click #a', 'type x y', 'press Enter Shift+Enter'],
  'delete in an EditContext': [withContext, 'click #a', 'press Backspace Delete Control+Backspace Control+Delete'],
  'other keys in an EditContext': [withContext, 'click #a', 'press ArrowLeft Mod+b Mod+z Tab', 'type x'],
  'plain-text-only editing': [
    '<div id=a contenteditable=plaintext-only>text</div>',
    'click #a',
    'press Enter Mod+b',
    'type x',
  ],
  'fill rich text': [rich(), 'fill #a new'],
  'typing stops when rich text is left': [rich(), 'click #q', 'click #b', 'type x'],
  'a double click on plain text': ['<p id=a>some pl<b>ain</b> words</p>', 'dblclick #a @48,8'],
  'a drag selects plain text': [
    '<p id=a>some plain words</p><p id=b>and more</p>',
    'hover #a @20,8',
    'down',
    'hover #a @60,8',
    'hover #b @40,8',
    'up',
  ],
  'user-select: none': ['<p id=a style="user-select:none">some words</p>', 'dblclick #a @10,8'],
  'select all on a page': ['<p id=a>some words</p>', 'press Mod+a'],
}
