import Sortable from 'sortablejs'
import { main, show } from './show.ts'

const list = main.querySelector('ul')!
Sortable.create(list, { onEnd: () => show([...list.children].map((item) => item.textContent).join(' ')) })
