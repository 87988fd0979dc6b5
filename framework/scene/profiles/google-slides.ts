import { RidealongError } from '../../protocol/errors.ts'
import type { Editor, SceneProfile, Slide } from '../profile.ts'

/** These run in the page. */
const IDS = `(thumbnails) => thumbnails.map((thumbnail) => thumbnail.getAttribute('data-slide-page-id'))`
/** SVG has an element for each word, and a line is the words at one height. */
const LINES = `(notes) => {
  const lines = new Map()
  for (const word of notes.querySelectorAll('text')) {
    const top = Math.round(word.getBoundingClientRect().top)
    lines.set(top, [...(lines.get(top) ?? []), word.textContent.trim()])
  }
  return lines.size > 0 ? [...lines.values()].map((words) => words.join(' ')).join('\\n') : (notes.innerText ?? notes.textContent)
}`
const TO_PNG = `async (element) => {
  const image = new Image()
  await new Promise((resolve, reject) => {
    image.onload = resolve
    image.onerror = () => reject(new Error("the slide's image does not load"))
    image.src = element.href.baseVal
  })
  const canvas = Object.assign(document.createElement('canvas'), { width: image.naturalWidth, height: image.naturalHeight })
  canvas.getContext('2d').drawImage(image, 0, 0)
  return canvas.toDataURL().split(',')[1]
}`

async function list({ part }: Editor): Promise<Slide[]> {
  const ids = await (await part('thumbnails')).evaluateAll<string[]>(IDS)
  return ids.map((id, index) => ({ id, number: index + 1 }))
}

function current({ page }: Editor): Promise<string | undefined> {
  return Promise.resolve(/[#&]slide=id\.([^&]+)/.exec(page.url())?.[1])
}

export const googleSlides: SceneProfile = {
  name: 'google-slides',
  url: /^https:\/\/docs\.google\.com\/presentation\/(?:u\/\d+\/)?d\//,
  detect: '.punch-filmstrip-thumbnail, g[id^="filmstrip-slide-"]',
  ignore: 'svg:has(.punch-filmstrip-thumbnail), .punch-filmstrip-thumbnail, #speakernotes',
  parts: {
    thumbnails: '.punch-filmstrip-thumbnail[data-slide-page-id]',
    'slide images': 'g[id^="filmstrip-slide-"] image',
    notes: '#speakernotes',
  },
  slides: {
    list,
    current,
    async goTo(editor, { id }) {
      const { page } = editor
      if ((await current(editor)) === id) return
      await page.goto(new URL(`#slide=id.${id}`, page.url()).href)
      // Nothing that is known of the editor says when the slide and its notes have followed.
      await page.locator('body').waitForStable()
      if ((await current(editor)) === id) return
      throw new RidealongError('ProfileMismatch', `the editor did not stay on slide ${id}`, `It went to ${page.url()}.`)
    },
    notes: async ({ part }) => (await (await part('notes')).first().evaluate<string>(LINES)).trim(),
    async render({ part }, { number }) {
      const thumbnail = (await part('thumbnails')).nth(number - 1)
      // The filmstrip makes a slide's image when it comes into view.
      await thumbnail.scrollIntoViewIfNeeded()
      const image = thumbnail.locator(await part('slide images')).first()
      return Buffer.from(await image.evaluate<string>(TO_PNG), 'base64')
    },
  },
}
