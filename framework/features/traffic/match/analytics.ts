/** Tells the requests that only report on a page from those that it lives on. */

const TRACKER_HOST =
  /(?:^|\.)(?:google-analytics|googletagmanager|doubleclick|googlesyndication|segment|mixpanel|amplitude|hotjar|fullstory|heapanalytics|posthog|sentry|bugsnag|datadoghq|browser-intake-\w+|nr-data|newrelic|clarity|plausible|logrocket|launchdarkly|statsig\w*|optimizely|cloudflareinsights)\.[a-z.]+$|^(?:analytics|telemetry|metrics|stats|beacons?|tracking|rum)[.-]/
const TRACKER_PATH =
  /\/_?(?:analytics|telemetry|beacons?|collect|track|rum|metrics|pixel|ping|heartbeat|keep-?alive|gen_204|csp-report|(?:web-)?vitals|log|log_event|insights)(?:[/.]|$)|\/(?:__vite|__nextjs|sockjs-node|socket\.io|_next\/webpack)|\.hot-update\./i

/** An app's own API may well have a `/metrics` or a `/collect`, so on its site only what no app would name so is noise. */
const OWN_NOISE_PATH =
  /\/(?:analytics\/(?:collect|track|beacon)|g\/collect|cdn-cgi\/rum|gen_204|csp-report|web-vitals|heartbeat|keep-?alive)\/?$|\/(?:__vite|__nextjs|sockjs-node|socket\.io|_next\/webpack|_vercel\/)|\.hot-update\./i

/** Under a suffix such as `co.uk` this takes strangers for one site, which only keeps more assertions. */
function siteOf(host: string): string {
  return host.split('.').slice(-2).join('.')
}

const REPORT_PATH =
  /\/(?:analytics\/(?:collect|track|beacon)|g\/collect|cdn-cgi\/rum|gen_204|csp-report|web-vitals|api\/\d+\/envelope)\/?$|^\/_vercel\/(?:speed-)?insights\//i

/** Stricter than `isAnalytics`, for a replay: it is certain that this is no part of the app's own API. */
export function isTracker({ hostname, pathname }: URL, pageHosts: readonly string[]): boolean {
  const isOwn = pageHosts.some((host) => siteOf(host) === siteOf(hostname))
  return (!isOwn && TRACKER_HOST.test(hostname)) || REPORT_PATH.test(pathname)
}

/** `pageHosts` are those of the pages that were used. */
export function isAnalytics({ hostname, pathname }: URL, pageHosts: readonly string[] = []): boolean {
  if (!pageHosts.includes(hostname) && TRACKER_HOST.test(hostname)) return true
  const isOwn = pageHosts.some((host) => siteOf(host) === siteOf(hostname))
  return (isOwn ? OWN_NOISE_PATH : TRACKER_PATH).test(pathname)
}
