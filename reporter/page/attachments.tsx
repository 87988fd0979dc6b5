/** What a test has said about itself. */
import type { JSX } from 'preact'
import type { Attempt } from '../model/model.ts'
import { fileUrl } from './data.ts'
import { Section } from './parts.tsx'

export function Annotations({ annotations = [] }: Pick<Attempt, 'annotations'>): JSX.Element {
  return (
    <>
      {annotations.map(({ type, description = '' }) => (
        <p class="note">
          <b>{type}</b>{' '}
          {/^https?:\/\/\S+$/.test(description) ? (
            <a href={description} target="_blank" rel="noreferrer">
              {description}
            </a>
          ) : (
            description
          )}
        </p>
      ))}
    </>
  )
}

export function Attachments({ attachments = [] }: Pick<Attempt, 'attachments'>): JSX.Element {
  return (
    <>
      {attachments.map(({ name, note, picture, video, text }) => (
        <Section title={`Attachment: ${name}`} aside={note && <span class="quiet">{note}</span>}>
          {picture && (
            <figure class="window">
              <a href={fileUrl(picture)} target="_blank">
                <img src={fileUrl(picture)} alt={name} />
              </a>
            </figure>
          )}
          {video && (
            <figure class="window film">
              <figcaption>A video is not redacted.</figcaption>
              <video src={fileUrl(video)} aria-label={name} controls preload="metadata" />
            </figure>
          )}
          {text && (
            <pre class="code tall" tabIndex={0}>
              {text}
            </pre>
          )}
        </Section>
      ))}
    </>
  )
}
