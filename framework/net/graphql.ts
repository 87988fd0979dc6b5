export interface Operation {
  name: string | undefined
  kind: string
  variables: unknown
}

/** The GraphQL operations in a request: one, a batch, or one in the query of a GET. */
export function operationsOf(request: { body: unknown; query: Record<string, unknown> }): Operation[] {
  return [request.body ?? request.query].flat().flatMap((item: unknown): Operation[] => {
    const fields = (typeof item === 'string' ? { query: item } : (item ?? {})) as Record<string, unknown>
    const { query, operationName, variables } = fields
    const declared =
      typeof query === 'string' ? /^\s*(query|mutation|subscription)\b\s*(\w+)?\s*[({@]/m.exec(query) : null
    const name = typeof operationName === 'string' && operationName ? operationName : declared?.[2]
    return name || declared ? [{ name, kind: declared?.[1] ?? 'query', variables }] : []
  })
}
