import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { expect } from 'ridealong'
import { test } from './own-site.ts'

test("a context's proxy gets its requests and its password, and the next context's does not", async ({
  browser,
  site,
}) => {
  const proxied = site.serve('/', 'Direct')
  // A proxy is asked for the whole URL.
  site.handle(proxied, ({ headers }, response) =>
    headers['proxy-authorization'] === `Basic ${btoa('ada:earl-grey-1830')}`
      ? response.writeHead(200, { 'content-type': 'text/html' }).end('Proxied')
      : response.writeHead(407, { 'proxy-authenticate': 'Basic realm="Office"' }).end(),
  )
  const proxy = { server: site.otherOrigin, username: 'ada', password: 'earl-grey-1830' }
  const texts = []
  for (const options of [{ proxy }, { proxy: { ...proxy, bypass: 'localhost' } }, {}]) {
    const page = await browser.newPage(options)
    texts.push(await (await page.goto(proxied))!.text())
    await page.context().close()
  }
  expect(texts).toEqual(['Proxied', 'Direct', 'Direct'])
})

test("a response has its server's certificate", async ({ browser, site }) => {
  const command = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=Teahouse -keyout -'
  const pem = execFileSync('openssl', command.split(' '), { stdio: 'pipe' })
  const server = createServer({ key: pem, cert: pem }, (_request, response) => response.end('Secure'))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  try {
    const page = await browser.newPage({ ignoreHTTPSErrors: true })
    const response = await page.goto(`https://127.0.0.1:${(server.address() as AddressInfo).port}/`)
    const details = await response!.securityDetails()
    expect(details).toMatchObject({ issuer: 'Teahouse', subjectName: 'Teahouse', protocol: 'TLS 1.3' })
    expect(details!.validTo! - details!.validFrom!).toBe(2 * 86_400)
    expect((await (await page.goto(site.serve('/', 'Plain')))!.securityDetails())?.issuer).toBeUndefined()
  } finally {
    server.close().closeAllConnections()
  }
})
