import type { SceneProfile } from '../profile.ts'

/** Each object is a `div` whose id lasts from one load to the next. */
export const canva: SceneProfile = {
  name: 'canva',
  url: /^https:\/\/(?:www\.)?canva\.(?:com|cn)\/design\//,
  detect: 'div[id^="LB"][style*="translate"]',
  objects: {
    selector: 'div[id^="LB"]',
    roles: { video: 'video', img: 'img, image, canvas' },
    selectionFrame: 'div',
  },
}
