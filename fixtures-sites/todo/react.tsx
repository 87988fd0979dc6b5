import { useState, type ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { add, FILTERS, remove, shown, summary, toggle, type Filter, type Todo } from './list.ts'

function App(): ReactNode {
  const [todos, setTodos] = useState<Todo[]>([])
  const [draft, setDraft] = useState('')
  const [filter, setFilter] = useState<Filter>('All')
  return (
    <>
      <h1>To do</h1>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          setTodos(add(todos, draft))
          setDraft('')
        }}
      >
        <input aria-label="New to-do" value={draft} onChange={(event) => setDraft(event.target.value)} />
      </form>
      <select aria-label="Show" value={filter} onChange={(event) => setFilter(event.target.value as Filter)}>
        {FILTERS.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <ul>
        {shown(todos, filter).map(({ id, title, done }) => (
          <li key={id}>
            <label>
              <input type="checkbox" checked={done} onChange={() => setTodos(toggle(todos, id))} />
              {title}
            </label>
            <button aria-label={`Delete ${title}`} onClick={() => setTodos(remove(todos, id))} />
          </li>
        ))}
      </ul>
      <p role="status">{summary(todos)}</p>
    </>
  )
}

createRoot(document.querySelector('#app')!).render(<App />)
