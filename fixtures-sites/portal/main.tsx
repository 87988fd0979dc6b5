/** A React portal that draws a button into a window which the page has opened. */
import { useState, type ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { createRoot } from 'react-dom/client'

function Counter(): ReactNode {
  const [count, setCount] = useState(0)
  const [popup, setPopup] = useState<Window | null>(null)
  return (
    <>
      <h1>Count: {count}</h1>
      <button onClick={() => setPopup(window.open('', '', 'width=300,height=200'))}>Pop out</button>
      {popup && createPortal(<button onClick={() => setCount(count + 1)}>Add to {count}</button>, popup.document.body)}
    </>
  )
}

createRoot(document.getElementById('root')!).render(<Counter />)
