import { boxIn } from './steps/code-box.ts'

/** Gives each secret a label of its own, and with that its own environment variable. */
export class SecretLabels {
  /** Each secret by its label. It is never written. */
  readonly values = new Map<string, string>()

  /** `taken` are the labels of secrets whose values are not known. */
  constructor(private readonly taken: ReadonlySet<string> = new Set()) {}

  /** `Password`, and `Password (2)` for another value in a field of that name. */
  labelFor(name: string, value: string): string {
    const box = boxIn(name)
    if (box) {
      const code = (this.values.get(box.code) ?? '').padEnd(box.index)
      this.values.set(name, value).set(box.code, code.slice(0, box.index) + value + code.slice(box.index + 1))
      return name
    }
    for (let count = 1; ; count++) {
      const label = count === 1 ? name : `${name} (${count})`
      if (this.taken.has(label) || (this.values.get(label) ?? value) !== value) continue
      this.values.set(label, value)
      return label
    }
  }
}
