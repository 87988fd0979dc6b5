import { once } from 'node:events'
import { redactor } from '../../framework/core/secrets/redactor.ts'
import type { EvidenceSource } from '../../framework/core/steps/evidence.ts'
import type { Scope } from '../../framework/core/steps/scope.ts'
import { formatDuration, messageOf } from '../../framework/shared/errors.ts'
import { labelledInTree } from '../../framework/shared/labelled-secrets.ts'
import type { TreeNode } from '../../framework/shared/tree/node.ts'
import { renderTree } from '../../framework/shared/tree/render.ts'
import type { FailureView } from '../model/model.ts'
import type { Assets } from './assets.ts'
import { cleanStart } from './clean.ts'

const MAX_WITNESSES = 4
const MAX_TREE_LENGTH = 200_000

export interface RawFailureView {
  label: string
  tree: PromiseSettledResult<TreeNode>
  picture: PromiseSettledResult<Uint8Array>
}

/** For a picture or a tree: a step's time, within reason. */
export function patienceOf({ timeout }: Scope): number {
  return Math.min(Math.max(timeout, 5000), 20_000)
}

/** What has just failed may well hang. */
export async function inTime<T>(work: (timeout: number) => Promise<T>, timeout: number): Promise<T> {
  const late = async (): Promise<never> => {
    await once(AbortSignal.timeout(timeout), 'abort')
    throw new Error(`there was no answer within ${formatDuration(timeout)}`)
  }
  return Promise.race([work(timeout), late()])
}

/** Asks the latest pages and apps what they show: `first`, and then the latest first. It never throws. */
export function lookAt(scope: Scope, first?: EvidenceSource): Promise<RawFailureView[]> {
  const all = [...scope.evidenceSources].reverse().sort((a, b) => Number(b === first) - Number(a === first))
  const latest = all.slice(0, MAX_WITNESSES)
  return Promise.all(
    latest.map(async (source) => {
      const { label } = source
      const [tree, picture] = await Promise.allSettled([
        inTime((timeout) => source.tree(timeout), patienceOf(scope)),
        inTime((timeout) => source.picture(timeout), patienceOf(scope)),
      ])
      return { label, tree, picture }
    }),
  )
}

/** Each string is redacted before the YAML quotes it. */
export function cleanTree(tree: TreeNode): string {
  for (const secret of labelledInTree(tree)) redactor.learn(secret)
  const clean = (node: TreeNode): TreeNode => ({
    ...node,
    name: redactor.text(node.name),
    props: redactor.data(node.props),
    children: node.children.map((child) => (typeof child === 'string' ? redactor.text(child) : clean(child))),
  })
  return cleanStart(renderTree(clean(tree)), MAX_TREE_LENGTH)
}

export function toFailureView({ label, tree, picture }: RawFailureView, assets: Assets): FailureView {
  const notes = Object.entries({ screenshot: picture, tree }).flatMap(([what, outcome]) =>
    outcome.status === 'rejected' ? `No ${what}: ${redactor.text(messageOf(outcome.reason)).split('\n')[0]}` : [],
  )
  return {
    label: cleanStart(label, 2000),
    tree: tree.status === 'fulfilled' ? cleanTree(tree.value) : undefined,
    picture: picture.status === 'fulfilled' ? assets.picture(picture.value) : undefined,
    notes,
  }
}
