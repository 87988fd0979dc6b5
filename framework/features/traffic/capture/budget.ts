/** How much of something a test may keep. */
export class Budget {
  #used = 0

  constructor(readonly limit: number) {}

  /** False once the limit is reached, and from then on. */
  take(amount: number): boolean {
    return (this.#used += amount) <= this.limit
  }

  get spent(): boolean {
    return this.#used > this.limit
  }

  reset(): void {
    this.#used = 0
  }
}

export function formatSize(bytes: number): string {
  if (bytes >= 1024 * 1024) return `${Number((bytes / 1024 / 1024).toFixed(1))} MiB`
  return bytes >= 1024 ? `${Math.round(bytes / 1024)} KiB` : `${bytes} bytes`
}
