import { POPUP_PORT } from '../shared/popup-messages.ts'
import { DOCUMENT_PORT } from '../shared/port-messages.ts'
import { acceptDocument } from './documents/documents.ts'
import './documents/covered.ts'
import './debugger/debugger-bar.ts'
import { resumeAutofill } from './guest/index.ts'
import { stayConnected } from './hub/connection.ts'
import { loadStatus } from './hub/status.ts'
import { answerInputRequests } from './input/requests.ts'
import { canRunUserScripts } from './scripts/evaluate.ts'
import './popups/real-popups.ts'
import { removeAllRules } from './tabs/rule-ids.ts'
import { acceptPopup } from './toolbar/popup-port.ts'
import { closeLeftoverWindows } from './windows/windows.ts'

/** An earlier worker may have been ended in the middle of a run. */
async function clearLeftovers(): Promise<void> {
  await Promise.allSettled([
    closeLeftoverWindows(),
    removeAllRules(),
    resumeAutofill(),
    chrome.scripting.unregisterContentScripts(),
    canRunUserScripts().then((can) => (can ? chrome.userScripts.unregister() : undefined)),
  ])
}

chrome.runtime.onConnect.addListener((port) => {
  if (port.name === DOCUMENT_PORT) acceptDocument(port)
  else if (port.name === POPUP_PORT) void acceptPopup(port)
})

answerInputRequests()

// These only have to exist: Chrome starts the worker for them, with the browser and again if it was ended.
chrome.runtime.onStartup.addListener(() => undefined)
chrome.alarms.onAlarm.addListener(() => undefined)
void chrome.alarms.create('wake', { periodInMinutes: 0.5 })

void Promise.all([loadStatus(), clearLeftovers()]).then(stayConnected)
