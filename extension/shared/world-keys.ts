/** `Symbol.for` keys on the global object of a page's own world. */
export const HOOKS_KEY = 'ridealong'
/** Holds the settings for hooks that are injected after a document has started. */
export const LATE_SETTINGS_KEY = 'ridealong.late'
