/** Vitest and Vite set variables that suites and their servers use for their own ends: `BASE_URL` becomes `/`. */
const TAKEN = ['BASE_URL', 'DEV', 'MODE', 'NODE_ENV', 'PROD', 'SSR', 'TEST', 'VITEST']

export type Variables = Record<string, string | undefined>

/** The present values of the variables that Vitest sets. */
export function takenVariables(): Variables {
  return Object.fromEntries(TAKEN.map((name) => [name, process.env[name]]))
}

/** Sets `variables`, and removes those that have no value. */
export function setVariables(variables: Variables): void {
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) Reflect.deleteProperty(process.env, name)
    else process.env[name] = value
  }
}

/** The values that the user gave. It has to be called while Vitest loads its config, before Vite has added its own. */
export function usersVariables(): Variables {
  const names = Object.keys(process.env)
  // The environment keeps the order in which it was set, and Vitest sets these three, in this order, as it starts.
  const isVitests = (name: string): boolean => names.includes('VITEST') && names.indexOf(name) > names.indexOf('VITEST')
  const { NODE_ENV, TEST } = process.env
  return {
    ...takenVariables(),
    TEST: TEST === 'true' ? undefined : TEST,
    VITEST: undefined,
    NODE_ENV: NODE_ENV === 'test' && isVitests('NODE_ENV') ? undefined : NODE_ENV,
  }
}

/** Runs `body` with `variables`, and gives what they were at its end. */
export async function withVariables(variables: Variables, body: () => Promise<void>): Promise<Variables> {
  const vitests = takenVariables()
  setVariables(variables)
  try {
    await body()
    return takenVariables()
  } finally {
    setVariables(vitests)
  }
}
