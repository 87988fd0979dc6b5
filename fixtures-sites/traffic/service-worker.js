addEventListener('activate', (event) => event.waitUntil(clients.claim()))
addEventListener('fetch', (event) => {
  const { url } = event.request
  if (url.endsWith('?unanswered')) return
  event.respondWith(url.endsWith('/offline') ? new Response('from the worker') : fetch(event.request))
})
