import { expect, type Net, type Page } from 'ridealong'

/** A route of the traffic site. */
export function at(path: string, query: Record<string, string | number> = {}) {
  const search = new URLSearchParams(query as Record<string, string>).toString()
  return `/traffic/${path}${search && `?${search}`}`
}

export function open(page: Page, html = '', query = {}) {
  return page.goto(at('page', { html, ...query }))
}

/** What a `fetch` in the page gives, or the error that it rejects with. */
export function fetchIn(
  page: Page,
  url: string,
  init?: { method?: string; body?: string; headers?: Record<string, string> },
) {
  return page.evaluate(({ url, init }) => fetch(url, init).then((response) => response.text(), String), { url, init })
}

export function post(page: Page, url: string, json: unknown) {
  return fetchIn(page, url, {
    method: 'POST',
    body: JSON.stringify(json),
    headers: { 'content-type': 'application/json' },
  })
}

/** How many requests with this key have reached the server. */
export async function hits(baseURL: string | undefined, key: string) {
  return (await fetch(new URL(at('hits', { key }), baseURL))).json()
}

/** The message of a step that has to fail, without the port. */
export async function failureOf(step: Promise<unknown>) {
  const error = await step.then(
    () => undefined,
    (thrown: Error) => thrown,
  )
  expect(error).toBeInstanceOf(Error)
  return error!.message.replace(/http:\/\/127\.0\.0\.1:\d+/g, '')
}

/** For assertions that are meant to fail, or that have nothing to wait for. */
export const BRIEF = { timeout: 150, quiet: 30 }
export const SOON = { quiet: 30 }

/** Collects the errors that would fail the test when it ends, in their place. */
export function lateFailures(net: Net) {
  const failures: string[] = []
  ;(net as any)[Symbol.for('ridealong.network')].fail = (error: Error) => failures.push(error.message)
  return failures
}
