/** Keeps what a context emulates in force in a tab, its frames and its workers. */
import { messageOf, RidealongError, toWireError } from '../../../framework/shared/errors.ts'
import type { Emulated } from '../../../framework/shared/protocol/commands/emulation.ts'
import { type DebuggerHold, type DebuggerSession, holdDebugger } from '../debugger/debugger.ts'
import { leaveAboutBlank } from '../navigation/navigation.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'
import { allTabs } from '../tabs/tabs.ts'
import { pinViewport } from '../windows/pinned-viewport.ts'
import { overridesOf, RESETS } from './overrides.ts'
import { watchSharing } from './shared-processes.ts'

/** These hold for a whole process, and belong to the first session that has asked. */
const PROCESS_WIDE = ['Emulation.setLocaleOverride', 'Emulation.setTimezoneOverride']

class TabEmulation {
  emulated: Emulated = {}
  hold: Promise<DebuggerHold> | undefined
  /** What each session has been sent, by method. To send a position again would tell the page of a move. */
  readonly #sent = new WeakMap<DebuggerSession, Map<string, string>>()
  /** The sessions whose process serves another's tab too. */
  readonly #shared = new WeakSet<DebuggerSession>()

  constructor(private readonly tab: OwnedTab) {}

  async apply(emulated: Emulated, purpose: string): Promise<void> {
    // The blank page comes over the network too.
    if (emulated.offline) await leaveAboutBlank(this.tab)
    this.emulated = emulated
    if (this.hold) return (await this.hold).update()
    this.hold = holdDebugger(this.tab, {
      purpose,
      setUp: (session) => this.#setUp(session),
      onEvent: (_session, method, params) => method === 'Network.responseReceived' && this.#checkOffline(params),
    })
    this.hold.catch(() => (this.hold = undefined))
    const hold = await this.hold
    if (emulated.device) await pinViewport(this.tab, purpose, emulated.device)
    const { locale, timezoneId } = emulated
    if (this.tab.client.throwaway || !(locale ?? timezoneId)) return
    const withdraw = (session: DebuggerSession): Promise<unknown> => (this.#shared.add(session), this.#setUp(session))
    await watchSharing(this.tab, { locale, timezoneId, sessions: () => hold.sessions(), withdraw })
  }

  /** A page that has closed takes its process's locale and zone along, also from a popup that it has opened. */
  async claimProcess(): Promise<void> {
    const hold = await this.hold
    for (const session of hold?.sessions() ?? [])
      for (const method of PROCESS_WIDE) this.#sent.get(session)?.delete(method)
    await hold?.update()
  }

  #setUp(session: DebuggerSession): Promise<unknown> {
    const sent = this.#sent.get(session) ?? new Map<string, string>()
    this.#sent.set(session, sent)
    const own = this.#shared.has(session) ? undefined : this.emulated
    const commands = Object.entries(overridesOf(this.emulated, session.type)).map(async ([method, params]) => {
      const wanted = own || !PROCESS_WIDE.includes(method) ? params : undefined
      const next = wanted ?? (sent.has(method) ? RESETS[method] : undefined)
      if (!next || sent.get(method) === JSON.stringify(next)) return
      sent.set(method, JSON.stringify(next))
      await session.send(method, next).catch((error: unknown) => {
        // Its opener has set the same. If it was another run, `watchSharing` says so.
        if (/already in effect/.test(messageOf(error))) return
        if (!/Invalid (?:timezone|locale)/.test(messageOf(error))) throw error
        const [value] = Object.values(next)
        throw new RidealongError(
          'InvalidOption',
          `this browser does not know the time zone or locale ${JSON.stringify(value)}`,
        )
      })
    })
    // A covered page draws no frames, and it is in a frame that media queries take effect.
    if (!session.parent && !this.tab.client.throwaway)
      commands.push(session.send('Emulation.setFocusEmulationEnabled', { enabled: true }))
    return Promise.all(commands)
  }

  #checkOffline({ response }: { response: { url: string; serviceWorkerResponseSource?: string } }): void {
    if (!this.emulated.offline || this.tab.client.throwaway || response.serviceWorkerResponseSource !== 'network')
      return
    const error = new RidealongError(
      'Unsupported',
      `the page is to be \`offline\`, and its service worker has fetched ${response.url}`,
      'In an attached browser that worker serves your own tabs too, so it keeps its network.',
      "Use browser: 'launch' to test what it does offline, or set `serviceWorkers: 'block'`.",
    )
    this.tab.emit('failure', toWireError(error))
  }
}

const emulations = new WeakMap<OwnedTab, TabEmulation>()

export function emulate(tab: OwnedTab, emulated: Emulated, purpose: string): Promise<void> {
  const emulation = emulations.get(tab) ?? new TabEmulation(tab)
  emulations.set(tab, emulation)
  return emulation.apply(emulated, purpose)
}

chrome.tabs.onRemoved.addListener(() => {
  const relying = allTabs().flatMap((tab) => emulations.get(tab) ?? [])
  for (const emulation of relying.filter(({ emulated }) => emulated.locale ?? emulated.timezoneId))
    void Promise.allSettled([emulation.claimProcess()])
})
