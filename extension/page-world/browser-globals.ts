/**
 * A page's `function Map()` or `var navigation` replaces the global of that name. The build puts these, taken before the
 * page's first script, wherever the code of its world names one.
 */
export const { Date, JSON, Map, Promise, Proxy, Set, WeakMap, WeakSet } = globalThis
export const { Document, Element, Event, File, FormData, Headers, Node, Request, Response, URL } = globalThis
export const { navigation, origin, performance } = globalThis

/** These keep real time under a spec's clock. */
export let { setTimeout, clearTimeout } = globalThis

/** To be called once the timers are wrapped for a covered window, which our own need as well. */
export function retakeTimers(): void {
  ;({ setTimeout, clearTimeout } = globalThis)
}
