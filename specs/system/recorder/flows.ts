import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { eventually, tempFolder } from '../harness/processes.ts'
import type { Person } from './person.ts'

const ADA = { email: 'ada@shop.test', password: 'correct-horse-battery' }
export const PASSWORD = 'lovelace-1815-engine'

/** What a person does on the desk, by the page that it starts on. */
export const FLOWS: Record<string, (person: Person) => Promise<void>> = {
  async 'at/sign-in'(person) {
    await person.click('[name=email]')
    await person.type(`ada@example.com\t${PASSWORD}\n`)
    await person.sees('h1|Hello')
  },

  async 'at/ticket'(person) {
    await person.click('[name=subject]')
    await person.type('Printer on firw')
    await person.press('BackSpace', 'e', 'Tab')
    await person.type("It's `hot`,\nand ${smoking}\tH")
    await person.click('label|Urgent', 0.02)
    await person.click('label|Reply', 0.05)
    await person.click('button|Create')
    await person.sees('h1|Ticket')
  },

  async 'at/queue'(person) {
    await person.hover('td|Slow laptop')
    await person.click('[aria-label=Star]')
    await person.sees('td|Starred')
    await person.hover('td|Lost badge')
    await person.click('tr:nth-child(2) button')
    await person.seesDialog()
    await person.press('Return')
    await person.sees('tr:nth-child(2)|Slow')
  },

  async 'at/note'(person) {
    await person.click('[contenteditable]')
    await person.type('Back at ')
    await person.press('ctrl+b')
    await person.type('noon')
    await person.click('button|Publish')
    await person.sees('[role=status]|Published')
  },

  async 'at/attach'(person) {
    const file = join(tempFolder(), 'log.txt')
    writeFileSync(file, 'paper is out')
    await person.click('button|Attach')
    await person.xdotool('windowactivate', '--sync', await person.window(/Open File/))
    await person.press('ctrl+l')
    await person.type(file)
    await eventually(async () => {
      await person.press('alt+o')
      if (!(await person.evaluate('document.querySelector("input").files.length'))) throw new Error('Not chosen')
    })
    await person.sees('[role=status]|log.txt')
  },

  async 'at/board'(person) {
    await person.drag('li|Call back', '[aria-label=Done]')
    await person.sees('[role=status]|Moved')
  },

  async 'at/priorities'(person) {
    await person.drag('li|Phones', 'li|Chat', 0.7)
    await person.sees('[role=status]|First')
  },

  async 'at/pay'(person) {
    await person.sees('iframe[src*=advert] >>> input')
    await person.click('iframe[src*=voucher] >>> input')
    await person.sees('iframe[src*=voucher] >>> input:focus')
    await person.type('SPRING')
    await person.click('iframe[src*=voucher] >>> button')
    await person.sees('iframe[src*=voucher] >>> [role=status]|SPRING')
  },

  async 'at/connect'(person) {
    await person.click('button|Connect')
    person.lookAt('/consent')
    await person.sees('button "Stop"')
    await person.click('button|Allow')
    person.lookAt('/connect')
    await person.sees('[role=status]|Calendar')
  },

  async 'at/seats'(person) {
    await person.click('canvas', 0.8, 0.2)
    await person.sees('[data-booked]')
  },

  async 'at/settings'(person) {
    await person.click('button|Rename')
    await person.click('textbox "Name"')
    await person.type('Front desk')
    await person.click('button "Rename desk"')
    await person.sees('[role=status]|Renamed')
    await person.click('a|Export')
  },

  async feedback(person) {
    await person.click('input')
    await person.type('Very quick\n')
    await person.sees('[role=status]|Thanks')
  },
}

/** On sites that were not made for the recorder, and that cannot be broken on purpose. */
export const OTHER_FLOWS: typeof FLOWS = {
  async '/shop/'(person) {
    await person.click('[name=email]')
    await person.type(`${ADA.email}\t${ADA.password}\n`)
    await person.click('li:nth-child(2) button')
    await person.click('a|Cart (1)')
    await person.sees('button|Order')
    await person.press('alt+Left')
    await person.sees('button|Add to cart')
    await person.evaluate('document.body.dataset.stale = 1')
    await person.press('F5')
    await person.sees('body:not([data-stale]) li')
    await person.sees('button "Stop"')
    await person.click('a|Cart (1)')
    await person.click('[name=giftWrap]')
    await person.click('button|Order')
    await person.sees('h1|Order')
  },

  async '/libraries/radix.html'(person) {
    await person.click('[role=combobox]')
    await person.click('[role=option]|Banana')
    await person.sees('output|Banana')
    await person.click('button|File')
    await person.hover('[role=menuitem]|Share')
    await person.click('[role=menuitem]|By link', 0.3)
    await person.sees('output|By link')
    await person.click('button|Edit profile')
    await person.sees('input')
    await person.type('Visitor')
    await person.press('Escape')
    await person.sees('output|Visitor')
  },

  async '/libraries/prosemirror.html'(person) {
    await person.click('[contenteditable]')
    await person.type('One\nTwo')
    await person.sees('[contenteditable] p|Two')
  },

  async '/libraries/dnd-kit.html'(person) {
    await person.drag('li|Alpha', 'li|Gamma')
    await person.sees('output|Beta')
  },
}
