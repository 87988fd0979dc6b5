import type { ElementState, TextField } from './conditions.ts'

/** One value read from a page. All but `count`, `texts`, `visible` and `document` wait for their element. */
export type Reading =
  | { read: 'count' }
  | { read: 'visible' }
  | { read: 'state'; state: ElementState }
  | { read: 'field'; field: TextField | 'textContent' | 'innerHTML' }
  | { read: 'texts'; field: 'textContent' | 'innerText' }
  | { read: 'attribute'; name: string }
  | { read: 'box' }
  | { read: 'document'; part: 'title' | 'html'; includeShadow?: boolean }
