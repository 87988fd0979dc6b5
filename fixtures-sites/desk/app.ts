import { find, on, post, say, show, words } from './kit.ts'

const OTHER_ORIGIN = location.origin.replace('127.0.0.1', 'localhost')
const fields = (): Record<string, string> =>
  Object.fromEntries(new FormData(find<HTMLFormElement>('form'))) as Record<string, string>

const views: Record<string, () => void | Promise<void>> = {
  'sign-in'() {
    show(`<h1>Sign in</h1><form><label>Email <input name="email"></label>
      <label>Password <input name="password" type="password"></label><button>Sign in</button></form>`)
    on('form', 'submit', async () => {
      localStorage.setItem('desk', (await post<{ token: string }>('session', fields())).token)
      location.assign('account')
    })
  },

  async account() {
    const { name } = localStorage.getItem('desk') ? await post<{ name?: string }>('account', {}, 'GET') : {}
    if (!name) return location.replace('sign-in')
    show(
      `<h1>${words(`Hello, ${name}`)}</h1><form><label>Nickname <input name="nickname"></label><button>Save</button></form>`,
    )
    on('form', 'submit', () => post('account', fields(), 'PUT').then(() => say(`You are now ${fields().nickname}`)))
  },

  ticket() {
    show(`<h1>New ticket</h1><form><label>Subject <input name="subject"></label>
      <label>Details <textarea name="details"></textarea></label>
      <label>Team <select name="team"><option value="1">Billing<option value="2">Hardware<option value="3">Sales</select></label>
      <label data-drawn><input type="checkbox" name="urgent"> Urgent</label>
      <label><input type="radio" name="reply" value="mail"> Reply by mail</label><button>Create</button></form>`)
    on('form', 'submit', async () => {
      const { subject = '', team, urgent } = fields()
      const { id } = await post('tickets', fields())
      history.pushState(null, '', `tickets/${id}`)
      show(`<h1>${words(`Ticket ${id} created`)}</h1><p></p><p>Opened ${new Date().toISOString()}</p>`)
      find('main p').textContent =
        `${subject} goes to team ${['', 'Billing', 'Hardware', 'Sales'][Number(team)]}${urgent ? ', urgently' : ''}`
    })
  },

  queue() {
    const row = (name: string): string =>
      `<tr><td>${name}<td>Open<td><button>Close</button> <button aria-label="Star">☆</button>`
    show(`<h1>Queue</h1><table>${['Printer jam', 'Lost badge', 'Slow laptop'].map(row).join('')}</table>`)
    on('td button', 'click', async (_event, button) => {
      const { cells } = button.closest('tr')!
      if (!button.ariaLabel && !confirm(`Close ${cells[0]!.textContent}?`)) return
      await post(`tickets/${Date.now()}/${button.ariaLabel ? 'star' : 'close'}`)
      if (button.ariaLabel) cells[1]!.textContent = words('Starred')
      else button.closest('tr')!.remove()
    })
  },

  note() {
    show(`<div contenteditable="true" role="textbox" aria-label="Note"></div><button>Publish</button>`)
    on('button', 'click', async () => {
      await post('notes', { html: find('[contenteditable]').innerHTML })
      say(`Published, with “${document.querySelector('b')?.textContent}” in bold`)
    })
  },

  attach() {
    show(`<input type="file" hidden><button>Attach a file</button>`)
    on('button', 'click', () => find('input').click())
    on('input', 'change', async (_event, input) => {
      const [file] = (input as HTMLInputElement).files!
      await post('files', { name: file!.name })
      say(`${file!.name} says ${await file!.text()}`)
    })
  },

  board() {
    show(`<section aria-label="To do"><ul><li draggable="true">Order toner<li draggable="true">Call back</ul></section>
      <section aria-label="Done"><ul></ul></section>`)
    let card: HTMLElement
    on('li', 'dragstart', (_event, element) => (card = element))
    on('section', 'dragover', (event) => event.preventDefault())
    on('section', 'drop', async (_event, column) => {
      column.querySelector('ul')!.append(card)
      await post('cards')
      say(`Moved to ${column.ariaLabel}`)
    })
  },

  priorities() {
    show(`<ul><li>Phones<li>Mail<li>Chat</ul>`)
    let held: Element | undefined
    on('li', 'pointerdown', (_event, element) => (held = element))
    on('li', 'pointermove', (_event, element) => held && held !== element && element.after(held))
    on('ul', 'pointerup', async () => {
      held = undefined
      await post('priorities')
      say(`First comes ${find('li').textContent}, last ${find('li:last-child').textContent}`)
    })
  },

  pay() {
    show(`<h1>Pay</h1><iframe src="${OTHER_ORIGIN}/desk/at/voucher"></iframe>`)
    const advert = Object.assign(document.createElement('iframe'), { src: `${OTHER_ORIGIN}/desk/at/advert` })
    setTimeout(() => find('h1').after(advert), Math.random() * 400)
  },
  advert: () => show('<form><label>Voucher <input></label><button>Redeem</button></form>'),
  voucher() {
    show('<form><label>Voucher <input name="voucher"></label><button>Redeem</button></form>')
    on('form', 'submit', () => post('vouchers', fields()).then(() => say(`${fields().voucher} accepted`)))
  },

  connect() {
    show('<button>Connect calendar</button>')
    on('button', 'click', () => open('consent', 'consent', 'width=600,height=400'))
    addEventListener(
      'message',
      ({ data }) => data === 'allowed' && void post('calendars').then(() => say('Calendar connected')),
    )
  },
  consent() {
    show('<h1>Share your calendar?</h1><button>Allow</button>')
    on('button', 'click', () => {
      ;(opener as Window).postMessage('allowed', '*')
      close()
    })
  },

  seats() {
    show('<canvas width="450" height="140"></canvas>')
    const names = ['Window', 'Middle', 'Aisle']
    const pen = find<HTMLCanvasElement>('canvas').getContext('2d')!
    pen.font = '20px sans-serif'
    for (const [i, name] of names.entries()) {
      pen.strokeRect(i * 150 + 5, 5, 140, 90)
      pen.fillText(name, i * 150 + 40, 56)
    }
    on('canvas', 'click', async ({ offsetX }) => {
      await post('seats')
      pen.fillText(words(`Booked: ${names[Math.floor(offsetX / 150)]}`), 5, 125)
      find('canvas').dataset.booked = ''
    })
  },

  settings() {
    show(
      `<button>Rename desk</button> <a href="/desk/export.csv">Export</a><dialog aria-label="Rename"><p></p></dialog>`,
    )
    const inside = find('dialog p').attachShadow({ mode: 'closed' })
    show('<label>Name <input></label><button>Rename desk</button>', inside)
    on('main button', 'click', () => find<HTMLDialogElement>('dialog').showModal())
    on(inside.querySelector('button')!, 'click', async () => {
      const name = inside.querySelector('input')!.value
      await post('name', { name })
      find<HTMLDialogElement>('dialog').close()
      say(`Renamed to ${name}`)
    })
  },
}

document.body.insertAdjacentHTML('beforeend', '<main></main><p role="status"></p><div data-foot><p></p><p></p></div>')
await views[location.pathname.split('/')[3] ?? '']?.()

// What a page does by itself, and a spec must not assert.
if (window === top) {
  setInterval(() => (find('[data-foot] p').textContent = new Date().toLocaleTimeString('en')), 1000)
  const poll = async (): Promise<void> => {
    const { agents } = await post<{ agents: number }>('online', {}, 'GET')
    find('[data-foot] p + p').textContent = `${agents} agents online`
  }
  setInterval(() => void poll(), 700)
}
