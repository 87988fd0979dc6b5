/// Replaces a field's text with keys. Writing its value changes what the field shows, and what is read back, but a
/// model that is bound to it hears only of edits.
struct Filling {
  /// Longer text is written, and followed by one edit.
  private static let mostTyped = 200
  /// Seconds for keys to show in the field before they count as dropped. A reading can lag behind the app.
  private static let lag = (background: 0.5, front: 3.0)
  /// Seconds for which text other than the one asked for must hold still.
  private static let settling = 0.3

  private struct Reading: Equatable {
    var value: String?
    var selection: Range<Int>?
  }

  private enum Effect {
    case exact, different, dropped
  }

  let hands: Hands
  let node: Node
  let text: String

  private var backend: any Backend { hands.backend }
  private var isInFront: Bool { hands.focus.holds(hands.app.pid) }
  private var selectAll: Chord { Chord(.character("a"), modifiers: [backend.platform.shortcutModifier]) }
  private var backspace: Chord { Chord(.named(.backspace)) }
  private var keys: [Chord] { text.isEmpty ? [backspace] : text.map(Chord.init(typing:)) }

  /// In the background if the app takes keys there, and otherwise with the app in front for a moment.
  func run() throws {
    if !isInFront, !hands.focus.needsFront.contains(hands.app.pid), try attempt() { return }
    let wasInFront = isInFront
    guard try hands.focus.borrow(for: hands.app, attempt) else {
      throw BridgeError(
        .actionRefused, "\(node.summary) did not take the text.", "It may accept only certain characters, or no focus.")
    }
    if !wasInFront, !node.facts.secure { hands.focus.needsFront.insert(hands.app.pid) }
  }

  /// False if the keys changed nothing.
  private func attempt() throws -> Bool {
    guard try hands.takeFocus(node.refreshed(by: backend)), try hasFocus() else { return false }
    if node.facts.secure { return try typeUnseen() }
    // As keys, a line break would submit the form and a tab would leave the field.
    guard text.count <= Self.mostTyped, !text.contains(where: { $0.isNewline || $0 == "\t" }) else {
      return try (writeThenEdit() ?? typeOver()) != .dropped
    }
    let effect = try typeOver()
    // Completion and smart quotes change what is typed, and leave alone what is written. Where nothing can be written,
    // a second go replaces any keys that an earlier try has delivered late.
    if effect == .different, try writeThenEdit() == nil { _ = try typeOver() }
    return effect != .dropped
  }

  /// Keys for a field that has not taken the focus would land in another. X11 apps tell only while they are in front.
  private func hasFocus() throws -> Bool {
    if backend.platform == .linux, !isInFront { return true }
    return try lagLimit.wait {
      try backend.read([node.element] + node.facts.children, frames: false).contains { $0?.focused == true }
    }
  }

  private func typeOver() throws -> Effect {
    let old = try read().value ?? ""
    // Backspace in an empty field may delete what stands before it, such as a tag.
    if old.isEmpty, text.isEmpty { return .exact }
    let all = TextSelection.native(0..<old.utf16.count, in: old, platform: backend.platform)
    if !old.isEmpty { _ = try backend.apply(.selection(all), to: node.element) }
    let isSelected = try old.isEmpty || Deadline(in: Self.settling).wait { try read().selection == all }
    // The shortcut is the last resort, since an app may have a command of its own on it.
    return try press((isSelected ? [] : [selectAll]) + keys, after: read())
  }

  /// Writes the text with a space too many, and deletes that. Nil if the field takes no value.
  private func writeThenEdit() throws -> Effect? {
    let (padded, old) = (text + " ", try read().value)
    guard try backend.apply(.text(padded), to: node.element) else { return nil }
    guard try lagLimit.wait(until: { try read().value != old || old == padded }) else { return nil }
    guard try read().value == padded else {
      // An app that reformats a written value has heard of it.
      _ = try backend.apply(.text(text), to: node.element)
      return .different
    }
    let end = TextSelection.native(padded.utf16.count..<padded.utf16.count, in: padded, platform: backend.platform)
    _ = try backend.apply(.selection(end), to: node.element)
    return try press([backspace], after: Reading(value: padded))
  }

  /// A secure field is never read, so only its caret shows that keys have arrived.
  private func typeUnseen() throws -> Bool {
    let isEmptied = try backend.apply(.text(""), to: node.element)
    if isInFront {
      // Only an edit tells the app that the field is empty.
      let edit = text.isEmpty ? [Chord(typing: "x")] + keys : keys
      try hands.devices.press((isEmptied ? [] : [selectAll]) + edit, in: hands.app)
      return true
    }
    guard isEmptied, !text.isEmpty, try read().selection == 0..<0 else { return false }
    try hands.devices.press(keys, in: hands.app)
    try backend.drainInput(of: hands.app.pid)
    return try lagLimit.wait { try (read().selection?.upperBound ?? 0) > 0 }
  }

  private func press(_ chords: [Chord], after before: Reading) throws -> Effect {
    try hands.devices.press(chords, in: hands.app)
    try backend.drainInput(of: hands.app.pid)
    var (last, limit, hasArrived) = (before, lagLimit, false)
    while true {
      // A field may go once it is complete, as one for a code does.
      guard try backend.read([node.element], frames: false)[0] != nil else { return .exact }
      let now = try read()
      if now.value == text { return .exact }
      // The app may have made the old text of the new, and then only the selection has changed.
      if now.value != last.value || (last.selection?.isEmpty == false && now.selection?.isEmpty == true) {
        (last, limit, hasArrived) = (now, Deadline(in: Self.settling), true)
      }
      if limit.hasPassed { return hasArrived ? .different : .dropped }
      Deadline.pause()
    }
  }

  private var lagLimit: Deadline {
    Deadline(in: min(isInFront ? Self.lag.front : Self.lag.background, backend.patience / 2))
  }

  private func read() throws -> Reading {
    guard let facts = try backend.read([node.element], frames: false)[0] else { throw BridgeError.staleElement }
    return Reading(value: facts.secure ? nil : facts.value ?? "", selection: try backend.selection(of: node.element))
  }
}
