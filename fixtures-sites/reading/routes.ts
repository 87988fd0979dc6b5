import { setTimeout as pause } from 'node:timers/promises'
import { sendHtml, sendJson, type Routes } from '../http.ts'

const routes: Routes = {
  'GET /slow': async ({ response }) => {
    await pause(700)
    sendJson(response, 200, { answer: 42 })
  },
  'GET /never': () => undefined,
  // A stand-in, at the path by which the real one is known.
  'GET /recaptcha/*': ({ response }) => sendHtml(response, '<label><input type="checkbox"> I am not a robot</label>'),
}

export default routes
