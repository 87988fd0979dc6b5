import { render } from 'preact'
import { PANEL_SHOW, type PanelState } from '../model/panel.ts'
import { Panel } from './panel.tsx'

function show(state: PanelState): void {
  render(<Panel state={state} />, document.body)
}

Object.assign(window, { [PANEL_SHOW]: show })
show({ test: '', steps: [], sources: [], breakpoints: [] })

// Nothing could fill the window again.
addEventListener('keydown', (event) => {
  if (event.key === 'F5' || (event.key === 'r' && (event.ctrlKey || event.metaKey))) event.preventDefault()
})
addEventListener('contextmenu', (event) => getSelection()?.isCollapsed && event.preventDefault())
