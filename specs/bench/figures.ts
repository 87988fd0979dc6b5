import { readdirSync, readFileSync } from 'node:fs'

export function percentile(values: number[], share: number) {
  const sorted = values.toSorted((a, b) => a - b)
  const place = share * (sorted.length - 1)
  return (sorted[Math.floor(place)]! + sorted[Math.ceil(place)]!) / 2
}

export const median = (values: number[]) => percentile(values, 0.5)
export const rounded = (value: number) => Number(value.toPrecision(3))

/** How long a process took, in milliseconds. One that failed has measured nothing. */
export async function timed(run: () => Promise<{ code: number | null; output: string }>) {
  const start = performance.now()
  const { code, output } = await run()
  if (code !== 0) throw new Error(`The run failed:\n${output}`)
  return performance.now() - start
}

function readProc(path: string) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8')
  } catch {
    // The process has ended since it was listed.
    return ''
  }
}

/** The fields of `/proc/<pid>/stat` that follow the program's name. Linux only, as is all below. */
const statOf = (pid: number) => readProc(`${pid}/stat`).split(') ')[1]?.split(' ') ?? []

/** A process and all that descend from it. */
export function processTree(root: number) {
  const parents = readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map((pid) => [pid, Number(statOf(pid)[1])] as const)
  const tree = [root]
  for (const member of tree) tree.push(...parents.filter(([, parent]) => parent === member).map(([pid]) => pid))
  return tree
}

export const commandOf = (pid: number) => readProc(`${pid}/cmdline`).replaceAll('\0', ' ')

/** In MiB, with shared pages counted once among those who share them. */
export const memoryOf = (pids: number[]) =>
  pids.reduce((sum, pid) => sum + Number(/^Pss:\s+(\d+)/m.exec(readProc(`${pid}/smaps_rollup`))?.[1] ?? 0), 0) / 1024

/** In milliseconds. */
export const cpuTimeOf = (pids: number[]) =>
  pids.reduce(
    (sum, pid) =>
      sum +
      10 *
        statOf(pid)
          .slice(11, 13)
          .reduce((a, b) => a + Number(b), 0),
    0,
  )
