/** Runs before each recorded spec: resets the app, and with FAULTS stands in for a server that gets one write wrong. */
import { basename } from 'node:path'
import { test } from 'ridealong'
import type { Fault } from './flow.ts'

const faults: Record<string, Fault> = JSON.parse(process.env.FAULTS ?? '{}')

test.beforeEach(async ({ context, task }) => {
  await fetch(process.env.RESET_URL!)
  const fault = faults[basename(task.file.name)]
  if (!fault) return
  const { method, url, holding = '', swap, answer } = fault
  await context.route(
    (asked) => asked.href.includes(url),
    async (route, request) => {
      const body = request.postData() ?? ''
      if (request.method() !== method || !body.includes(swap?.[0] ?? holding)) return route.fallback()
      Object.assign(task.meta, { faulted: true })
      await route.fulfill(
        answer ?? { response: await route.fetch({ postData: body.replaceAll(...swap!), maxRedirects: 0 }) },
      )
    },
  )
}, 60_000)
