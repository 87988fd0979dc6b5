import type { SceneProfile } from '../profile.ts'

/** The pages are canvases. The text is mirrored in a frame out of sight, which also takes the input. */
export const googleDocs: SceneProfile = {
  name: 'google-docs',
  url: /^https:\/\/docs\.google\.com\/document\/(?:u\/\d+\/)?d\//,
  detect: '.kix-page-paginated, .kix-canvas-tile-content',
  parts: {
    'text frame': '.docs-texteventtarget-iframe',
    'text box': { in: 'text frame', selector: '[role=textbox]' },
  },
  // `innerText` puts an empty line between two paragraphs.
  text: async ({ part }) => (await (await part('text box')).first().innerText()).replaceAll('\n\n', '\n').trim(),
  html: async ({ part }) => (await part('text box')).first().innerHTML(),
  async insert({ page, part }, text) {
    await (await part('text box')).first().focus()
    await page.keyboard.insertText(text)
  },
}
