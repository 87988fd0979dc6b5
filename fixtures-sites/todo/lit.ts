import { html, LitElement, type TemplateResult } from 'lit'
import { live } from 'lit/directives/live.js'
import { repeat } from 'lit/directives/repeat.js'
import { add, FILTERS, remove, shown, summary, toggle, type Filter, type Todo } from './list.ts'

interface State {
  todos: Todo[]
  draft: string
  filter: Filter
}

const valueOf = (event: Event): string => (event.target as HTMLInputElement).value

class TodoApp extends LitElement {
  #state: State = { todos: [], draft: '', filter: 'All' }

  #set(changes: Partial<State>): void {
    this.#state = { ...this.#state, ...changes }
    this.requestUpdate()
  }

  #row({ id, title, done }: Todo): TemplateResult {
    return html`<li>
      <label
        ><input
          type="checkbox"
          .checked=${done}
          @change=${() => this.#set({ todos: toggle(this.#state.todos, id) })}
        />${title}</label
      >
      <button aria-label="Delete ${title}" @click=${() => this.#set({ todos: remove(this.#state.todos, id) })}></button>
    </li>`
  }

  override render(): TemplateResult {
    const { todos, draft, filter } = this.#state
    const submit = (event: Event): void => {
      event.preventDefault()
      this.#set({ todos: add(todos, draft), draft: '' })
    }
    return html`<h1>To do</h1>
      <form @submit=${submit}>
        <input
          aria-label="New to-do"
          .value=${live(draft)}
          @input=${(event: Event) => this.#set({ draft: valueOf(event) })}
        />
      </form>
      <select aria-label="Show" @change=${(event: Event) => this.#set({ filter: valueOf(event) as Filter })}>
        ${FILTERS.map((name) => html`<option>${name}</option>`)}
      </select>
      <ul>
        ${repeat(
          shown(todos, filter),
          (todo) => todo.id,
          (todo) => this.#row(todo),
        )}
      </ul>
      <p role="status">${summary(todos)}</p>`
  }
}

customElements.define('todo-app', TodoApp)
document.querySelector('#app')!.append(new TodoApp())
