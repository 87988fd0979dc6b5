export const POPUP_PORT = 'popup'

export interface PopupState {
  connection: 'waiting' | 'connected' | 'refused' | 'unpaired'
  /** Why the connection was refused. */
  problem?: string
  profile: string
  tabs: number
  stopped: boolean
  userScripts: boolean
}

export type PopupRequest = { stop: boolean } | { rename: string }
