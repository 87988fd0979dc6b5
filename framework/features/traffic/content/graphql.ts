import { parseJson } from '../../../shared/json.ts'

export interface Operation {
  name: string | undefined
  kind: string
  variables: unknown
}

/** A query string or a multipart form holds as text what a JSON body holds as an object. */
function parsed(value: unknown): unknown {
  return (typeof value === 'string' ? parseJson(value) : undefined) ?? value
}

/** The GraphQL operations in a request: one, a batch, those of an upload, or one in the query of a GET. */
export function operationsOf(request: { body: unknown; query: Record<string, unknown> }): Operation[] {
  const uploaded = (request.body as { operations?: unknown } | undefined)?.operations
  return [typeof uploaded === 'string' ? parsed(uploaded) : (request.body ?? request.query)]
    .flat()
    .flatMap((item: unknown): Operation[] => {
      const fields = (typeof item === 'string' ? { query: item } : (item ?? {})) as Record<string, unknown>
      const { query, operationName, variables } = fields
      const declared =
        typeof query === 'string' ? /^\s*(query|mutation|subscription)\b\s*(\w+)?\s*[({@]/m.exec(query) : null
      const name = typeof operationName === 'string' && operationName ? operationName : declared?.[2]
      return name || declared ? [{ name, kind: declared?.[1] ?? 'query', variables: parsed(variables) }] : []
    })
}
