import type { JSX } from 'preact'
import type { SourceLocation, TestDetail } from '../model/model.ts'

const TOKEN =
  /(\/\/.*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`(?:[^`\\]|\\.)*`|\b(?:async|await|const|export|for|from|function|if|import|let|new|of|return|throw)\b)/

export function colour(line: string): (string | JSX.Element)[] {
  const kindOf = (token: string): string =>
    token.startsWith('//') ? 'comment' : /^\w/.test(token) ? 'keyword' : 'string'
  return line.split(TOKEN).map((part, i) => (i % 2 ? <span class={kindOf(part)}>{part}</span> : part))
}

/** The lines within `reach` of a place. */
export function Source({
  place,
  sources,
  reach,
}: {
  place: SourceLocation
  sources: TestDetail['sources']
  reach: number
}): JSX.Element | null {
  const lines = Object.entries(sources[place.file] ?? {}).filter(([at]) => Math.abs(Number(at) - place.line) <= reach)
  if (lines.length === 0) return null
  const indent = Math.min(...lines.flatMap(([, text]) => (text.trim() ? text.search(/\S/) : [])))
  return (
    <pre class="code source">
      {lines.map(([at, text]) => (
        <div aria-current={Number(at) === place.line || undefined}>
          <span class="number">{at}</span>
          <span>{colour(text.slice(indent))}</span>
        </div>
      ))}
    </pre>
  )
}
