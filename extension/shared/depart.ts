import type { PopupNavigation } from '../../framework/shared/protocol/commands/popup.ts'

// oxlint-disable-next-line typescript/unbound-method -- it is called on each form
const nativeSubmit = HTMLFormElement.prototype.submit

async function filesOf({ post }: PopupNavigation): Promise<[string, string | File][]> {
  const data: [string, string | File][] = []
  for (const { name, value, file } of post?.entries ?? []) {
    const blob = file?.startsWith(`blob:${origin}/`) ? await (await fetch(file)).blob() : undefined
    data.push([name, blob ? new File([blob], value, { type: blob.type }) : value])
  }
  return data
}

/** Takes `from`, a window of this origin, or for a form its `target`, to the destination. A pad leaves no history entry. */
export async function depart(destination: PopupNavigation, from: Window = window, target = '_self'): Promise<void> {
  const { url, post } = destination
  const { location, document } = from
  if (!post) return location.protocol === 'blob:' ? location.replace(url) : location.assign(url)
  const form = Object.assign(document.createElement('form'), { action: url, method: 'post', target })
  form.enctype = post.enctype
  const data = await filesOf(destination)
  form.addEventListener('formdata', ({ formData }) => data.forEach(([name, value]) => formData.append(name, value)))
  nativeSubmit.call(document.documentElement.appendChild(form))
  if (target !== '_self') form.remove()
}
