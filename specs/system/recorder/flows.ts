import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { eventually, tempFolder } from '../harness/processes.ts'
import type { Person } from './person.ts'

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
