/** `Symbol.for` keys on the global object of a page's own world. */
export const HOOKS_KEY = 'ridealong'
/** Holds the settings for hooks that are injected after a document has started. */
export const LATE_SETTINGS_KEY = 'ridealong.late'

/** A page names the windows that it has opened by random keys, and these two by these. */
export const OPENER = 'opener'
export const SELF = 'self'
