/** Teaches the redactor the secrets in a page's traffic as it passes, so that they go from all other text too. */
import { Parser } from 'htmlparser2'
import { LabelReader, tagOfRole } from '../../shared/labelled-secrets.ts'
import { isSecretField } from './names.ts'
import { redactor } from './redactor.ts'
import { findInBundle, splitAtScripts } from './shapes.ts'

/** Most traffic has none of these, and is not worth parsing. */
const HINT =
  /token|secret|pass|pwd|key|auth|sess|[cx]srf|jwt|cookie|credential|sig|bearer|code|otp|saml|"(?:access|refresh)"|[?&](?:sid|ticket|access)=|reset|recover|verif|confirm|activat|invit|magic|unlock|login|hooks/i

const seenHeaders = new Set<string>()

export function learnFromHeaders(headers: [name: string, value: string][]): void {
  for (const [name, value] of headers) {
    if (/^location$/i.test(name)) learnFromText(value)
    // A socket can have no header of its own, so a token travels as the protocol after one that names it.
    if (/^sec-websocket-protocol$/i.test(name))
      redactor.discover(value.split(/, */).map((it, i, all) => [it, all[i + 1]]))
    if (!isSecretField(name, value) || seenHeaders.has(name + value)) continue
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
  else if (HINT.test(body.text())) {
    // A form's fields are judged as a URL's are: a random `code` in one is OpenID Connect's.
    const isForm = body.contentType.startsWith('application/x-www-form-urlencoded')
    redactor.discover([body.value(), isForm && body.text()], { sent })
  }
}

function labelledInHtml(html: string): Set<string> {
  const reader = new LabelReader()
  // The parser hands a text over in pieces, one for each entity.
  let text = ''
  const flush = (): void => {
    reader.text(text)
    text = ''
  }
  new Parser({
    ontext: (piece) => void (text += piece),
    onopentag(tag, attributes) {
      flush()
      reader.open(tagOfRole(attributes.role) ?? tag, attributes)
    },
    onclosetag() {
      flush()
      reader.close()
    },
    onend: flush,
  }).end(html)
  return reader.secrets
}

export function learnFromHtml(html: string): void {
  for (const secret of labelledInHtml(html)) redactor.learn(secret)
  splitAtScripts(html).forEach((part, index) => {
    if (index % 2 === 0) learnFromText(part)
    else for (const span of findInBundle(part)) redactor.learn(part.slice(...span))
  })
}
