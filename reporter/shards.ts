/** The shards that a merge has no results from, such as `2/3`, given those that it has. */
export function missingShards(present: ReadonlySet<string>): string[] {
  const counts = new Set([...present].map((shard) => Number(shard.split('/')[1])))
  const all = [...counts].flatMap((count) => Array.from({ length: count }, (_, index) => `${index + 1}/${count}`))
  return all.filter((shard) => !present.has(shard))
}
