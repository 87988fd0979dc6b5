/** Outlives a run, and clears away what the run had not when its end of stdin closed. */
import { createInterface } from 'node:readline'
import { reap, type Remains } from './remains.ts'

const left = new Map<number, Remains>()
for await (const line of createInterface({ input: process.stdin })) {
  const [id, remains] = JSON.parse(line) as [number, Remains | null]
  if (remains) left.set(id, remains)
  else left.delete(id)
}
await Promise.allSettled([...left.values()].map(reap))
