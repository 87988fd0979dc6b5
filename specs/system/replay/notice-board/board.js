const $ = (selector) => document.querySelector(selector)
const api = async (method, path, body) => (await fetch(`/api/${path}`, { method, body: JSON.stringify(body) })).json()
const show = (notice) => $('ul').append(Object.assign(document.createElement('li'), { textContent: notice }))

void fetch('/analytics/collect', { method: 'POST', body: String(performance.now()) })

const nonce = crypto.randomUUID()
const { accessToken } = await api('GET', `token?nonce=${nonce}`)
const { name, ...claims } = JSON.parse(atob(accessToken.split('.')[1].replaceAll('-', '+').replaceAll('_', '/')))
if (claims.nonce !== nonce || Math.abs(claims.iat * 1000 - Date.now()) > 600_000) throw new Error('Not my token')
for (const notice of await api('GET', 'notices')) show(notice)
$('textarea').value = (await api('GET', 'draft')).text

let saving
$('textarea').oninput = () => {
  clearTimeout(saving)
  saving = setTimeout(async () => {
    await api('PUT', 'draft', { text: $('textarea').value })
    $('[role=status]').textContent = 'Saved'
  }, 150)
}
$('button').onclick = () => api('POST', 'notices', { text: $('input').value })

// A frame begins with the length of its JSON.
const sessionId = crypto.randomUUID()
const socket = Object.assign(new WebSocket(`ws://${location.host}/api/live`), { binaryType: 'arraybuffer' })
socket.onopen = () => socket.send(JSON.stringify({ sessionId }))
socket.onmessage = ({ data }) => {
  const message = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 1, new Uint8Array(data)[0])))
  if (message.notice) show(message.notice)
  else if (message.sessionId === sessionId) $('#who').textContent = name
}
