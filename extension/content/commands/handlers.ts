import { deviceHandlers } from '../actions/device-handlers.ts'
import { act } from '../actions/index.ts'
import { aimAt } from '../actions/readiness.ts'
import { findOne, waitForOne, withOne } from '../locators/locate.ts'
import { elementOf, refOf } from '../locators/refs.ts'
import { resolve } from '../locators/resolve.ts'
import { awaitPage, callPage } from '../messaging/link.ts'
import { sceneHandlers } from '../scene/index.ts'
import { pictureHandlers } from '../screenshot/index.ts'
import { settle } from '../waiting/stability.ts'
import { findCaptchas } from './captchas.ts'
import { check } from './check.ts'
import { announceFrame, assign, crossFrame, ownerOfFrame, signalFrame, traverse } from './frames.ts'
import { pause, inspect } from './inspect.ts'
import { read, readTree } from './read.ts'
import { takeSnapshot } from './snapshot.ts'
import type { ContentHandlers } from './step.ts'

export const handlers: ContentHandlers = {
  ...deviceHandlers,
  ...pictureHandlers,
  ...sceneHandlers,
  'element.act': ({ action }, step) => act(action, step),
  'element.aim': ({ aim }, step) => withOne(step, (element) => aimAt(element, aim)),
  'element.check': ({ condition, negate }, step) => check(condition, negate, step),
  'element.read': ({ reading }, step) => read(reading, step),
  'element.tree': readTree,
  'element.hold': async ({ which }, step) => {
    const elements =
      which === 'all' ? resolve(step.query) : [which === 'oneNow' ? findOne(step) : await waitForOne(step)]
    const refs = elements.filter((element) => element !== undefined).map(refOf)
    for (const ref of refs) callPage('hold', ref, elementOf(ref))
    return { refs }
  },
  'element.lend': async (params, step) => {
    const elements = params.all ? [undefined, ...resolve(step.query)] : [await waitForOne(step)]
    for (const element of elements) callPage('lend', { token: params.token, all: params.all }, element)
  },
  'frame.announce': ({ nonce }) => announceFrame(nonce),
  'frame.assign': ({ url }, step) => assign(url, step),
  'frame.owner': ({ nonce }, step) => ownerOfFrame(nonce, step),
  'frame.cross': ({ point, reachable }, step) => crossFrame(point, reachable, step),
  'frame.signal': ({ nonce, wait }, step) => signalFrame(nonce, wait, step),
  'frame.snapshot': ({ tree }, step) => takeSnapshot(tree, step),
  'frame.traverse': ({ delta }, step) => traverse(delta, step),
  'page.captchas': () => findCaptchas(),
  'page.pause': ({ message }, step) => pause(message, step),
  'page.settle': ({ quiet }, step) => settle(quiet, step),
  'page.inspect': ({ name, args }, step) => inspect(name, args, step),
  'world.call': async ({ name, args }, step) => {
    const element = step.query.length > 0 ? await waitForOne(step) : undefined
    step.commit(undefined)
    return awaitPage(name, args, element)
  },
}
