// Draws a menu under the focused field, as password managers do: its own page in a closed shadow root.
addEventListener('focusin', ({ target }) => {
  if (target.localName !== 'input') return
  const menu = document.createElement('vault-menu')
  menu.style = `position: fixed; inset: 0; z-index: 9`
  menu.attachShadow({
    mode: 'closed',
  }).innerHTML = `<p role="status">Vault menu is available</p><iframe src="${chrome.runtime.getURL('menu.html')}"></iframe>`
  document.body.append(menu)
  document.title = 'Menu was drawn'
})
