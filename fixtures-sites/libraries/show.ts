/** Shows what the library itself holds, which a spec compares with what it did. */
export function show(state: string): void {
  document.querySelector('output')!.textContent = state
}

export const main: HTMLElement = document.querySelector('main')!
