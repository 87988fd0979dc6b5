// This build has the template compiler, so that `v-model` is the real one.
import { createApp, ref } from 'vue/dist/vue.esm-bundler.js'
import { add, FILTERS, remove, shown, summary, toggle, type Filter, type Todo } from './list.ts'

createApp({
  setup: () => ({
    todos: ref<Todo[]>([]),
    draft: ref(''),
    filter: ref<Filter>('All'),
    add,
    remove,
    shown,
    summary,
    toggle,
    FILTERS,
  }),
  template: `
    <h1>To do</h1>
    <form @submit.prevent="todos = add(todos, draft); draft = ''"><input aria-label="New to-do" v-model="draft" /></form>
    <select aria-label="Show" v-model="filter"><option v-for="name in FILTERS">{{ name }}</option></select>
    <ul>
      <li v-for="todo in shown(todos, filter)" :key="todo.id">
        <label><input type="checkbox" :checked="todo.done" @change="todos = toggle(todos, todo.id)" />{{ todo.title }}</label>
        <button :aria-label="'Delete ' + todo.title" @click="todos = remove(todos, todo.id)" />
      </li>
    </ul>
    <p role="status">{{ summary(todos) }}</p>`,
}).mount('#app')
