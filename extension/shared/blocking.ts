/**
 * A synchronous request is the one way for a blocked page to hear from the worker, whose rules redirect it to a
 * `data:` URL. Without a rule it fails before any look-up: the name is reserved, and browsers refuse the port.
 */
export const MAILBOX = 'https://ridealong.invalid:1/'

/** The sync reply that holds a tab's settings, for documents that came without the marker. */
export const SETTINGS_REPLY = 'settings'

/** What the reply or cookie of a sync request holds until there is an answer. */
export const PENDING = 'pending'

export interface SyncRequest {
  topic: string
  data: unknown
  /** The name of the reply or cookie for the answer. Random, so that the page cannot read the answer itself. */
  key: string
  /** Absent if the document can wait for neither. */
  by?: 'rule' | 'cookie'
}
