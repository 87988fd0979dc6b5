/** An element as `evaluate` sees it: the DOM's own type where the project has the DOM's types. */
export type PageElement = typeof globalThis extends { HTMLElement: { prototype: infer Element } } ? Element : unknown
