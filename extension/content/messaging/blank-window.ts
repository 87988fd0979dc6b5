const seen = new WeakSet<Window>()

/**
 * Opens a blank window of Chrome's own, and says whether it is a new one. The popup blocker lets a content script
 * through, whereas a synthetic click is no gesture to it.
 */
export function openBlankWindow({ name, features }: { name: string; features: string }): boolean {
  const opened = window.open('', name, features)
  if (!opened || seen.has(opened)) return false
  seen.add(opened)
  try {
    return opened.location.href === 'about:blank'
  } catch {
    // An earlier document has opened it, and it is on another origin now.
    return false
  }
}
