/** Where the two kinds of input may differ. `docs/input.md` has the same list. */

const BOUNDARY = /^(?:pointer|mouse)(?:over|out|enter|leave) /

/**
 * When the page changes under a resting pointer, Chrome notices with its next frame, at no fixed place among other
 * events. So boundary events and `:hover` count only in the cases that are about the pointer.
 */
export function comparable(report: string[], name: string, isAboutPointer: boolean) {
  const lines = report
    .filter((line) => isAboutPointer || !BOUNDARY.test(line))
    .map((line) => (isAboutPointer ? line : line.replace(' hover', '')))
    .map((line) => line.replace(/^(textInput \S+) TextEvent/, '$1 InputEvent'))
    // Capture takes effect with the next pointer event or the next frame, whichever is first.
    .map((line) => line.replace(/^(gotpointercapture \S+).*/, '$1'))
    // In a run of deletions, Chrome's `input` keeps the name of the first.
    .map((line) => (name.startsWith('keys ') ? line.replace(/^(input .*"delete)\w+/, '$1') : line))
  // How often `drag` and `dragover` repeat depends on the clock.
  return lines.filter((line, index) => !/^drag(?:over)? /.test(line) || lines.indexOf(line) === index)
}
