import type { JSX } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { View } from '../model/model.ts'
import { useLoaded } from './data.ts'
import { Choice, Section } from './parts.tsx'
import { loadSnapshot, rebuild, type LoadedSnapshot } from './rebuild.ts'
import { marksFor, reveal } from './target-marks.ts'

/** The page at its own size, scaled down to the room that there is. */
function Stage({ loaded, reveals }: { loaded: LoadedSnapshot; reveals: boolean }): JSX.Element {
  const stage = useRef<HTMLDivElement>(null)
  const { width, height } = loaded.snapshot.viewport
  useLayoutEffect(() => {
    const holder = stage.current!
    const iframe = Object.assign(document.createElement('iframe'), {
      title: 'The page at this step',
      tabIndex: -1,
      width,
      height,
    })
    const fit = (): void => void (iframe.style.scale = String(holder.clientWidth / width))
    const observer = new ResizeObserver(fit)
    const marks = document.createElement('div')
    // The copy's `prefers-color-scheme` follows this, and not the report's theme.
    iframe.style.colorScheme = loaded.snapshot.dark ? 'dark' : 'light'
    holder.ariaBusy = 'true'
    void rebuild(iframe, loaded.snapshot, loaded.assets).then(({ documents, targets }) => {
      if (!iframe.isConnected) return
      const mark = (): void => marks.replaceChildren(...marksFor(targets, iframe))
      if (reveals && targets[0]) reveal(targets[0], iframe)
      for (const copy of documents) copy.addEventListener('scroll', mark, true)
      mark()
      holder.ariaBusy = 'false'
    })
    holder.replaceChildren(iframe, marks)
    fit()
    observer.observe(holder)
    return () => observer.disconnect()
  }, [loaded, reveals])
  return <div class="stage" ref={stage} style={{ maxWidth: `${width}px`, aspectRatio: `${width} / ${height}` }} />
}

export function TraceView({ before, after }: { before?: View; after?: View }): JSX.Element {
  const [moment, setMoment] = useState(before?.marked ? 'Before' : 'After')
  const view = (moment === 'Before' ? before : after) ?? before!
  const { value, problem } = useLoaded(view.snapshot, () => loadSnapshot(view.snapshot))
  return (
    <Section
      title="Page"
      aside={
        before && after && <Choice label="Moment" options={['Before', 'After']} chosen={moment} onChoose={setMoment} />
      }
    >
      <figure class="window">
        <figcaption title={view.url}>{view.url}</figcaption>
        {value ? <Stage loaded={value} reveals={view === before || !before} /> : <p class="empty stage">{problem}</p>}
      </figure>
    </Section>
  )
}
