import { createEmptyHistoryState, registerHistory } from '@lexical/history'
import { registerRichText } from '@lexical/rich-text'
import { $createParagraphNode, $getRoot, $isElementNode, createEditor, type TextNode } from 'lexical'
import { main, show } from './show.ts'

function outline(): string {
  const run = (node: TextNode): string =>
    node.hasFormat('bold') ? `*${node.getTextContent()}*` : node.getTextContent()
  const blocks = $getRoot().getChildren().filter($isElementNode)
  return blocks.map((block) => block.getAllTextNodes().map(run).join('')).join('|')
}

const editor = createEditor({ onError: (error) => reportError(error) })
editor.setRootElement(main.querySelector('div'))
registerRichText(editor)
registerHistory(editor, createEmptyHistoryState(), 300)
editor.registerUpdateListener(({ editorState }) => show(editorState.read(outline)))
editor.update(() => void $getRoot().append($createParagraphNode()))
