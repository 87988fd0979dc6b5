import { deviceHandlers } from './actions/device-handlers.ts'
import { act } from './actions/index.ts'
import { aimAt } from './actions/readiness.ts'
import { findCaptchas } from './captchas.ts'
import { check } from './check.ts'
import { announceFrame, assign, crossFrame, ownerOfFrame, signalFrame, traverse } from './frames.ts'
import { awaitPage, callPage } from './link.ts'
import { waitForOne, withOne } from './locate.ts'
import { read, readTree } from './read.ts'
import { resolve } from './resolve.ts'
import { sceneHandlers } from './scene/index.ts'
import { pictureHandlers } from './screenshot/index.ts'
import { takeSnapshot } from './snapshot.ts'
import { settle } from './stability.ts'
import type { ContentHandlers } from './step.ts'
import { pause, study } from './study.ts'

export const handlers: ContentHandlers = {
  ...deviceHandlers,
  ...pictureHandlers,
  ...sceneHandlers,
  'element.act': ({ action }, step) => act(action, step),
  'element.aim': ({ aim }, step) => withOne(step, (element) => aimAt(element, aim)),
  'element.check': ({ condition, negate }, step) => check(condition, negate, step),
  'element.read': ({ reading }, step) => read(reading, step),
  'element.tree': ({ steady }, step) => readTree(steady, step),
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
  'page.study': ({ name, args }, step) => study(name, args, step),
  'world.call': async ({ name, args }, step) => {
    const element = step.query.length > 0 ? await waitForOne(step) : undefined
    step.commit(undefined)
    return awaitPage(name, args, element)
  },
}
