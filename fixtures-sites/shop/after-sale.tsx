import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { Order } from './model.ts'

function Tracking({ id }: { id: number }): ReactNode {
  const [stage, setStage] = useState('')
  useEffect(() => {
    const source = new EventSource(`/shop/api/tracking?order=${id}`)
    source.addEventListener('stage', ({ data }) => setStage((JSON.parse(data) as { stage: string }).stage))
    return () => source.close()
  }, [id])
  return <p role="status">{stage && `Your parcel is ${stage}`}</p>
}

function HelpDesk(): ReactNode {
  const [lines, setLines] = useState<string[]>([])
  const socket = useRef<WebSocket>(undefined)
  useEffect(() => {
    socket.current = new WebSocket('/shop/api/desk')
    socket.current.onmessage = ({ data }) => setLines((old) => [...old, (JSON.parse(data) as { text: string }).text])
    return () => socket.current?.close()
  }, [])
  const ask = (fields: FormData): void =>
    socket.current?.send(JSON.stringify({ from: 'customer', text: fields.get('question') }))
  return (
    <form aria-label="Help desk" action={ask}>
      <div role="log">
        {lines.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </div>
      <label>
        Question <input name="question" />
      </label>
      <button disabled={lines.length === 0}>Send</button>
    </form>
  )
}

/** As apps do it: a link that is never in the document, to a blob that is revoked at once. */
function saveReceipt(order: Order): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(order)], { type: 'application/json' }))
  Object.assign(document.createElement('a'), { href, download: `receipt-${order.id}.json` }).click()
  URL.revokeObjectURL(href)
}

export function AfterSale({ order }: { order: Order }): ReactNode {
  const [shown, setShown] = useState<'tracking' | 'desk'>()
  return (
    <>
      <button onClick={() => setShown('tracking')}>Track parcel</button>{' '}
      <button onClick={() => setShown('desk')}>Ask for help</button>{' '}
      <button onClick={() => saveReceipt(order)}>Save receipt</button>
      {shown === 'tracking' && <Tracking id={order.id} />}
      {shown === 'desk' && <HelpDesk />}
    </>
  )
}
