const TELLING = `display visibility opacity position z-index width height margin padding border overflow color
  background-color font-family font-size font-weight line-height transform cursor pointer-events`.split(/\s+/)

export function computedStyle(element: Element, { names }: { names: string[] }): Record<string, string> {
  const style = getComputedStyle(element)
  return Object.fromEntries((names.length > 0 ? names : TELLING).map((name) => [name, style.getPropertyValue(name)]))
}
