import type { Cases } from '../gestures.ts'

const three = '<input id=a value=one><button id=b>B</button><a id=c href=#c>C</a><input id=z>'
const around = (middle: string) => `<button id=a>A</button>${middle}<button id=y>Y</button><button id=z>Z</button>`
const radios = (checked = '') =>
  `<input type=radio name=r id=r1><input type=radio name=r id=r2 ${checked}><input type=radio name=r id=r3>`

export const focus: Cases = {
  'a click moves focus': [three, 'click #a', 'click #b'],
  'a click on nothing drops focus': [three, 'click #a', 'move 600 400', 'down', 'up'],
  'a click focuses the nearest focusable ancestor': [
    '<div id=a tabindex=-1 class=pad><div id=b class=box></div></div>',
    'click #b',
  ],
  'a click on a scroller': ['<div id=a class=scroller><div id=b class=tall></div></div>', 'click #a'],
  'focus by script': [three, 'focus #a', 'focus #b'],
  'focus from a click handler': ['<button id=a onclick="b.focus()">A</button><input id=b>', 'click #a', 'type x'],
  'focus from a mousedown handler': ['<button id=a onmousedown="b.focus()">A</button><input id=b>', 'click #a'],
  'focus from a keydown handler': ['<input id=a onkeydown="b.focus()"><input id=b>', 'focus #a', 'type x'],
  'focus passed on by a focus handler': [
    '<button id=a onfocus="b.focus()">A</button><button id=b>B</button>',
    'click #a',
  ],
  'focus taken by a blur handler': [
    '<input id=a onblur="c.focus()"><button id=b>B</button><button id=c>C</button>',
    'focus #a',
    'click #b',
  ],
  'blur by script': ['<input id=a onkeydown="this.blur()">', 'focus #a', 'press Escape'],
  'select() focuses': ['<button id=a onclick="b.select()">A</button><input id=b value=text>', 'click #a', 'type x'],
  'a key makes focus visible': [three, 'click #b', 'press x'],
  'Tab forwards': [three, 'focus #a', 'press Tab Tab'],
  'Tab backwards selects a field': [three, 'focus #c', 'press Shift+Tab Shift+Tab'],
  'Tab from the start': [three, 'press Tab'],
  'Tab from where the mouse was pressed': [around('<div id=b class=box></div>'), 'click #b', 'press Tab'],
  'Tab back from where the mouse was pressed': [around('<div id=b class=box></div>'), 'click #b', 'press Shift+Tab'],
  'Tab from a removed element': [
    around('<button id=b onclick="this.remove()">B</button>'),
    'focus #a',
    'press Tab Enter Tab',
  ],
  'Tab with positive indices': [
    around('<input id=b tabindex=2><input id=c tabindex=1>'),
    'focus #c',
    'press Tab Tab Tab',
  ],
  'Tab skips what cannot take focus': [
    around(
      '<input disabled><input hidden><input tabindex=-1><a>no link</a><p inert><input></p><input style="visibility:hidden">',
    ),
    'focus #a',
    'press Tab',
  ],
  'Tab from tabindex -1': [around('<input id=b tabindex=-1>'), 'focus #b', 'press Tab'],
  'Tab through an unchecked radio group': [around(radios()), 'focus #a', 'press Tab Tab'],
  'Tab back through an unchecked radio group': [around(radios()), 'focus #y', 'press Shift+Tab Shift+Tab'],
  'Tab through a checked radio group': [around(radios('checked')), 'focus #a', 'press Tab Tab'],
  'Tab through closed details': [
    around('<details><summary id=b>S</summary><input id=c></details>'),
    'focus #a',
    'press Tab Tab',
  ],
  'Tab into a textarea': [around('<textarea id=b>text</textarea>'), 'focus #a', 'press Tab', 'type x'],
  'Tab into rich text': [around('<div id=b contenteditable>text</div>'), 'focus #a', 'press Tab', 'type x'],
  'Tab into an e-mail field': [around('<input id=b type=email value=a@b.example>'), 'focus #a', 'press Tab', 'type x'],
  'Tab stops at a scroller': [
    around('<div id=b class=scroller><div class=tall></div></div>'),
    'focus #a',
    'press Tab Tab',
  ],
  'Tab through a shadow root and its slot': [
    around(
      '<div id=host><template shadowrootmode=open><input id=b><slot></slot><input id=d tabindex=1></template><input id=c></div>',
    ),
    'focus #a',
    'press Tab Tab Tab Tab',
  ],
  'cancelled Tab': ['<input id=a onkeydown="event.preventDefault()"><input id=b>', 'focus #a', 'press Tab'],
  'a label focuses its field': ['<label id=a for=b>Name</label><input id=b value=text>', 'click #a'],
  'a label checks its box': ['<label id=a><input id=b type=checkbox> I agree to it all</label>', 'click #a'],
  'a label of a disabled box': [
    '<label id=a><input id=b type=checkbox disabled> I agree to it all</label>',
    'click #a',
  ],
  'document.hasFocus()': ['<button id=a onclick="note(document.hasFocus())">A</button>', 'click #a'],
  'user activation': ['<button id=a onclick="note(navigator.userActivation.isActive)">A</button>', 'click #a'],
}
