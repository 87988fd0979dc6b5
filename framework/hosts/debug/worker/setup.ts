/** The setup file of a debugged run. It connects the worker to `ridealong debug` before the spec is loaded. */
import { inject } from 'vitest'
import { Debugger } from './debugger.ts'

// Ctrl-C reaches this process too. The command decides what it means.
process.on('SIGINT', () => undefined)
await Debugger.install(inject('ridealongDebug')!)
