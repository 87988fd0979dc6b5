export const POPUP_PORT = 'popup'

export interface PopupState {
  connection: 'waiting' | 'connected' | 'refused' | 'unpaired'
  /** Why the connection was refused. */
  problem?: string
  profile: string
  tabs: number
  stopped: boolean
  userScripts: boolean
  /** A command is waiting to be lent a tab. */
  request?: { id: string; purpose: string }
  /** The tabs that are lent now. */
  lent: number[]
}

export type PopupRequest =
  | { stop: boolean }
  | { rename: string }
  | { lend: number; request: string }
  | { takeBack: number }
