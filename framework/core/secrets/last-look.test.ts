import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { looksRandom, randomStringsIn } from '../../shared/random-strings.ts'
import { describeLastLook, lastLook } from './last-look.ts'

const bytes = (seed, length) => createHash('shake256', { outputLength: length }).update(String(seed)).digest()
const hex = (seed) => bytes(seed, 20).toString('hex')
const uuid = (seed) => hex(seed).replace(/(.{8})(.{4}).(...).(...)(.{12}).*/, '$1-$2-4$3-a$4-$5')

function archive(...calls) {
  const entries = calls.map(({ url, sent, answer = '', type = 'application/json', ...rest }, index) => ({
    startedDateTime: new Date(1000 * index).toISOString(),
    timings: { wait: 1 },
    request: {
      method: sent ? 'POST' : 'GET',
      url: `https://shop.example${url}`,
      headers: [],
      ...(sent && { postData: { mimeType: 'application/json', text: JSON.stringify(sent) } }),
    },
    response: {
      headers: [],
      content: { mimeType: type, text: typeof answer === 'string' ? answer : JSON.stringify(answer) },
    },
    _resourceType: type === 'text/html' ? 'document' : 'fetch',
    ...rest,
  }))
  return { log: { entries } } as never
}

describe('a string looks random', () => {
  test.for([
    ['hex', 8],
    ['hex', 20],
    ['base64', 18],
    ['base64', 32],
    ['base64url', 24],
  ] as const)('in %s of %i bytes, nearly always', ([encoding, length]) => {
    const drawn = Array.from({ length: 2000 }, (_, seed) => bytes(seed, length).toString(encoding))
    expect(drawn.filter((it) => !looksRandom(it)).length).toBeLessThan(6)
    expect(drawn.filter((it) => randomStringsIn(`"${it}"`)[0]?.value !== it).length).toBeLessThan(40)
  })

  test.for([
    'ORD-2026-000123456',
    '2026-12-26T12:30:00.000Z',
    'checkout-web-frontend-v2',
    'getElementsByTagNameNS',
    'XMLHttpRequestUpload',
    'application/vnd.api+json',
    '/home/ann/projects/token-service/specs',
    'MAX_UPLOAD_LENGTH_EXCEEDED',
    'screenshot-1920x1080-light',
    'Donaudampfschifffahrtsgesellschaft',
    '12345678901234567890',
    'linux-x86_64-python3.12',
    'strictNullChecks',
    'displayStringsPrefix',
    'settingsDescription2',
    'validateMQTTPublishTopic',
    'createBtwnValueField2',
    'getTiddlerBacktranscludes',
    'diffCommonPrefix=',
  ])('but not %s', (text) => {
    expect(looksRandom(text)).toBe(false)
  })
})

