/** A program: `oidc-provider` with one user and a sign-in form. Its arguments are MODULES ISSUER CLIENT_JSON. */
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'
import { USER } from './sign-in.ts'

const [modules, issuer, client] = process.argv.slice(2) as [string, string, string]
const { default: Provider } = await import(pathToFileURL(join(modules, 'oidc-provider/lib/index.js')).href)

const provider = new Provider(issuer, {
  clients: [JSON.parse(client)],
  claims: { email: ['email', 'email_verified'], profile: ['preferred_username'] },
  cookies: { keys: [crypto.randomUUID()] },
  // The package's own form takes any password, and loads a font from the internet.
  features: { devInteractions: { enabled: false } },
  findAccount: (_context: unknown, sub: string) => ({
    accountId: sub,
    claims: () => ({ sub, email: `${sub}@example.com`, email_verified: true, preferred_username: sub }),
  }),
})

const form = (message = '') => `<!doctype html><html lang="en"><title>Single sign-on</title>
<h1>Single sign-on</h1>${message}
<form method="post">
  <p><label>Username <input name="username" autocomplete="username"></label>
  <p><label>Password <input name="password" type="password" autocomplete="current-password"></label>
  <p><button>Sign in</button>
</form>`

const serveProtocol = provider.callback()

createServer(async (request, response) => {
  if (!request.url!.startsWith('/interaction/')) return serveProtocol(request, response)
  const show = (html: string) => response.setHeader('content-type', 'text/html; charset=utf-8').end(html)
  if (request.method !== 'POST') return show(form())
  const fields = new URLSearchParams(await text(request))
  if (fields.get('username') !== USER.name || fields.get('password') !== USER.password)
    return show(form('<p role="alert">Wrong username or password</p>'))
  const { params } = await provider.interactionDetails(request, response)
  const grant = new provider.Grant({ accountId: USER.name, clientId: params.client_id })
  grant.addOIDCScope(params.scope)
  const result = { login: { accountId: USER.name }, consent: { grantId: await grant.save() } }
  await provider.interactionFinished(request, response, result)
}).listen(Number(new URL(issuer).port), '127.0.0.1')
