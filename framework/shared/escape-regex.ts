/** The source of a regular expression that finds `text`, and that may stand between slashes on one line. */
export function escapeRegex(text: string): string {
  return text
    .replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')
    .replace(
      /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
}
