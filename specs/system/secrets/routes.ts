/** Ways by which a secret, or something that only looks like one, reaches a test. Each has a value of its own. */
import { createHash } from 'node:crypto'

export interface Carrier {
  /** Markup that the server renders. */
  html?: string
  /** Markup that a script draws, from an answer that says nothing of it. */
  drawn?: string
  /** The body of an answer, and a header of it. */
  answer?: unknown
  answerHeader?: [string, string]
  /** What the page sends. */
  path?: string
  header?: [string, string]
  json?: unknown
  form?: Record<string, string>
  /** A message on a socket. */
  frame?: string
  /** Markup of a field whose id is `id`, and into which the value is typed. */
  field?: string
  prompt?: string
  variable?: string
}

export interface Route extends Carrier {
  name: string
  value: string
  isSecret: boolean
  /** An id, which an archive or a recording may swap for a stand-in. */
  isId: boolean
}

export function plant(seed: number): Route[] {
  let count = 0
  const draw = (alphabet: string, length: number) =>
    [...createHash('shake256', { outputLength: length }).update(`${seed} ${count++}`).digest()]
      .map((byte) => alphabet[byte % alphabet.length])
      .join('')
  const [DIGITS, SMALL] = ['0123456789', 'abcdefghijklmnopqrstuvwxyz']
  const hex = (length = 40) => draw(`${DIGITS}abcdef`, length)
  const key = (length = 32) => draw(DIGITS + SMALL + SMALL.toUpperCase(), length)
  const uuid = () => `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`
  const digits = (length = 6) => draw('123456789', length)

  const routes: Route[] = []
  const add = (isSecret: boolean, isId: boolean) => (name: string, value: string, carry: (it: string) => Carrier) =>
    void routes.push({ name, value, isSecret, isId, ...carry(value) })
  const [secret, ordinary, id] = [add(true, false), add(false, false), add(false, true)]
  const table = (headers: string[], cells: string[]) =>
    `<table><tr><th>${headers.join('<th>')}<tr><td>${cells.join('<td>')}</table>`
  const boxes = (label: string) =>
    `<fieldset><legend>${label}</legend>${`<span><input class="id" maxlength="1" size="1"></span>`.repeat(6)}</fieldset>`

  for (const how of ['html', 'drawn']) {
    const shown = (kind: typeof secret, name: string, value: string, markup: (it: string) => string) =>
      kind(`${name} (${how})`, value, (it) => ({ [how]: markup(it) }))
    shown(
      secret,
      'under a message',
      hex(),
      (it) => `<p>Your new token has been generated. Copy it now.</p><div><p>${it}</div>`,
    )
    shown(id, 'a commit after a token', hex(), (it) => `<p>Latest commit</p><p>${it}</p>`)
    shown(secret, 'in a column', key(), (it) => table(['Name', 'Secret key', 'Made'], ['deploy', it, 'today']))
    shown(
      id,
      'an id beside that column',
      uuid(),
      (it) => `<h3>API keys</h3>${table(['Owner', 'Secret key'], [it, '…'])}`,
    )
    shown(secret, 'in a row', key(), (it) => `<table><tr><th>Region<td>North<tr><th>Signing secret<td>${it}</table>`)
    shown(secret, 'in a list of terms', uuid(), (it) => `<dl><dt>API key<dd>${it}</dl>`)
    shown(id, 'the id of a token', uuid(), (it) => `<dl><dt>Token ID<dd>${it}</dl>`)
    shown(
      secret,
      'as code',
      `acme_${key(24)}`,
      (it) => `<h3>API key</h3><button>Copy</button><pre><code>${it}</code></pre>`,
    )
    shown(
      secret,
      'in a sentence',
      `${key(20)}+${key(9)}/${key(12)}=`,
      (it) => `<p>Use <b>this key</b> from now on: <i>${it}</i></p>`,
    )
    shown(secret, 'in a field', key(), (it) => `<label>Webhook secret <input readonly value="${it}"></label>`)
    shown(
      secret,
      'behind a button',
      key(),
      (it) => `<h3>Access token</h3><button data-clipboard-text="${it}">Copy</button>`,
    )
    shown(secret, 'in German', key(), (it) => `<p>Ihr neuer Zugangsschlüssel</p><p>${it}</p>`)
    shown(
      secret,
      'a recovery code',
      `${hex(4)}7-${hex(5)}`,
      (it) => `<h3>Recovery codes</h3><p>Keep them safe.</p><ul><li>${hex(4)}1-${hex(5)}<li>${it}</ul>`,
    )
    shown(secret, 'a backup code', digits(8), (it) => `<h3>Backup codes</h3><pre>${digits(8)}\n${it}</pre>`)
    shown(secret, 'a code on show', digits(), (it) => `<p>Your verification code is ${it}.</p>`)
    shown(secret, 'a hidden field', key(), (it) =>
      how === 'html' ? `<input type="hidden" name="code" value="${it}">` : `<p>Invite code</p><p>${it}</p>`,
    )
    shown(
      ordinary,
      'an order number',
      `ORD-2026-${digits(9)}`,
      (it) => `<p>Your access code is for order</p><p>${it}</p>`,
    )
    shown(ordinary, 'a promo code', `SPRING${digits(2)}`, (it) => `<dl><dt>Promo code<dd>${it}</dl>`)
    shown(ordinary, 'a project key', `storefront-${how}-release`, (it) => `<dl><dt>Key<dd>${it}</dl>`)
  }

  secret('a key', hex(), (it) => ({ answer: { key: it } }))
  secret('a key with an id', uuid(), (it) => ({ answer: { id: 7, name: 'ci', key: it } }))
  secret('access', key(), (it) => ({ answer: { access: it } }))
  secret('refresh', key(), (it) => ({ answer: { data: { refresh: it } } }))
  secret('a setting', key(), (it) => ({ answer: [{ key: 'DEPLOY_TOKEN', value: it }] }))
  secret('a name that only hints', key(), (it) => ({ answer: { tokenPlain: it } }))
  secret('a key in an error', key(), (it) => ({ answer: { error: `Incorrect API key provided: ${it}.` } }))
  secret('a token in an error', hex(), (it) => ({ answer: { message: `The token "${it}" has expired` } }))
  secret('a reset link', key(), (it) => ({ answer: { next: `https://shop.example/reset-password/${it}` } }))
  secret('an invitation', uuid(), (it) => ({ answer: { next: `/teams/tea/invite/${it}` } }))
  secret('a vendor’s shape', `dop_v1_${hex(64)}`, (it) => ({ answer: [it] }))
  secret('base64 that begins like a path', `/${digits(1)}${key(29)}=`, (it) => ({ answer: { token: it } }))
  secret('a CSRF header', key(), (it) => ({ answerHeader: ['x-csrf-token', it] }))
  secret('a cookie named id', hex(32), (it) => ({ answerHeader: ['set-cookie', `id=${it}; HttpOnly; Path=/`] }))
  secret('a session cookie', key(12), (it) => ({ answerHeader: ['set-cookie', `sid=${it}; HttpOnly; Path=/`] }))
  ordinary('a place as a pin', 'Berlin-Mitte', (it) => ({ answer: { pin: it } }))
  ordinary('a pair of coins as a token', 'ETH-USDC', (it) => ({ answer: { token: it } }))
  ordinary('an issue’s key', 'TEA-20417', (it) => ({ answer: { key: it } }))
  ordinary('an error’s code', 'card_declined_by_issuer', (it) => ({ answer: { code: it } }))
  id('a row’s key', uuid(), (it) => ({ answer: { key: it, title: 'Sencha' } }))
  for (const [name, value] of Object.entries({
    lang: 'en-US',
    return_to: '/account/orders/2026/000481',
    last: 'ORD-2026-00048151',
    ship_to: 'ada.lovelace1815@shop.example',
    street: '221 Baker Street London',
  }))
    ordinary(`the cookie ${name}`, value, (it) => ({
      answerHeader: ['set-cookie', `${name}=${encodeURIComponent(it)}; HttpOnly; Path=/`],
    }))

  secret('a segment of a link', hex(), (it) => ({ path: `/password/reset/${it}` }))
  secret('a segment after a user', `${key(6)}-${hex(32)}`, (it) => ({ path: `/accounts/reset/MTI/${it}/` }))
  for (const name of ['token_hash', 'oobCode', 'SAMLart', 'x-vercel-protection-bypass', 'code'])
    secret(`the parameter ${name}`, key(), (it) => ({ path: `/in?${name}=${it}` }))
  secret('OpenID Connect’s form', key(), (it) => ({ form: { code: it, state: 'abc' } }))
  secret('a bypass header', key(), (it) => ({ header: ['x-vercel-protection-bypass', it] }))
  secret('Okta’s scheme', key(42), (it) => ({ header: ['authorization', `SSWS ${it}`] }))
  secret('a scheme with parameters', key(), (it) => ({ header: ['authorization', `Token token="${it}"`] }))
  secret('a bearer token', key(), (it) => ({ header: ['authorization', `Bearer ${it}`] }))
  secret('a code that is sent', digits(), (it) => ({ json: { otp: it } }))
  id('an order in a path', uuid(), (it) => ({ path: `/orders/${it}` }))
  ordinary('a key in a query', 'sort-by-delivery-date', (it) => ({ path: `/list?key=${it}` }))

  secret('a Socket.IO event', hex(), (it) => ({ frame: `42["auth","${it}"]` }))
  secret('a key in a Socket.IO event', key(), (it) => ({ frame: `42/chat,7["auth",{"key":"${it}"}]` }))
  secret('a socket’s message', key(), (it) => ({ frame: `{"type":"hello","access":"${it}"}` }))

  secret('a verification code', digits(), () => ({ field: '<label>Verification code <input class="id"></label>' }))
  secret('a code by its field’s name', digits(), () => ({ field: '<input class="id" name="totp" type="tel">' }))
  secret('six boxes', digits(), () => ({ field: boxes('Enter the code from your phone') }))
  secret('a password', `${key(6)}-tea`, () => ({ field: '<label>Password <input class="id" type="password"></label>' }))
  secret('a pasted key', key(), () => ({ field: '<label>Your licence key <input class="id"></label>' }))
  ordinary('a postal code', digits(), () => ({ field: '<label>Postal code <input class="id"></label>' }))
  secret('a prompt', `${key(6)}-pot`, () => ({ prompt: 'Enter your password to go on' }))

  secret('a variable', key(), () => ({ variable: 'STRIPE_KEY' }))
  ordinary('a project’s key', 'checkout-web', () => ({ variable: 'SONAR_PROJECT_KEY' }))
  return routes
}
