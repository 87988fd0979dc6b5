import { basicSetup, EditorView } from 'codemirror'
import { main, show } from './show.ts'

const showing = EditorView.updateListener.of(({ state }) => show(state.doc.toJSON().join('|')))
Object.assign(window, { view: new EditorView({ parent: main, extensions: [basicSetup, showing] }) })
