/** What `scene` can do only through a profile. */
import type { TimeoutOptions } from '../page/page-options.ts'
import type { Page } from '../page/page.ts'
import { RidealongError } from '../protocol/errors.ts'
import { editorOf } from './editor.ts'
import type { Editor, SceneProfile, Slide, SlideActions } from './profile.ts'
import type { SceneTarget } from './target.ts'

type Ability = 'text' | 'html' | 'insert' | 'slides' | 'cells'

export class Editing {
  constructor(
    readonly page: Page,
    readonly target: SceneTarget,
    readonly profiles: readonly SceneProfile[],
  ) {}

  /** The page's profile, if it is not a generic one. */
  async current(options?: TimeoutOptions): Promise<SceneProfile | undefined> {
    const name = await this.target.read('find the profile of', 'profile', options)
    return this.profiles.find((profile) => profile.name === name)
  }

  /** Runs `use` as one step, with what the page's profile has for `ability`. */
  with<A extends Ability, T>(
    ability: A,
    verb: string,
    options: TimeoutOptions | undefined,
    use: (actions: NonNullable<SceneProfile[A]>, editor: Editor) => Promise<T>,
  ): Promise<T> {
    return this.target.step(verb, async () => {
      const able = this.profiles.filter((profile) => profile[ability])
      const profile = (await this.current(options)) ?? (await this.#awaited(able, options))
      const actions = profile?.[ability]
      if (profile && actions) return use(actions, editorOf(this.page, profile, options))
      throw new RidealongError(
        'Unsupported',
        `could not ${verb} ${this.target.description}: ${profile ? `its profile "${profile.name}" has no \`${ability}\`` : 'no profile for an editor fits this page'}`,
        `The profiles that have it: ${able.map(({ name }) => name).join(', ')}. Name one with scene.use(), or make one with defineSceneProfile().`,
      )
    })
  }

  /** An editor builds itself after its page has loaded. */
  async #awaited(able: SceneProfile[], options?: TimeoutOptions): Promise<SceneProfile | undefined> {
    const signs = able.flatMap(({ detect }) => detect ?? []).join(', ')
    if (!signs || this.target.ask.forced !== undefined) return undefined
    const anySign = this.target.holder.extend({ by: 'selector', selector: signs }, { by: 'nth', index: 0 })
    await anySign.check(
      { is: 'state', state: 'attached' },
      { negate: false, timeout: this.target.tab.timeoutOf(options) },
    )
    return this.current(options)
  }
}

async function slideOf(slides: SlideActions, editor: Editor, wanted: number | string | undefined): Promise<Slide> {
  const all = await slides.list(editor)
  const key = wanted ?? (await slides.current(editor)) ?? 1
  const slide = all.find(({ id, number }) => id === key || number === key)
  if (slide) return slide
  const known = all.map(({ id, number }) => `${number} (${id})`).join(', ')
  throw new RidealongError('InvalidArgument', `there is no slide ${JSON.stringify(key)}`, `The slides are ${known}.`)
}

/** A slide is named by its number, from 1, or by its id. */
export class Slides {
  readonly #editing: Editing

  /** @internal */
  constructor(editing: Editing) {
    this.#editing = editing
  }

  list(options?: TimeoutOptions): Promise<Slide[]> {
    return this.#editing.with('slides', 'list the slides of', options, (slides, editor) => slides.list(editor))
  }

  current(options?: TimeoutOptions): Promise<Slide> {
    return this.#editing.with('slides', 'find the open slide of', options, (slides, editor) =>
      slideOf(slides, editor, undefined),
    )
  }

  goTo(slide: number | string, options?: TimeoutOptions): Promise<void> {
    return this.#editing.with('slides', `go to slide ${slide} of`, options, async (slides, editor) =>
      slides.goTo(editor, await slideOf(slides, editor, slide ?? NaN)),
    )
  }

  /** The speaker notes of the open slide, or of `slide` after going there. */
  notes(slide?: number | string, options?: TimeoutOptions): Promise<string> {
    return this.#editing.with('slides', 'read the notes of', options, async (slides, editor) => {
      if (slide !== undefined) await this.goTo(slide, options)
      return slides.notes(editor)
    })
  }

  /** A PNG of `slide`, by default of the open one. */
  render(slide?: number | string, options?: TimeoutOptions): Promise<Buffer> {
    return this.#editing.with('slides', 'render a slide of', options, async (slides, editor) =>
      slides.render(editor, await slideOf(slides, editor, slide)),
    )
  }
}

export class Cells {
  readonly #editing: Editing

  /** @internal */
  constructor(editing: Editing) {
    this.#editing = editing
  }

  /** Such as `B2`. */
  current(options?: TimeoutOptions): Promise<string> {
    return this.#editing.with('cells', 'find the current cell of', options, (cells, editor) => cells.current(editor))
  }

  goTo(cell: string, options?: TimeoutOptions): Promise<void> {
    return this.#editing.with('cells', `go to cell ${cell} of`, options, (cells, editor) => cells.goTo(editor, cell))
  }

  /** Goes to the cell, and replaces what it holds. */
  type(cell: string, text: string, options?: TimeoutOptions): Promise<void> {
    return this.#editing.with('insert', `type into cell ${cell} of`, options, async (insert, editor) => {
      await this.goTo(cell, options)
      await insert(editor, text)
    })
  }
}
