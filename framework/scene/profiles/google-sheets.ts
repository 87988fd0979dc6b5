import { TARGET } from '../../page/target.ts'
import { RidealongError } from '../../protocol/errors.ts'
import type { Editor, SceneProfile } from '../profile.ts'

/** Anything else in the name box would make a named range. */
const CELL = /^(?:(?:'[^\n]+'|[^\s'!]+)!)?([A-Z]{1,3}[1-9]\d*)$/i
const NAME_BOX = '#t-name-box'

async function current({ part }: Editor): Promise<string> {
  return (await part('name box')).inputValue()
}

export const googleSheets: SceneProfile = {
  name: 'google-sheets',
  url: /^https:\/\/docs\.google\.com\/spreadsheets\/(?:u\/\d+\/)?d\//,
  detect: NAME_BOX,
  parts: { 'name box': NAME_BOX },
  cells: {
    current,
    async goTo(editor, cell) {
      const wanted = CELL.exec(cell)?.[1]?.toUpperCase()
      if (!wanted) {
        throw new RidealongError(
          'InvalidArgument',
          `${JSON.stringify(cell)} is not a cell`,
          "Write it as B2 or 'My sheet'!B2.",
        )
      }
      const box = await editor.part('name box')
      // Never select-all: if the grid had the focus, the next key would wipe the sheet.
      await box.fill(cell)
      await box.press('Enter')
      const target = box[TARGET]
      const { met: left } = await target.check(
        { is: 'state', state: 'focused' },
        { negate: true, timeout: target.tab.timeoutOf(editor) },
      )
      const now = await current(editor)
      if (left && now.toUpperCase().split(/[!:]/).includes(wanted)) return
      const why = left ? `The name box says ${now}.` : 'The name box has kept the focus.'
      throw new RidealongError('ProfileMismatch', `the sheet did not go to ${cell}`, why)
    },
  },
  async insert({ page, part }, text) {
    if (/[\t\n\r]/.test(text)) {
      throw new RidealongError(
        'InvalidArgument',
        'a tab or a line break would go on into other cells',
        'Type each cell by itself.',
      )
    }
    await part('name box')
    // The first key replaces what the cell holds.
    await (text ? page.keyboard.type(text) : page.keyboard.press('Delete'))
    if (text) await page.keyboard.press('Enter')
  },
}
