type Words<Text> = Text extends `${infer Word} ${infer Rest}` ? Word | Words<Rest> : Text

/** ARIA's roles are offered by completion. Scenes and apps have others too, so any string is taken. */
export type Role =
  | Words<'alert alertdialog application article banner blockquote button caption cell checkbox code columnheader'>
  | Words<'combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form'>
  | Words<'generic grid gridcell group heading img insertion link list listbox listitem log main marquee math menu'>
  | Words<'menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation'>
  | Words<'progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider'>
  | Words<'spinbutton status strong subscript superscript switch tab table tablist tabpanel term textbox time timer'>
  | Words<'toolbar tooltip tree treegrid treeitem'>
  | (string & {})
