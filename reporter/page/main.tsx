import { render } from 'preact'
import type { RunSummary } from '../model/model.ts'
import { App } from './app.tsx'
import { inlineData } from './data.ts'

render(<App run={JSON.parse(inlineData('run')!) as RunSummary} />, document.getElementById('app')!)
