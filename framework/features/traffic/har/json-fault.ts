/**
 * Where a text stops being JSON. V8 gives a position for only some faults, and quotes the text around the others,
 * which may be a secret. So the place is found as the shortest start of the text that is already wrong.
 */
export function faultIn(source: string): string {
  const place = (index: number): string => {
    const before = source.slice(0, index)
    return `line ${before.split('\n').length}, column ${index - before.lastIndexOf('\n')}`
  }
  if (couldGoOn(source)) return `the JSON breaks off at ${place(source.length)}`
  let [good, bad] = [0, source.length]
  while (bad - good > 1) {
    const middle = (good + bad) >> 1
    if (couldGoOn(source.slice(0, middle))) good = middle
    else bad = middle
  }
  return `it is not JSON at ${place(good)}, which has ${JSON.stringify(source.charAt(good))}`
}

function couldGoOn(start: string): boolean {
  try {
    JSON.parse(start)
    return true
  } catch (error) {
    const { message } = error as SyntaxError
    return message.startsWith('Unexpected end') || Number(/JSON at position (\d+)/.exec(message)?.[1]) >= start.length
  }
}
