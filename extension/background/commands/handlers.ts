import { cancelCalls } from '../documents/document-port.ts'
import { emulationHandlers } from '../emulation/handlers.ts'
import { hasNeighbours } from '../guest/neighbours.ts'
import { assertMayReload } from '../guest/resubmission.ts'
import type { WorkerHandlers } from '../hub/client.ts'
import { status } from '../hub/status.ts'
import { beginOsInput, endOsInput, whereabouts } from '../input/os.ts'
import { playTrusted } from '../input/trusted.ts'
import { traverse } from '../navigation/history.ts'
import { goto } from '../navigation/navigation.ts'
import { netHandlers } from '../net/handlers.ts'
import { popupHandlers } from '../popups/handlers.ts'
import { addCookie, readCookies, removeCookie } from '../profile/cookies.ts'
import { enterOrigin } from '../profile/empty-page.ts'
import { assertThrowaway, closeWindows, resetProfile, seedStorage } from '../profile/throwaway.ts'
import { noteGoto, setRecording } from '../recorder/recording.ts'
import { screenshotHandlers } from '../screenshot/index.ts'
import { videoHandlers } from '../screenshot/video.ts'
import { answerDialog } from '../scripts/dialogs.ts'
import { canRunUserScripts, evaluate } from '../scripts/evaluate.ts'
import { setInitScript } from '../scripts/scripts.ts'
import { borrow, withdraw } from '../tabs/lending.ts'
import { configureTab } from '../tabs/marking.ts'
import { allTabs, tabOf } from '../tabs/tabs.ts'
import { retireTab, takeSpare } from '../windows/spare-window.ts'
import { setViewport } from '../windows/viewport.ts'
import { closeTab, openWindow } from '../windows/windows.ts'

export const handlers: WorkerHandlers = {
  ...screenshotHandlers,
  ...videoHandlers,
  ...netHandlers,
  ...emulationHandlers,
  ...popupHandlers,
  'tab.open': async ({ viewport, ...plan }, client) => ({
    tab: (await openWindow(client, viewport, plan, await takeSpare(viewport))).id,
  }),
  'tab.close': ({ tab, retire }, client) =>
    (retire ? retireTab : closeTab)(tabOf(client, tab), 'close() was called, or its test has ended'),
  'tab.resize': ({ tab, viewport }, client) => setViewport(tabOf(client, tab), viewport),
  'tab.configure': ({ tab, settings }, client) => configureTab(tabOf(client, tab), settings),
  'tab.cancel': ({ tab, key }, client) => cancelCalls(tabOf(client, tab).ports.values(), key),
  'tab.goto': ({ tab, url, ...options }, client) => {
    noteGoto(tabOf(client, tab), url)
    return goto(tabOf(client, tab), url, options)
  },
  'tab.traverse': ({ tab, delta, ...options }, client) => {
    if (delta === 0) assertMayReload(tabOf(client, tab))
    return traverse(tabOf(client, tab), delta, options)
  },
  'tab.hasNeighbours': ({ tab, frame, own }, client) => hasNeighbours(tabOf(client, tab), frame, own),
  'tab.evaluate': (params, client) => evaluate(tabOf(client, params.tab), params),
  'scripts.setInit': ({ tab, source }, client) => setInitScript(tabOf(client, tab), source),
  'scripts.settle': ({ tab, document, ...args }, client) =>
    tabOf(client, tab).ports.get(document)?.post({ toPage: 'settleBinding', args }),
  'dialog.answer': ({ tab, id, ...answer }, client) => answerDialog(tabOf(client, tab), id, answer),

  'input.debugger': (params, client) => playTrusted(tabOf(client, params.tab), params),
  'input.windowPosition': ({ tab }, client) => whereabouts(tabOf(client, tab)),
  'input.osBegin': (params, client) => beginOsInput(tabOf(client, params.tab), params),
  'input.osEnd': ({ tab }, client) => endOsInput(tabOf(client, tab)),

  'recorder.set': ({ tab, state }, client) => setRecording(tabOf(client, tab), state),
  'tab.present': async ({ tab }, client) => {
    await chrome.windows.update(tabOf(client, tab).windowId, { focused: true })
  },
  'tab.borrow': borrow,
  'tab.withdraw': (_params, client) => withdraw(client),

  'profile.cookies': ({ urls }, client) => readCookies(client, urls),
  'profile.addCookies': async ({ cookies }, client) => {
    assertThrowaway(client, 'set cookies')
    await Promise.all(cookies.map(addCookie))
  },
  'profile.removeCookies': async ({ cookies }, client) => {
    assertThrowaway(client, 'clear cookies')
    await Promise.all(cookies.map(removeCookie))
  },
  'profile.enterOrigin': ({ tab, origin, timeout }, client) => enterOrigin(tabOf(client, tab), origin, timeout),
  'profile.seedStorage': ({ origins }, client) => {
    assertThrowaway(client, 'replace stored data')
    return seedStorage(origins)
  },
  'profile.closeWindows': (_params, client) => {
    assertThrowaway(client, 'close all windows')
    return closeWindows()
  },
  'profile.reset': (_params, client) => {
    assertThrowaway(client, 'clear stored data')
    return resetProfile()
  },
  'profile.status': async () => ({
    userScripts: await canRunUserScripts(),
    stopped: status.stopped,
    tabs: allTabs().length,
    tidy: await chrome.permissions.contains({ permissions: ['history', 'privacy'] }),
  }),
}
