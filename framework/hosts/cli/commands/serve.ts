import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { RidealongError } from '../../../shared/errors.ts'
import { randomToken } from '../../../shared/protocol/handshake.ts'
import { report, type LocalRun, type Output } from '../command-line/command.ts'
import { answer } from '../http/routes.ts'
import { addressFile } from '../live/address.ts'
import { stopSession } from '../live/client.ts'
import type { StartOptions } from '../live/messages.ts'

const MIN_TOKEN_LENGTH = 16

export async function serve({ port = 0, ...start }: StartOptions & { port?: number }, run: LocalRun): Promise<Output> {
  if (!Number.isInteger(port) || port > 65_535) throw new RidealongError('Usage', '--port takes a number up to 65535')
  const given = process.env.RIDEALONG_TOKEN || undefined
  if (given !== undefined && given.length < MIN_TOKEN_LENGTH)
    throw new RidealongError(
      'InvalidOption',
      `RIDEALONG_TOKEN needs at least ${MIN_TOKEN_LENGTH} characters`,
      'Whoever guesses it can use your browser.',
    )
  const token = given ?? randomToken(24)
  const file = addressFile(run.sessionName)
  const joinsSession = existsSync(file)

  const server = createServer((request, response) => void answer(request, response, { ...run, token, start }))
  const [listening] = await Promise.allSettled([once(server.listen(port, '127.0.0.1'), 'listening')])
  if (listening.status === 'rejected')
    throw new RidealongError('PortTaken', `could not listen on port ${port}`, 'Choose another, or leave --port out.')

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  // Past the redactor: a token that we have made is of no use unless it is shown, this once.
  const text = `Listening on ${url}\nAuthorization: Bearer ${given ? '$RIDEALONG_TOKEN' : token}`
  console.log(run.json ? JSON.stringify({ url, token: given ? undefined : token }) : text)

  if (!run.signal.aborted) await once(run.signal, 'abort')
  server.close().closeAllConnections()
  if (!joinsSession) await stopSession(file)
  return report({ stopped: true }, () => '')
}
