const $ = (selector) => document.querySelector(selector)
const say = (text) => ($('[role=status]').textContent = text)
const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))

async function api(method, path, body) {
  const headers = { authorization: `Bearer ${localStorage.token}`, 'content-type': 'application/json' }
  return (await fetch(`/api/${path}`, { method, headers, body: JSON.stringify(body) })).json()
}

async function showTeas() {
  const teas = await api('GET', `teas?${Date.now()}`)
  const link = ({ name, url }) => Object.assign(document.createElement('a'), { textContent: name, href: url })
  $('ul').replaceChildren(...teas.map((tea) => document.createElement('li').appendChild(link(tea)).parentNode))
}

async function addTea() {
  await api('POST', 'teas', { name: $('input').value, at: new Date() })
  if (location.pathname === '/new') location.assign('/?added')
  else await showTeas()
}

async function blend() {
  const [base, flavour] = [crypto.randomUUID(), `part-${crypto.randomUUID().slice(-12)}`]
  const parts = { [base]: { name: 'Assam' }, [flavour]: { name: 'Bergamot', over: base } }
  await api('PUT', `blends/${base}`, { parts, top: flavour })
  const saved = await api('GET', `blends/${base}`)
  say(`${parts[saved.top].name} over ${parts[saved.parts[flavour].over].name}`)
}

function brew() {
  const socket = Object.assign(new WebSocket(`${location.origin.replace('http', 'ws')}/api/kettle`), {
    binaryType: 'arraybuffer',
  })
  const [first, second] = [crypto.randomUUID(), crypto.randomUUID()]
  socket.onopen = () => socket.send(JSON.stringify({ id: first, cups: 2 }))
  socket.onmessage = ({ data }) => {
    if (typeof data === 'string' && JSON.parse(data).id === first)
      socket.send(new Uint8Array([255, ...new TextEncoder().encode(second)]))
    else if (new TextDecoder().decode(data.slice(1)) === second) say(`${new Uint8Array(data)[0]} ml`)
  }
}

$('h1').textContent = (await (await fetch('/words.json')).json()).title
$('#today').textContent = new Date().toLocaleString(undefined, { dateStyle: 'full' })
if (localStorage.token) {
  const { name } = JSON.parse(atob(localStorage.token.split('.')[1].replaceAll('-', '+').replaceAll('_', '/')))
  const database = await result(indexedDB.open('tea-room'))
  const table = await result(database.transaction('settings').objectStore('settings').get('table'))
  $('#add').onclick = addTea
  $('#blend').onclick = blend
  $('#brew').onclick = brew
  $('#close').onclick = () => api('POST', 'closing').then(() => location.reload())
  if (location.pathname !== '/new') await showTeas()
  $('#who').textContent = `${name} at table ${table}`
  // An autosave, which never says the same twice.
  setTimeout(() => void api('PUT', 'layout', { uptime: performance.now() % 100 }).catch(console.warn), 150)
} else $('#who').textContent = 'Signed out'
