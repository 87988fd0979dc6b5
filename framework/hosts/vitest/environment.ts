import type { Environment } from 'vitest/runtime'
import { workerConnections } from '../../driver/hub/connection.ts'

/** Node, with a connection to the hub that lasts as long as the worker's files do. */
const environment: Environment = {
  name: 'ridealong',
  viteEnvironment: 'ssr',
  setup: (global: object) => ({ teardown: workerConnections(global).close }),
}

export default environment
