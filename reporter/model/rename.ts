import type { RunnerTask } from 'vitest'

/** Changes a task's name wherever Vitest keeps it. */
export function rename(task: RunnerTask, name: string): void {
  const old = task.name
  const visit = (inner: RunnerTask): void => {
    inner.fullName = inner.fullName.replaceAll(old, () => name)
    inner.fullTestName &&= inner.fullTestName.replaceAll(old, () => name)
    if (inner.type === 'suite') inner.tasks.forEach(visit)
  }
  task.name = name
  visit(task)
}
