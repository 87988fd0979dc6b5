import { POPUP_PORT, type PopupRequest, type PopupState } from '../shared/popup-messages.ts'

interface Summary {
  state: string
  detail: string
  tone?: 'good' | 'bad'
}

function summarise({ connection, problem = '', stopped, tabs }: PopupState): Summary {
  if (stopped) return { state: 'Stopped', detail: 'No test can use this browser until you resume.', tone: 'bad' }
  switch (connection) {
    case 'connected': {
      const detail = tabs === 0 ? 'No test is running.' : `Tests have ${tabs} ${tabs === 1 ? 'page' : 'pages'} open.`
      return { state: 'Connected', detail, tone: 'good' }
    }
    case 'waiting':
      return { state: 'Ready', detail: 'Connects when you start a test.' }
    case 'refused':
      return { state: 'Refused a connection', detail: problem, tone: 'bad' }
    case 'unpaired':
      return { state: 'Not paired', detail: 'Run “ridealong setup”, and load the folder that it names.', tone: 'bad' }
  }
}

const part = <E extends HTMLElement>(id: string): E => document.getElementById(id) as E
const profile = part<HTMLInputElement>('profile')
const button = part<HTMLButtonElement>('stop')
const port = chrome.runtime.connect({ name: POPUP_PORT })
const ask = (request: PopupRequest): void => port.postMessage(request)

async function showLoan({ request, lent, stopped }: PopupState): Promise<void> {
  const [{ id = -1, url = '' } = {}] = await chrome.tabs.query({ active: true, currentWindow: true })
  const isLent = lent.includes(id)
  const lendButton = part<HTMLButtonElement>('lend')
  part('loan').hidden = stopped || (!isLent && !request)
  part('loan-detail').textContent = isLent
    ? 'This tab is lent. It will be given back, not closed.'
    : `“${request?.purpose}” asks for a tab. It can then read and use that tab, wherever it goes, until it ends.`
  lendButton.textContent = isLent ? 'Take this tab back' : 'Lend this tab'
  lendButton.disabled = !isLent && !/^(?:https?|file):/.test(url)
  lendButton.onclick = (): void => ask(isLent ? { takeBack: id } : { lend: id, request: request!.id })
}

port.onMessage.addListener((current: PopupState) => {
  void showLoan(current)
  const { state, detail, tone = '' } = summarise(current)
  part('state').textContent = state
  part('state').dataset.tone = tone
  part('detail').textContent = detail
  part('scripts').hidden = current.userScripts
  if (document.activeElement !== profile) profile.value = current.profile
  button.textContent = current.stopped ? 'Resume' : 'Stop'
  button.className = current.stopped ? '' : 'stop'
  button.onclick = (): void => ask({ stop: !current.stopped })
})
profile.addEventListener('change', () => ask({ rename: profile.value }))

const OPTIONAL = { permissions: chrome.runtime.getManifest().optional_permissions } as chrome.permissions.Permissions
const showTraces = (granted: boolean): void => void (part('traces').hidden = granted)
void chrome.permissions.contains(OPTIONAL).then(showTraces)
// Chrome asks the person only from a click of theirs.
part('tidy').addEventListener('click', () => void chrome.permissions.request(OPTIONAL).then(showTraces))
