/** The label `One-time code #3` is for the third character of the secret `One-time code`, in a box of its own. */
export function boxIn(label: string): { code: string; index: number } | undefined {
  const [, code, place] = /^(One-time code) #(\d+)$/.exec(label) ?? []
  return code === undefined ? undefined : { code, index: Number(place) - 1 }
}
