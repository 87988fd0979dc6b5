import { baseKeymap, toggleMark } from 'prosemirror-commands'
import { history, undo } from 'prosemirror-history'
import { keymap } from 'prosemirror-keymap'
import type { Node } from 'prosemirror-model'
import { schema } from 'prosemirror-schema-basic'
import { EditorState } from 'prosemirror-state'
import { EditorView } from 'prosemirror-view'
import { main, show } from './show.ts'

function outline(doc: Node): string {
  const run = ({ text = '', marks }: Node): string => (marks.length > 0 ? `*${text}*` : text)
  return doc.children.map((block) => block.children.map(run).join('')).join('|')
}

const plugins = [history(), keymap({ ...baseKeymap, 'Mod-z': undo, 'Mod-b': toggleMark(schema.marks.strong) })]
const view: EditorView = new EditorView(main, {
  state: EditorState.create({ schema, plugins }),
  attributes: { role: 'textbox' },
  dispatchTransaction(transaction) {
    view.updateState(view.state.apply(transaction))
    show(outline(view.state.doc))
  },
})
