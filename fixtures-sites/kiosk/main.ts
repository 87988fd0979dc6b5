/** A small shop for the report's tests. Ordering Sencha fails on the server, and the page then trips over the answer. */
export {}

const statusLine = document.querySelector('[role=status]')!
let token = ''

function onSubmit(id: string, handle: (fields: object) => Promise<void>): void {
  const form = document.getElementById(id) as HTMLFormElement
  form.addEventListener('submit', (event) => {
    event.preventDefault()
    void handle(Object.fromEntries(new FormData(form)))
  })
}

async function post<T>(path: string, fields: object): Promise<T> {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) }
  const response = await fetch(`/kiosk/api/${path}`, { method: 'POST', headers, body: JSON.stringify(fields) })
  return (await response.json()) as T
}

onSubmit('sign-in', async (fields) => {
  ;({ token } = await post<{ token: string }>('session', fields))
  console.log('signed in with', token)
  const user = document.getElementById('user')!
  user.textContent = `Signed in, key ${token}`
  user.dataset.key = token
})

onSubmit('order', async (fields) => {
  console.info('ordering', JSON.stringify(fields))
  const { order } = await post<{ order: { number: number; note: string } }>('orders', fields)
  statusLine.textContent = `Order ${order.number} placed ${order.note}`
})

document.getElementById('track')!.addEventListener('click', () => {
  const events = new EventSource(`/kiosk/api/progress?key=${token}`)
  events.addEventListener('stage', ({ data }: MessageEvent<string>) => {
    statusLine.textContent = data
    if (data === 'Ready') events.close()
  })
})
