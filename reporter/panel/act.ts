import { PANEL_ACT, type PanelAction } from '../model/panel.ts'

export function act(action: PanelAction): void {
  ;(Reflect.get(window, PANEL_ACT) as (json: string) => void)(JSON.stringify(action))
}
