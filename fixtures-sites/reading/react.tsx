import { useState, type ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { createRoot } from 'react-dom/client'

function Editor(): ReactNode {
  const [saved, setSaved] = useState(false)
  return (
    <form id="editor" onSubmit={(event) => event.preventDefault()}>
      <button id="save" onClick={saved ? undefined : () => setSaved(true)} onFocus={() => console.debug('on save')}>
        <span>{saved ? 'Saved' : 'Save'}</span>
      </button>
      {createPortal(<p>In a portal</p>, document.body)}
    </form>
  )
}
Editor.displayName = 'Editor'

createRoot(document.querySelector('#app')!).render(<Editor />)
