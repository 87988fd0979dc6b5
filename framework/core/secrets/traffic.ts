/** Teaches the redactor the secrets in a page's traffic as it passes, so that they go from all other text too. */
import { isSecretName } from './names.ts'
import { redactor } from './redactor.ts'
import { findInBundle, splitAtScripts } from './shapes.ts'

/** Most traffic has none of these, and is not worth parsing. */
const HINT =
  /token|secret|pass|pwd|key|auth|sess|[cx]srf|jwt|cookie|credential|sig|bearer|[?&](?:code|sid|ticket)=|"code": ?"[^"]{16}|(?:recovery|backup)_?codes/i

const seenHeaders = new Set<string>()

export function learnFromHeaders(headers: [name: string, value: string][]): void {
  for (const [name, value] of headers) {
    if (/^location$/i.test(name)) learnFromText(value)
    // A socket can have no header of its own, so a token travels as the protocol after one that names it.
    if (/^sec-websocket-protocol$/i.test(name))
      redactor.discover(value.split(/, */).map((it, i, all) => [it, all[i + 1]]))
    if (!isSecretName(name) || seenHeaders.has(name + value)) continue
    if (seenHeaders.size > 1000) seenHeaders.clear()
    seenHeaders.add(name + value)
    redactor.discover([name, value])
  }
}

export function learnFromText(text: string): void {
  if (HINT.test(text)) redactor.discover(text)
}

/** `text` is how the console prints `values`. */
export function learnFromLogged(text: string, values: () => unknown): void {
  if (HINT.test(text)) redactor.discover(values())
}

export function learnFromBody(
  body: { size: number; contentType: string; text(): string; value(): unknown },
  sent = false,
): void {
  // In code, `token: 'identifier'` is a name in a program and not a secret.
  if (body.size === 0 || /script|css|^(?:image|font|audio|video)/.test(body.contentType)) return
  if (body.contentType.startsWith('text/html')) learnFromHtml(body.text())
  else if (HINT.test(body.text())) redactor.discover(body.value(), { sent })
}

export function learnFromHtml(html: string): void {
  splitAtScripts(html).forEach((part, index) => {
    if (index % 2 === 0) learnFromText(part)
    else for (const span of findInBundle(part)) redactor.learn(part.slice(...span))
  })
}
