import { useEffect, useState } from 'react'

export async function api<T>(method: string, path: string, body?: unknown): Promise<T> {
  const sent = body === undefined ? {} : { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
  const response = await fetch(`/shop/api/${path}`, { method, ...sent })
  const answer = (await response.json()) as T & { error?: string }
  if (!response.ok) throw new Error(answer.error)
  return answer
}

export function useList<T>(path: string): T[] | undefined {
  const [list, setList] = useState<T[]>()
  useEffect(() => void api<T[]>('GET', path).then(setList), [path])
  return list
}
