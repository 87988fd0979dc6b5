import { expect } from 'ridealong'
import { test } from '../parity/own-site.ts'

test.use({ allowOrigins: ['http://localhost:*'] })

test('a call keeps within allowOrigins, also at a redirect', async ({ page, request, site }) => {
  const away = `${site.otherOrigin}/away`
  for (const client of [request, page.request]) {
    await expect(client.get(away)).rejects.toMatchObject({ code: 'OriginNotAllowed' })
    await expect(client.get(site.redirect('/leave', away))).rejects.toMatchObject({ code: 'OriginNotAllowed' })
  }
  expect(site.requestsFor('/away')).toEqual([])
})

test("a call's failure shows no secret that it sent or got", async ({ request, site }) => {
  const [sent, got] = ['7c1e9b2a44d0f3e85a6b', 'f00d41c9e27b8a35d6c0']
  const url = site.serve('/me', `${sent} is not ${got}`, { 'set-cookie': `session=${got}` }, 403)
  const failure = request.get(url, { headers: { authorization: `Bearer ${sent}` }, failOnStatusCode: true })
  await expect(failure).rejects.toThrow('[redacted] is not [redacted]')
  await expect(request.get(url, { body: 'x' } as never)).rejects.toThrow('has no option `body`')
})
