addEventListener('activate', (event) => event.waitUntil(clients.claim()))
addEventListener('fetch', (event) =>
  event.respondWith(event.request.url.endsWith('/offline') ? new Response('from the worker') : fetch(event.request)),
)
