import type { PopupNavigation } from '../../../framework/shared/protocol/commands/popup.ts'

/** Leaves this document for where another window wants it. A pad leaves no entry in the history. */
export async function depart({ url, post }: PopupNavigation): Promise<void> {
  if (!post) return location.protocol === 'blob:' ? location.replace(url) : location.assign(url)
  const form = Object.assign(document.createElement('form'), { action: url, method: 'post', target: '_self' })
  form.enctype = post.enctype
  const data: [string, string | File][] = []
  for (const { name, value, file } of post.entries) {
    const blob = file?.startsWith(`blob:${origin}/`) ? await (await fetch(file)).blob() : undefined
    data.push([name, blob ? new File([blob], value, { type: blob.type }) : value])
  }
  form.addEventListener('formdata', ({ formData }) => data.forEach(([name, value]) => formData.append(name, value)))
  document.documentElement.appendChild(form).submit()
}
