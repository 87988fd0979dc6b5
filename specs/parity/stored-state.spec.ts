import { createPublicKey, createHash, verify } from 'node:crypto'
import { expect, type Page } from 'ridealong'
import { test } from './own-site.ts'

const REGISTER = `navigator.credentials.create({ publicKey: {
  challenge: new Uint8Array(16), rp: { name: 'Shop' }, user: { id: new Uint8Array([7]), name: 'ada', displayName: 'Ada' },
  pubKeyCredParams: [{ type: 'public-key', alg: -7 }], authenticatorSelection: { residentKey: 'required' },
} }).then(({ id }) => id)`

const SIGN_IN = `navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } }).then(({ id, response }) =>
  [id, ...['authenticatorData', 'clientDataJSON', 'signature'].map((name) => [...new Uint8Array(response[name])])])`

/** Checks the signature as a server would. */
async function signsIn(page: Page, { id, publicKey }: { id: string; publicKey: string }) {
  const [used, ...parts] = await page.evaluate<[string, ...number[][]]>(SIGN_IN)
  const [data, client, signature] = parts.map((bytes) => Buffer.from(bytes))
  const key = createPublicKey({ key: Buffer.from(publicKey, 'base64url'), type: 'spki', format: 'der' })
  return (
    used === id &&
    verify('sha256', Buffer.concat([data!, createHash('sha256').update(client!).digest()]), key, signature!)
  )
}

test('a virtual passkey signs in, in each page of its context', async ({ context, page, site }) => {
  const passkey = await context.credentials.create('localhost', { signCount: 4 })
  await context.credentials.install()
  for (const each of [page, await context.newPage()]) {
    await each.goto(site.serve('/', 'Shop'))
    expect(await signsIn(each, passkey)).toBe(true)
  }
  expect(await context.credentials.get({ rpId: 'localhost' })).toEqual([{ ...passkey, signCount: 6 }])
  await context.credentials.delete(passkey.id)
  expect(await context.credentials.get()).toEqual([])
  await expect(page.evaluate(SIGN_IN)).rejects.toThrow()
})

test("a storage state carries a page's passkey and its private files", async ({ browser, site }) => {
  const [first, url] = [await browser.newContext(), site.serve('/', 'Shop')]
  await first.credentials.install()
  const page = await first.newPage()
  await page.goto(url)
  const id = await page.evaluate(REGISTER)
  await page.evaluate(`(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('notes', { create: true })
    const file = await (await folder.getFileHandle('tea.txt', { create: true })).createWritable()
    await file.write('Sencha')
    await file.close()
  })()`)
  const storageState: any = await first.storageState({ credentials: true, opfs: true })
  await first.close()
  const opfs = [
    { path: 'notes', type: 'directory' },
    { path: 'notes/tea.txt', type: 'file', base64: btoa('Sencha') },
  ]
  expect(storageState).toMatchObject({ credentials: [{ id, rpId: 'localhost' }], origins: [{ opfs }] })

  const later = await browser.newPage({ storageState })
  await later.goto(url)
  expect(await signsIn(later, storageState.credentials[0])).toBe(true)
  expect(await later.context().storageState({ opfs: true })).toMatchObject({ origins: [{ opfs }] })
  await later.context().setStorageState({ cookies: [], origins: [] })
  expect(await later.context().storageState({ opfs: true })).toEqual({ cookies: [], origins: [] })
})
