/** Outlives a run, and clears away what the run had not when its end of stdin closed. */
import { createInterface } from 'node:readline'
import { reap, type Leftovers } from './leftovers.ts'

const left = new Map<number, Leftovers>()
for await (const line of createInterface({ input: process.stdin })) {
  const [id, leftovers] = JSON.parse(line) as [number, Leftovers | null]
  if (leftovers) left.set(id, leftovers)
  else left.delete(id)
}
await Promise.allSettled([...left.values()].map(reap))
