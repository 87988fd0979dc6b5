import type { Cases } from '../gestures.ts'

const form = (inner: string) => `<form id=f onsubmit="event.preventDefault()">${inner}</form>`
const radios =
  '<input type=radio name=r id=a><input type=radio name=r id=b disabled><input type=radio name=r id=c><input type=radio name=r id=d>'
const select = (attributes = '') =>
  `<select id=a ${attributes}><option id=o1>Apple<option id=o2 disabled>Apricot<option id=o3>Banana<option id=o4>Blueberry<option id=o5>Cherry</select>`
const range = '<input id=a type=range min=0 max=10 value=5 style="width:216px">'
const modal = (attributes = '') =>
  `<button id=a onclick="d.showModal()">Open</button><dialog id=d ${attributes}><input id=b><button id=c onclick="d.close()">Close</button></dialog>`
const watcher = (id: string) =>
  `<button id=${id} onclick="new CloseWatcher().onclose = () => this.focus()">Watch</button>`
const popover = (kind = 'auto') =>
  `<button id=a popovertarget=p>Open</button><button id=z>Z</button><div id=p popover=${kind}><button id=b popovertarget=q>More</button></div><div id=q popover style="margin-top:0">Inner</div>`

export const controls: Cases = {
  'Enter on a button': ['<button id=a>A</button>', 'focus #a', 'press Enter'],
  'Space on a button': ['<button id=a>A</button>', 'focus #a', 'press Space'],
  'Space held on a button': ['<button id=a>A</button>', 'focus #a', 'keydown Space'],
  'Space with a cancelled keyup': [
    '<button id=a onkeyup="event.preventDefault()">A</button><input id=b>',
    'focus #a',
    'press Space Tab',
  ],
  'Space with a cancelled keydown': [
    '<button id=a onkeydown="event.preventDefault()">A</button>',
    'focus #a',
    'press Space',
  ],
  'Enter and Space on an input button': ['<input id=a type=button value=A>', 'focus #a', 'press Enter Space'],
  'Enter and Space on a link': [
    '<a id=a href=#x onclick="event.preventDefault()">A</a>',
    'focus #a',
    'press Enter Space',
  ],
  'Enter and Space on a plain element': ['<div id=a role=button tabindex=0>A</div>', 'focus #a', 'press Enter Space'],
  'click a checkbox': ['<input id=a type=checkbox>', 'click #a', 'click #a'],
  'a cancelled click on a checkbox': ['<input id=a type=checkbox onclick="event.preventDefault()">', 'click #a'],
  'Space and Enter on a checkbox': ['<input id=a type=checkbox>', 'focus #a', 'press Space Enter'],
  'click radio buttons': [radios, 'click #a', 'click #c', 'click #c'],
  'arrows in a radio group': [radios, 'focus #a', 'press ArrowDown ArrowRight ArrowDown ArrowUp'],
  'Space on a radio button': [radios, 'focus #a', 'press Space Space'],
  'Enter clicks the submit button': [
    form('<input id=a><input id=b><button id=s>Go</button>'),
    'focus #a',
    'type x',
    'press Enter',
  ],
  'Enter submits a lone field': [form('<input id=a>'), 'focus #a', 'type x', 'press Enter'],
  'Enter does not submit two fields without a button': [form('<input id=a><input id=b>'), 'focus #a', 'press Enter'],
  'Enter with a disabled submit button': [form('<input id=a><button disabled>Go</button>'), 'focus #a', 'press Enter'],
  'Enter passes over other buttons': [
    form('<input id=a><button type=button>No</button><input id=s type=submit>'),
    'focus #a',
    'press Enter',
  ],
  'Enter finds a button outside the form': [
    `${form('<input id=a><input id=b>')}<button id=s form=f>Go</button>`,
    'focus #a',
    'press Enter',
  ],
  'Enter on a checkbox submits': [
    form('<input id=a type=checkbox><button id=s>Go</button>'),
    'focus #a',
    'press Enter',
  ],
  'Enter in a textarea does not submit': [
    form('<textarea id=a></textarea><button id=s>Go</button>'),
    'focus #a',
    'press Enter',
  ],
  'an invalid form focuses its field': [form('<input id=a required><button id=s>Go</button>'), 'click #s'],
  'a reset button': [
    form('<input id=a value=x><button id=r type=reset>Reset</button>'),
    'focus #a',
    'type y',
    'click #r',
  ],
  'Enter and Escape in a search field': [
    '<input id=a type=search>',
    'focus #a',
    'type x',
    'keydown Enter',
    'frame',
    'keyup Enter',
    'keydown Escape',
    'frame',
    'keyup Escape',
  ],
  'arrows in a number field': [
    '<input id=a type=number value=1 max=3 step=2><input id=b>',
    'focus #a',
    'press ArrowUp ArrowUp ArrowDown Tab',
  ],
  'arrows in a number field without a step': [
    '<input id=a type=number step=any value=1.5>',
    'focus #a',
    'press ArrowDown',
  ],
  'keys on a slider': [range, 'focus #a', 'press ArrowRight ArrowDown PageUp End End Home'],
  'click a slider': [range, 'click #a @168,8'],
  'drag a slider': [range, 'hover #a', 'down', 'hover #a @68,8', 'hover #a @28,8', 'up'],
  'arrows in a drop-down': [select(), 'focus #a', 'press ArrowDown ArrowDown End ArrowDown Home'],
  'type ahead in a drop-down': [select(), 'focus #a', 'type bl'],
  'cycle by first letter in a drop-down': [select(), 'focus #a', 'type bb'],
  'click in a list box': [select('size=5'), 'click #o3', 'click #o2', 'press ArrowDown'],
  'select several in a list box': [select('multiple size=5'), 'click #o1', 'shiftclick #o4', 'modclick #o3'],
  'type ahead in a list box': [select('size=5'), 'focus #a', 'type b', 'press Shift+Enter'],
  'extend by key in a list box': [select('multiple size=5'), 'click #o3', 'press Shift+ArrowDown'],
  'type a date': ['<input id=a type=date>', 'focus #a', 'type 03042021'],
  'step a date': [
    '<input id=a type=date value=2021-03-04>',
    'focus #a',
    'press ArrowUp ArrowRight ArrowDown Backspace',
  ],
  'type a time': ['<input id=a type=time>', 'focus #a', 'type 0230p'],
  'Tab through a date': ['<input id=a type=date><input id=b>', 'focus #a', 'press Tab Tab Tab Tab'],
  'click a summary': ['<details id=d><summary id=a>More</summary>text</details>', 'click #a'],
  'keys on a summary': [
    '<details id=d><summary id=a>More</summary>text</details>',
    'focus #a',
    'press Enter',
    'press Space',
  ],
  'a modal dialog takes focus and gives it back': [modal(), 'click #a', 'press Tab', 'press Enter'],
  'Escape closes a modal dialog': [modal(), 'click #a', 'press Escape'],
  'a dialog that refuses to close': [modal('oncancel="event.preventDefault()"'), 'click #a', 'press Escape'],
  'a cancelled Escape': [modal('onkeydown="event.preventDefault()"'), 'click #a', 'press Escape'],
  'a click on the backdrop': [modal(), 'click #a', 'move 5 300', 'down', 'up'],
  'a dialog closed by any': [modal('closedby=any'), 'click #a', 'move 5 300', 'down', 'up'],
  'a button toggles its popover': [popover(), 'click #a', 'click #a'],
  'Escape goes to the latest CloseWatcher that is left': [
    `${watcher('a')}${watcher('b')}<button id=c onclick="new CloseWatcher().destroy()">C</button>`,
    'click #a',
    'click #b',
    'click #c',
    'press Escape',
    'press x',
    'press Escape',
  ],
  'Escape closes a popover before an older CloseWatcher': [
    watcher('w') + popover(),
    'click #w',
    'click #a',
    'press Escape',
    'press Escape',
  ],
  'a click outside closes a popover': [popover(), 'click #a', 'click #z'],
  'a click in a popover closes the one above': [popover(), 'click #a', 'click #b', 'click #p @2,2'],
  'Escape closes one popover': [popover(), 'click #a', 'click #b', 'press Escape'],
  'a manual popover stays': [popover('manual'), 'click #a', 'click #z', 'press Escape'],
  'Tab goes from a button into its popover': [popover(), 'click #a', 'press Tab Tab'],
  'keys scroll the page': [
    '<div id=a class=tall></div>',
    'press ArrowDown',
    'press PageDown',
    'press Space',
    'press ArrowUp',
  ],
  'End scrolls a focused scroller': [
    '<div id=a class=scroller tabindex=0><div class=tall></div></div>',
    'focus #a',
    'press End',
  ],
}
