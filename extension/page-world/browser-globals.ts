/**
 * A page's `function Map()` or `var navigation` replaces the global of that name. The build puts these, taken before the
 * page's first script, wherever the code of its world names one.
 */
export const { JSON, Map, Promise, Proxy, Set, WeakMap, WeakSet } = globalThis
export const { Document, Element, Event, File, FormData, Headers, Node, Request, Response, URL } = globalThis
export const { navigation, origin, performance } = globalThis
