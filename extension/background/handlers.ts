import type { WorkerHandlers } from './client.ts'
import { addCookie, readCookies, removeCookie } from './cookies.ts'
import { answerDialog } from './dialogs.ts'
import { canRunUserScripts, evaluate } from './evaluate.ts'
import { traverse } from './history.ts'
import { beginOsInput, endOsInput, whereabouts } from './input/os.ts'
import { playTrusted } from './input/trusted.ts'
import { borrow, withdraw } from './lending.ts'
import { configureTab } from './marking.ts'
import { goto } from './navigation.ts'
import { netHandlers } from './net/handlers.ts'
import { startPopup } from './popups.ts'
import { noteGoto, setRecording } from './recording.ts'
import { screenshotHandlers } from './screenshot/index.ts'
import { setInitScript } from './scripts.ts'
import { retireTab, takeSpare } from './spare-window.ts'
import { status } from './status.ts'
import { allTabs, tabOf } from './tabs.ts'
import { assertThrowaway, closeWindows, resetProfile, seedStorage } from './throwaway.ts'
import { setViewport } from './viewport.ts'
import { closeTab, openWindow } from './windows.ts'

export const handlers: WorkerHandlers = {
  ...screenshotHandlers,
  ...netHandlers,
  'tab.open': async ({ viewport, ...plan }, client) => ({
    tab: (await openWindow(client, viewport, plan, await takeSpare(viewport))).id,
  }),
  'tab.close': ({ tab, retire }, client) =>
    (retire ? retireTab : closeTab)(tabOf(client, tab), 'close() was called, or its test has ended'),
  'tab.resize': ({ tab, viewport }, client) => setViewport(tabOf(client, tab), viewport),
  'tab.configure': ({ tab, settings }, client) => configureTab(tabOf(client, tab), settings),
  'tab.goto': ({ tab, url, ...options }, client) => {
    noteGoto(tabOf(client, tab), url)
    return goto(tabOf(client, tab), url, options)
  },
  'tab.traverse': ({ tab, delta, ...options }, client) => traverse(tabOf(client, tab), delta, options),
  'tab.evaluate': (params, client) => evaluate(tabOf(client, params.tab), params),
  'popup.start': ({ tab, request }, client) => startPopup(tabOf(client, tab), request),
  'scripts.setInit': ({ tab, source }, client) => setInitScript(tabOf(client, tab), source),
  'scripts.settle': ({ tab, document, ...args }, client) =>
    tabOf(client, tab).ports.get(document)?.post({ toPage: 'settleBinding', args }),
  'dialog.answer': ({ tab, id, ...answer }, client) => answerDialog(tabOf(client, tab), id, answer),

  'input.debugger': (params, client) => playTrusted(tabOf(client, params.tab), params),
  'input.whereabouts': ({ tab }, client) => whereabouts(tabOf(client, tab)),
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
  }),
}
