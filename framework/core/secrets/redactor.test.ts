import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Redactor } from './redactor.ts'

function knowing(...values: string[]) {
  const redactor = new Redactor()
  for (const value of values) redactor.learn(value)
  return redactor
}

describe('known values', () => {
  const everyUnit = (text, escape) => text.split('').map(escape).join('')
  const escapings = {
    plain: (text) => text,
    url: encodeURIComponent,
    lowerCaseUrl: (text) => encodeURIComponent(text).replace(/%../g, (escape) => escape.toLowerCase()),
    form: (text) => new URLSearchParams({ q: text }).toString().slice(2),
    json: (text) => JSON.stringify(text).slice(1, -1),
    asciiJson: (text) => everyUnit(text, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    html: (text) => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`),
  }
  const escaping = fc.constantFrom(...Object.values(escapings))
  const secret = fc
    .oneof(fc.string({ minLength: 8 }), fc.string({ unit: 'grapheme', minLength: 8 }))
    .map((text) => `7${text}Z`)

  test('go in any two layers of escapes, and the text around them stays', () => {
    const property = fc.property(secret, escaping, escaping, (value, inner, outer) => {
      expect(knowing(value).text(`before ${outer(inner(value))} after`)).toBe('before [redacted] after')
    })
    fc.assert(property, { seed: 4, numRuns: 600 })
  })

  test('go from inside base64, at any offset, in both alphabets, escaped before or after', () => {
    const inner = fc.constantFrom(escapings.plain, escapings.json, escapings.url, escapings.form)
    const alphabet = fc.constantFrom('base64', 'base64url')
    const property = fc.property(
      secret,
      fc.string(),
      fc.string(),
      inner,
      alphabet,
      escaping,
      (value, head, tail, before, kind, after) => {
        const encoded = after(Buffer.from(head + before(value) + tail).toString(kind))
        expect(knowing(value).text(`before ${encoded} after`)).toBe('before [redacted] after')
      },
    )
    fc.assert(property, { seed: 4, numRuns: 600 })
  })

  test('that overlap leave nothing of either', () => {
    expect(knowing('abc123def', 'def456ghi').text('abc123def456ghi!')).toBe('[redacted]!')
  })

  test('that are ordinary words go only where they stand alone', () => {
    const redactor = knowing('test', '1234', 'ab', 'x', '')
    expect(redactor.text(`fill 'test', then 1234, then 'ab'`)).toBe(
      `fill '[redacted]', then [redacted], then '[redacted]'`,
    )
    const ordinary = 'the latest a.test.ts in /test/ has test-id x and 512345 tabs, ab initio'
    expect(redactor.text(ordinary)).toBe(ordinary)
  })

  test('from the option go from inside words too, and patterns match through escapes', () => {
    const redactor = new Redactor()
    redactor.configure(['acme', /DE\d{4} \d{4}/y])
    expect(redactor.text('myacme.example ?iban=DE1234%205678')).toBe('my[redacted].example ?iban=[redacted]')
  })

  test('do not eat the marker', () => {
    const redactor = new Redactor()
    redactor.configure(['redact'])
    expect(redactor.text(redactor.text('redact'))).toBe('[redacted]')
  })
})

test.for([
  [
    'GET /cb?state=1&access_token=abc&x=2#id_token=def',
    'GET /cb?state=1&access_token=[redacted]&x=2#id_token=[redacted]',
  ],
  ['/cb?code=0123456789abcdefgh', '/cb?code=[redacted]'],
  ['/in?next=%2Fa%3Ftoken%3Dabc%26b%3D1', '/in?next=%2Fa%3Ftoken%3D[redacted]%26b%3D1'],
  ['user%5Bpassword%5D=a+b&n=1', 'user%5Bpassword%5D=[redacted]&n=1'],
  ['https://ann:pw@shop.example/', 'https://ann:[redacted]@shop.example/'],
  ['{"user":"ann","newPassword":"a\\"b"}', '{"user":"ann","newPassword":"[redacted]"}'],
  ['"{\\"api_key\\":\\"k\\"}"', '"{\\"api_key\\":\\"[redacted]\\"}"'],
  ["{ clientSecret: 'shh' }", "{ clientSecret: '[redacted]' }"],
  ['Cookie: a=1; b=2\nAccept: */*', 'Cookie: [redacted]\nAccept: */*'],
  ['authorization: Basic YTpi', 'authorization: [redacted]'],
  ['X-CSRF-Token: 9f8e7d6c5b', 'X-CSRF-Token: [redacted]'],
  ['sent Bearer abc.def-123 twice', 'sent Bearer [redacted] twice'],
  ['got eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln.', 'got [redacted].'],
  [`key ghp_${'a1'.repeat(18)}`, 'key [redacted]'],
  ['<meta name="csrf-token" content="abc">', '<meta name="csrf-token" content="[redacted]">'],
  ['form-data; name="password"\r\n\r\nabc\r\n--x', 'form-data; name="password"\r\n\r\n[redacted]\r\n--x'],
])('%j gives itself away', ([text, expected]) => {
  expect(new Redactor().text(text)).toBe(expected)
})

test.for([
  'commit 9f4bd30c1a7e5b2d8f6034a1c9e7b5d3f2a1c0e9',
  "getByTestId('3f2b8c1e-9d4a-4e7b-8a6f-1c2d3e4f5a6b')",
  "getByRole('textbox', { name: 'Password' }) and input[type=password]",
  '/home/ann/projects/token-service/specs/session.spec.ts:12:5',
  '{"max_tokens":"100","token_type":"Bearer","author":"Ann","credentials":"include","nextPageToken":"abc"}',
  '- text: "Password: at least 8 characters"\n- dialog "Cookie settings"',
  'Bearer authentication failed. Authorization: required',
  '/search?code=DE&key=name&q=100%25 class="sk-folding-cube-container-large"',
])('%j is ordinary text', (text) => {
  expect(new Redactor().text(text)).toBe(text)
})

describe('data', () => {
  test('is copied, with secret-named fields and headers blank in every form', () => {
    const original = {
      headers: { Authorization: 'x', accept: 'a' },
      pairs: [['cookie', 'a=1']],
      har: [{ name: 'X-XSRF-TOKEN', value: 'x' }],
      cookies: [{ name: 'theme', value: 'dark' }],
      session: { user: 'ann', pin: 1234, hasPassword: true },
      map: new Map([['password', 'x']]),
    }
    const before = structuredClone(original)
    expect(new Redactor().data(original)).toEqual({
      headers: { Authorization: '[redacted]', accept: 'a' },
      pairs: [['cookie', '[redacted]']],
      har: [{ name: 'X-XSRF-TOKEN', value: '[redacted]' }],
      cookies: [{ name: 'theme', value: '[redacted]' }],
      session: { user: 'ann', pin: '[redacted]', hasPassword: true },
      map: new Map([['password', '[redacted]']]),
    })
    expect(original).toEqual(before)
  })

  test('teaches tokens and session cookies, but not settings or labels', () => {
    const redactor = new Redactor()
    redactor.data({
      authorization: 'Bearer tok3nvalue',
      cookie: 'theme=midnight; sid=s%3Aabc12345',
      password: 'Password',
    })
    expect(redactor.text('tok3nvalue s:abc12345 midnight Password')).toBe('[redacted] [redacted] midnight Password')
  })

  test('survives nesting that is deeper than the stack', () => {
    const nested = JSON.parse(`${'{"a":['.repeat(50_000)}{"token":"x"}${']}'.repeat(50_000)}`)
    expect(JSON.stringify(new Redactor().data(nested))).toContain('[too deep]')
  })

  test('keeps cycles, dates and a key called __proto__', () => {
    const original = Object.assign(JSON.parse('{"__proto__":{"a":1}}'), { when: new Date(0) })
    original.self = original
    const copy = new Redactor().data(original)
    expect(copy.self).toBe(copy)
    expect(copy.when.getTime()).toBe(0)
    expect(Object.keys(copy)).toEqual(['__proto__', 'when', 'self'])
  })
})

test('an error is cleaned in place, and its local frames stay whole', () => {
  const cause = new DOMException('inner hunter22')
  const error = Object.assign(new Error('typed hunter22', { cause }), {
    actual: { a: 'hunter22' },
    expected: 'hunter22',
  })
  error.stack = 'Error: typed hunter22\n    at f (https://a.example/x.js?k=hunter22:1:2)\n    at /hunter22/a.ts:1:2'
  knowing('hunter22').error(error)
  expect(error).toMatchObject({ message: 'typed [redacted]', actual: { a: '[redacted]' }, expected: '[redacted]' })
  expect(error.stack).toBe(
    'Error: typed [redacted]\n    at f (https://a.example/x.js?k=[redacted]:1:2)\n    at /hunter22/a.ts:1:2',
  )
  expect(cause.message).toBe('inner [redacted]')
})

test("a page's inline script loses its credentials, and keeps its code", () => {
  const code = 'fetch(`/a?token=${token}`, { headers: { Authorization: `Bearer ${token}` } })'
  const html = `<script>${code}; cfg = ['Bearer 9f8a7b6c5d4e3f2a', '/out?csrf_token=a1b2c3d4e5f6a7b8']</script>`
  const clean = new Redactor().html(html)
  expect(clean).toContain(code)
  expect(clean).not.toMatch(/9f8a7b6c5d4e3f2a|a1b2c3d4e5f6a7b8/)
})

test.for([
  'CONNECT\naccept-version:1.2\npasscode:PLANTED\nX-CSRF-TOKEN:PLANTED\n\n\0',
  '<wsse:Password Type="text">PLANTED</wsse:Password><access_token>PLANTED</access_token>',
  `expected [ [ 'authToken', 'PLANTED' ] ] to equal []`,
  '+   [\n+     "authToken",\n+     "PLANTED",\n+   ],',
])('a secret goes by the name beside it in %j', (text) => {
  expect(knowing().text(text.replaceAll('PLANTED', 'q81aa72bb63x7'))).toBe(text.replaceAll('PLANTED', '[redacted]'))
})

test('a random value goes by its place', () => {
  const shaped = (it: string) => [
    {
      tokens: { access: it },
      access_tokens: [it],
      recoveryCodes: [it],
      session: { id: it },
      callback: { code: it, redirect_uri: '/' },
    },
    { 'X-RapidAPI-Key': it, 'X-Functions-Key': it },
  ]
  for (const fields of shaped('4/0AX4XfWh81aa72bb63')) {
    for (const [name, value] of Object.entries(fields))
      expect(JSON.stringify(knowing().data({ [name]: value })), name).not.toContain('0AX4')
  }
  const harmless = [
    { code: 'invalid_request_error_2', tokens: 1234, session: { id: 1001, title: 'Keynote' } },
    { code: 'sku-8f3a91bc27d04e55', state: 'shipped', session: { id: '81aa72bb63-81aa72bb63', title: 'Keynote' } },
    { 'X-Idempotency-Key': '81aa72bb63-81aa72bb63', product: { id: '81aa72bb63-81aa72bb63' } },
  ]
  expect(knowing().data(harmless)).toEqual(harmless)
  const source = 'await signIn({ user, password: typed })'
  expect(knowing().text(source)).toBe(source)
})

test('a password that is an ordinary word leaves code, tags and the names of fields whole', () => {
  const redactor = knowing('test', 'password', 'submit')
  const script = 'const {email,password}=form;/@/.test(email)'
  expect(redactor.code(script)).toBe(script)
  const page = (it: string) =>
    `<input type="password" value="${it}"><button type="submit">Go</button><p>${it}</p><script>${script};x="${it}"</script>`
  expect(redactor.html(page('test'))).toBe(page('[redacted]'))
  expect(redactor.data({ password: 'password', test: 'test' })).toEqual({ password: '[redacted]', test: '[redacted]' })
})

test('a token goes from a tree by its label, and other text stays', () => {
  const tree = (it: string) =>
    `- textbox "API token" [ref=e3]: ${it}\n- paragraph:\n  - text: "Client secret:"\n  - code: ${it}\n- text: "Your API key: ${it}"`
  expect(knowing().text(tree('Qm7xK29fLp0aZr5TnW8vYc'))).toBe(tree('[redacted]'))
  const harmless =
    '- textbox "Password": ••••••\n- textbox "Order": Qm7xK29fLp0aZr5TnW8vYc\n- text: "Session: 2026 spring"'
  expect(knowing().text(harmless)).toBe(harmless)
})

test('such a password still goes from wherever a page holds data', () => {
  const redactor = knowing('sunshine', '48291736', '4829')
  const page = `<a class="go" href="/go?u=ada&p=sunshine" data-state='{"typed":"sunshine"}' title=sunshine>
    <!-- login ada sunshine --><script>var otp=4829,n=48291736</script>`
  const saved = [redactor.html(page), redactor.code('cb({"password":"sunshine"})'), redactor.data({ 48291736: 'ok' })]
  expect(JSON.stringify(saved)).not.toMatch(/sunshine|4829/)
  const code = '<b onclick="send({id: 1, token: getToken()})">'
  expect(redactor.html(code)).toBe(code)
})

test('a translation that repeats its name is no secret, unless it is sent', () => {
  const own = new Redactor()
  const labels = { passphrase: 'Passphrase', credentials: 'Credentials', bearer: 'bearer authentication' }
  expect(own.data(labels, { keepLabels: true })).toEqual(labels)
  expect(own.text('Use authentication')).toBe('Use authentication')
  own.discover({ password: 'my long password' }, { sent: true })
  expect(own.text('It is my long password')).toBe('It is [redacted]')
})

test.for(['{ "Authorization": "Basic " + btoa(user) }', '";password=" + password + ";"', '/; csrf_token=([^(;|$)]*)/'])(
  'source code in a page’s data still runs: %s',
  (source) => {
    const page = `<script type="application/json">${JSON.stringify([source])}</script>`
    expect(new Redactor().html(page)).toBe(page)
  },
)
