import type { Environment } from 'vitest/runtime'
import { workerConnection } from '../../driver/hub/connection.ts'

/** Node, with a connection to the hub that lasts as long as the worker's files do. */
const environment: Environment = {
  name: 'ridealong',
  viteEnvironment: 'ssr',
  setup: (global: object) => ({ teardown: workerConnection(global).close }),
}

export default environment