describe('the last look', () => {
  function session(run) {
    const [key, user, note, blob] = [hex(`key${run}`), uuid(`user${run}`), uuid(`note${run}`), bytes(run, 32)]
    const signed = `Zk9+${blob.toString('base64').replace(/\W/g, 'x').slice(0, 30)}/Qw7=`
    const frame = Buffer.concat([Buffer.from([0, 0, 200, 1]), Buffer.from(`{"parent":"${note}"}`)])
    const har = archive(
      { url: `/users/${user}`, answer: { row: `user-${user}`, sha1: key, signed } },
      { url: `/notes?with=${encodeURIComponent(signed)}`, sent: { id: note }, answer: `{"url":"\\/notes\\/${note}"}` },
      { url: '/ws', _webSocketMessages: [{ type: 'receive', time: 9, opcode: 2, data: frame.toString('base64') }] },
    )
    const storage = [{ name: `draft:${user}`, value: JSON.stringify({ user }) }]
    const events = [{ type: 'navigation', t: 1, url: `/users/${user}` }] as never
    return { values: [key, user, note, signed.slice(4, 30)], key, look: lastLook({ har, storage, events }) }
  }

  test('gives each string one stand-in of its shape, in the archive, the storage and the recording', () => {
    const { values, key, look } = session(1)
    const [first, second, socket] = (look.written.har as any).log.entries
    const frame = Buffer.from(socket._webSocketMessages[0].data, 'base64')
    for (const value of values) expect(JSON.stringify(look.written) + frame.toString()).not.toContain(value)

    const user = first.request.url.split('/').at(-1)
    const { row, sha1, signed } = JSON.parse(first.response.content.text)
    const note = JSON.parse(second.request.postData.text).id
    expect(user).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/)
    expect(sha1).toMatch(/^[\da-f]{40}$/)
    expect(row).toBe(`user-${user}`)
    expect(look.written.storage).toEqual([{ name: `draft:${user}`, value: `{"user":"${user}"}` }])
    expect(look.written.events).toMatchObject([{ url: `/users/${user}` }])
    expect(new URL(second.request.url).searchParams.get('with')).toBe(signed)
    expect(JSON.parse(second.response.content.text).url).toBe(`/notes/${note}`)
    expect(frame).toEqual(Buffer.concat([Buffer.from([0, 0, 200, 1]), Buffer.from(`{"parent":"${note}"}`)]))
    expect(look.replace(`getByText('${key}')`)).toBe(`getByText('${sha1}')`)
    expect(describeLastLook(look)).toEqual(['4 random-looking strings got stand-ins.'])
  })

  test('writes the same from one recording to the next', () => {
    expect(session(2).look.written).toEqual(session(1).look.written)
  })

  test('keeps and lists what a replay depends on, and never prints the whole of it', () => {
    const [inSpec, shortened, inCode, derived, configured, wrapped] = [1, 2, 3, 4, 5, 6].map(hex)
    const har = archive(
      { url: '/', type: 'text/html', answer: `<script>app = { project: "${configured}" }</script>` },
      { url: '/app.js', type: 'text/javascript', answer: `if (plan === "${inCode}") upgrade()` },
      {
        url: `/graphql?project=${configured}`,
        sent: { query: derived },
        answer: { order: inSpec, commit: shortened, plan: inCode, node: btoa(`User:${wrapped}`) },
      },
    )
    const look = lastLook({ har }, { keep: [`goto('/orders/${inSpec}'); getByText('${shortened.slice(0, 7)}')`] })
    expect(look.written.har).toEqual(har)
    expect(describeLastLook(look)).toEqual([
      '6 random-looking strings had to stay. If one is a secret, add it to the `secrets` option and record again:',
      `  ${configured.slice(0, 4)}…: "project" in the answer to GET / (a live document would send it again)`,
      `  ${derived.slice(0, 4)}…: "query" in POST /graphql (the page sends it by itself)`,
      `  ${inSpec.slice(0, 4)}…: "order" in the answer to POST /graphql (the spec names it)`,
      `  ${shortened.slice(0, 4)}…: "commit" in the answer to POST /graphql (the spec names it)`,
      `  ${inCode.slice(0, 4)}…: "plan" in the answer to POST /graphql (the front end has it too)`,
      `  ${wrapped.slice(0, 4)}…: "node" in the answer to POST /graphql (the page may decode it)`,
    ])
  })

  test('leaves JSON and a page’s script valid', () => {
    const script = `const mask = 0x${hex(1)}; function x${hex(2)}() {}; function y${hex(3)}() {}; '0123456789abcdef'`
    const har = archive({ url: '/', type: 'text/html', answer: script }, { url: '/rate', answer: [1 / 3e7] })
    const [page, rate] = (lastLook({ har }).written.har as any).log.entries.map((it) => it.response.content.text)
    expect(page).toMatch(/^const mask = 0x[\da-f]{40}; function [a-z]\w+\(\) {}; function [a-z]/)
    expect(page).not.toContain(hex(1))
    expect(page).toContain('0123456789abcdef')
    expect(JSON.parse(rate)).toEqual([1 / 3e7])
  })

  test('leaves an icon, a date’s format and a function’s name alone', () => {
    const answer = '<path d="M37 30h53v4H27v-4zm0-16h53v4H27v-4z"/> YYYY0MM0DD0hh0mm0ssXXX gl.uniformMatrix4x3fv(a)'
    expect(lastLook({ har: archive({ url: '/', type: 'text/html', answer }) })).toMatchObject({ replaced: 0, kept: [] })
  })

  test('keeps what the live part of a replay has too', () => {
    const har = archive({ url: '/orders', answer: { id: hex(1) } })
    const look = lastLook({ har }, { live: [`<a href="/orders/${hex(1)}">`] })
    expect(look.written.har).toEqual(har)
    expect(look.kept).toMatchObject([{ why: 'the live site has it too' }])
  })

  test('leaves the front end, pictures and encoded text alone, and says nothing of them', () => {
    const picture = bytes(7, 90).toString('base64')
    const page = `<script src="/main.${hex(8)}.js" integrity="sha384-${bytes(9, 48).toString('base64')}"></script>
      <img src="data:image/gif;base64,${picture}">`
    const har = archive(
      { url: '/', type: 'text/html', answer: page },
      { url: `/main.${hex(8)}.js`, type: 'text/javascript', answer: `const table = "${hex(10)}"` },
      { url: '/file', answer: { content: btoa('# Tea\n\nBrew it for three minutes.'), order: 'ORD-2026-000123456' } },
    )
    const look = lastLook({ har })
    expect(look.written.har).toEqual(har)
    expect(describeLastLook(look)).toEqual([])
  })
})

test("a page's drawings and code get no stand-in, and a key beside them does", () => {
  const source =
    '<path d="M4.4-3.582-7.992c0-4.41h80c4v-8h1c3-4z"/><script>if (0x1fffffffffffff < n) dmp.diff_c2l_x86_v2b(a)</script>'
  const { written, replaced } = lastLook({ har: archive({ url: '/', type: 'text/html', answer: source + hex(1) }) })
  expect(JSON.stringify(written)).toContain(JSON.stringify(source).slice(0, -1))
  expect(replaced).toBe(1)
})
