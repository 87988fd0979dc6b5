import { useEffect, useState } from 'preact/hooks'
import type { AssetId } from '../model/model.ts'

const loads = new Map<AssetId, Promise<string>>()
const arrived = new Map<AssetId, string>()

Object.assign(window, { ridealongLoaded: (id: AssetId, text: string) => arrived.set(id, text) })

export function fileUrl(id: AssetId): string {
  return `files/${encodeURIComponent(id)}`
}

export function inlineData(id: string): string | undefined {
  return document.getElementById(`data:${id}`)?.textContent
}

function loadScript(id: AssetId): Promise<string> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement('script'), { src: fileUrl(id) })
    script.onload = script.onerror = () => {
      const text = arrived.get(id)
      if (text === undefined) reject(new Error(`${fileUrl(id)} is missing. Keep the report's folder whole.`))
      else resolve(text)
      script.remove()
    }
    document.head.append(script)
  })
}

/** A text asset, or a test's details. */
export function load(id: AssetId): Promise<string> {
  const inline = inlineData(id)
  if (inline !== undefined) return Promise.resolve(inline)
  if (!loads.has(id)) loads.set(id, loadScript(id))
  return loads.get(id)!
}

/** The outcome of `work`, which is done again when `key` changes. Empty until it has come. */
export function useLoaded<T>(key: string, work: () => Promise<T>): { value?: T; problem?: string } {
  const [state, setState] = useState<{ key: string; value?: T; problem?: string }>()
  useEffect(() => {
    let wanted = true
    work().then(
      (value) => wanted && setState({ key, value }),
      (error: Error) => wanted && setState({ key, problem: error.message }),
    )
    return () => void (wanted = false)
  }, [key])
  return state?.key === key ? state : {}
}
