/** The apps that the conformance suite runs against, and where in each to find the things that it needs. */
import type { App, AppLocator, Mac } from 'ridealong'

export const ON_MAC = process.platform === 'darwin'
export const FIXTURE = ON_MAC ? 'dev.ridealong.fixture' : 'ridealong-fixture'
const BROWSERS = ON_MAC ? ['com.google.chrome*', 'org.chromium.*'] : ['chrom*']

export interface Profile {
  id: string
  title: RegExp
  /** Launches the app and brings it to where all of the following are showing. */
  open(mac: Mac): Promise<App>
  /** An editable text field. */
  field(app: App): AppLocator
  /** Some menus of the menu bar, in order. */
  menus: string[]
  /** A menu item that opens a dialog, and the button that closes that. */
  dialog: { path: string[]; close: string }
  /** A shortcut, and what is visible only once it has been pressed. */
  shortcut: { chord: string; shows(app: App): AppLocator }
  /** What the copy shortcut takes, if not the field's selection. */
  copies?: string
}

const fixture: Profile = {
  id: FIXTURE,
  title: /^Ridealong Fixture$/,
  open: (mac) => mac.launch(FIXTURE),
  field: (app) => app.getByRole('textbox', { name: 'Name' }),
  menus: ['Orders', 'More'],
  dialog: { path: ['More', 'Ask'], close: 'Yes' },
  shortcut: { chord: 'ControlOrMeta+r', shows: (app) => app.getByText('Refreshed') },
}

const mousepad: Profile = {
  id: 'mousepad',
  title: /Mousepad$/,
  open: (mac) => mac.launch('mousepad', { args: ['--disable-server'], env: { XDG_DATA_HOME: '/dev/null' } }),
  field: (app) => app.getByRole('tabpanel').getByRole('textbox'),
  menus: ['File', 'Edit', 'Help'],
  dialog: { path: ['Help', 'About'], close: 'Close' },
  shortcut: { chord: 'ControlOrMeta+f', shows: (app) => app.getByRole('checkbox', { name: 'Match case' }) },
}

const galculator: Profile = {
  id: 'galculator',
  title: /^galculator$/,
  async open(mac) {
    const app = await mac.launch('galculator')
    await app.menu('Calculator', 'Notation Modes', 'Formula Entry')
    await app.getByRole('textbox', { name: 'Formula entry' }).waitFor()
    return app
  },
  field: (app) => app.getByRole('textbox', { name: 'Formula entry' }),
  menus: ['File', 'Calculator', 'Help'],
  dialog: { path: ['Help', 'About'], close: 'Close' },
  shortcut: { chord: 'ControlOrMeta+p', shows: (app) => app.getByRole('dialog', { name: 'Preferences' }) },
  copies: '0',
}

export const PROFILES: Profile[] = ON_MAC ? [fixture] : [mousepad, galculator, fixture]

/** The last is a wildcard that covers a settings app, which must be refused all the same. */
export const ALLOWED: string[] = [
  ...PROFILES.map(({ id }) => id),
  ...BROWSERS,
  ON_MAC ? 'com.apple.system*' : 'gnome-c*',
]
