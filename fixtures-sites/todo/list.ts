/** The state that the three to-do apps share, so that only their frameworks differ. */
export interface Todo {
  id: number
  title: string
  done: boolean
}

export const FILTERS = ['All', 'Active', 'Done'] as const
export type Filter = (typeof FILTERS)[number]

let lastId = 0

export const add = (todos: Todo[], title: string): Todo[] =>
  title.trim() ? [...todos, { id: ++lastId, title: title.trim(), done: false }] : todos
export const toggle = (todos: Todo[], id: number): Todo[] =>
  todos.map((todo) => (todo.id === id ? { ...todo, done: !todo.done } : todo))
export const remove = (todos: Todo[], id: number): Todo[] => todos.filter((todo) => todo.id !== id)
export const shown = (todos: Todo[], filter: Filter): Todo[] =>
  todos.filter((todo) => filter === 'All' || todo.done === (filter === 'Done'))
export const summary = (todos: Todo[]): string => `${shown(todos, 'Active').length} left`
