import { execFile } from 'node:child_process'
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect } from 'vitest'
import { SCREEN, startXvfb } from '../../../framework/driver/launch/display.ts'
import { findBrowser } from '../../../framework/driver/launch/find.ts'
import { QUIET_FLAGS } from '../../../framework/driver/launch/launch.ts'
import { EXTENSION_ID } from '../../../framework/shared/protocol/pairing.ts'
import { atEnd, eventually, ridealong, start, tempFolder } from './processes.ts'

/** These tests need an X server of their own, with a window manager. */
export const HAS_DESKTOP = process.platform === 'linux'

export type Desktop = Awaited<ReturnType<typeof startDesktop>>

/** A screen with a window manager, and a home in which `ridealong setup` has been run. Pass `env` to whatever runs there. */
export async function startDesktop() {
  const display = await startXvfb()
  if (!display)
    throw new Error('These tests need Xvfb, openbox, xdotool, wmctrl and xlogo. `npm test` installs them on Debian.')
  atEnd(display.close)
  const env = { ...display.env, RIDEALONG_HOME: join(tempFolder(), 'home') }
  const tool = async (command: string, ...args: string[]) =>
    (await promisify(execFile)(command, args, { env: { ...process.env, ...env } })).stdout.trim()

  const windowManager = start('openbox', [], { env })
  await eventually(() => tool('wmctrl', '-m'))
  expect(await ridealong(['setup'], { env })).toMatchObject({ code: 0 })
  atEnd(() => ridealong(['stop', '--all'], { env }))

  /** The windows that the window manager knows, oldest first. */
  async function windows() {
    const lines = (await eventually(() => tool('wmctrl', '-l'))).split('\n').filter(Boolean)
    return lines.map((line) => ({
      id: String(Number(line.split(/\s+/)[0])),
      title: line.replace(/^\S+\s+\S+\s+\S+ ?/, ''),
    }))
  }

  return {
    env,
    tool,
    windows,
    xdotool: (...args: string[]) => tool('xdotool', ...args),

    /** Lets the window manager work only now and then, as a busy machine does, until `work` is done. */
    async withSlowWindowManager<T>(work: () => Promise<T>) {
      const timer = setInterval(() => {
        windowManager.child.kill('SIGCONT')
        stop = setTimeout(() => windowManager.child.kill('SIGSTOP'), 20)
      }, 150)
      let stop: NodeJS.Timeout | undefined
      return work().finally(() => {
        clearInterval(timer)
        clearTimeout(stop)
        windowManager.child.kill('SIGCONT')
      })
    },

    /** Covers the whole screen, as an editor does, with a window that stays on top. Returns what removes it. */
    async cover() {
      const editor = start('xlogo', ['-title', 'Editor', '-geometry', `${SCREEN.width}x${SCREEN.height}+0+0`], { env })
      const { id } = await eventually(
        async () => (await windows()).find(({ title }) => title === 'Editor') ?? Promise.reject(new Error('No cover')),
      )
      await tool('wmctrl', '-i', '-r', id, '-b', 'add,above,fullscreen')
      return () => editor.signalGroup('SIGKILL')
    },

    /**
     * A browser as a person has it: no debugging flag, and none against throttling. Only `--load-extension` stands in
     * for their clicks at chrome://extensions.
     */
    async startBrowser(
      url: string,
      {
        userScripts = true,
        askWhereToSave = false,
        flags = [] as string[],
        /** Stands in for the person's yes to these optional permissions. */
        granted = [] as string[],
        morePreferences = {},
        otherExtension = undefined as string | undefined,
        extension = join(env.RIDEALONG_HOME, 'extension') as string | null,
      } = {},
    ) {
      const profile = tempFolder()
      const downloads = join(profile, 'Downloads')
      const permissions = { granted_permissions: { api: granted }, active_permissions: { api: granted } }
      const preferences = {
        extensions: {
          ui: { developer_mode: true },
          pinned_extensions: [EXTENSION_ID],
          settings: { [EXTENSION_ID]: { user_scripts_enabled: userScripts, ...(granted.length > 0 && permissions) } },
        },
        download: { default_directory: downloads, prompt_for_download: askWhereToSave },
        credentials_enable_service: false,
        ...morePreferences,
      }
      mkdirSync(join(profile, 'Default'))
      mkdirSync(downloads)
      writeFileSync(join(profile, 'Default/Preferences'), JSON.stringify(preferences))

      const before = new Set((await windows()).map(({ id }) => id))
      const folders = [extension, otherExtension].filter(Boolean).join()
      const args = [...QUIET_FLAGS, `--user-data-dir=${profile}`, `--load-extension=${folders}`, ...flags]
      const open = async (address: string) =>
        start(await findBrowser(), [...args, address], { env: { ...env, TMPDIR: profile } })
      const process = await open('about:blank')
      const { id } = await eventually(
        async () =>
          (await windows()).find((window) => !before.has(window.id)) ?? Promise.reject(new Error('No window')),
      )
      // Chromium loses a navigation that is under way while the flag loads an extension that may see requests.
      if (extension) await eventually(() => statSync(join(profile, 'Default/Local Extension Settings', EXTENSION_ID)))
      await (
        await open(url)
      ).ended
      async function quit() {
        process.signalGroup('SIGKILL')
        await eventually(async () => expect(await windows()).not.toContainEqual(expect.objectContaining({ id })))
      }
      return { process, quit, profile, downloads, window: id, title: () => tool('xdotool', 'getwindowname', id) }
    },
  }
}

export function pairingOf({ env }: Desktop) {
  return JSON.parse(readFileSync(join(env.RIDEALONG_HOME, 'extension/pairing.json'), 'utf8'))
}

/** What the page at `/personal/` says of itself. */
export async function personalState(browser: { title(): Promise<string> }) {
  return JSON.parse(/\{.*\}/.exec(await browser.title())?.[0] ?? '{}')
}

/** Starts an everyday browser on a personal tab, which signs in to the shop as `user` if one is given. */
export async function startPersonalBrowser(
  desktop: Desktop,
  site: string,
  user?: { email: string; password: string },
  options?: Parameters<Desktop['startBrowser']>[1],
) {
  const browser = await desktop.startBrowser(`${site}personal/#${new URLSearchParams(user).toString()}`, options)
  await eventually(async () => expect(await personalState(browser)).toMatchObject({ ready: true }))
  return browser
}
