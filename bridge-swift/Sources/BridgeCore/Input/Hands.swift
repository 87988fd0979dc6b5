/// Does things to elements: by an accessibility action where there is one, and otherwise with the devices.
struct Hands {
  /// What each toolkit calls a plain click. GTK's `activate` is missing on purpose: on a row or in a field it is Enter.
  private static let pressActions = ["AXPress", "click", "press", "toggle", "jump", "AXPick"]

  let backend: any Backend
  let devices: Devices
  let focus: FocusKeeper
  let app: AppInfo

  /// False when the element has no such action.
  func press(_ node: Node) throws -> Bool {
    try performFirst(of: Self.pressActions, on: node)
  }

  func click(_ node: Node, _ button: MouseButton, count: Int, _ modifiers: Set<Modifier>, at position: Position?) throws
  {
    guard (1...10).contains(count) else { throw BridgeError(.invalidArgument, "A click count is 1 to 10.") }
    if count == 1, modifiers.isEmpty, position == nil {
      if button == .left, try clickByAction(node) { return }
      if button == .right, try performFirst(of: ["AXShowMenu"], on: node) { return }
    }
    try devices.perform(PointerStep.click(at: point(on: node, at: position), button, count: count, modifiers), in: app)
  }

  /// A click on a button's own label or icon is a click on the button.
  private func clickByAction(_ node: Node) throws -> Bool {
    let isInner = ["text", "img", "generic"].contains(node.role)
    let holder = node.ancestors.first { $0.role != "generic" }
    let target = isInner && Roles.namedByContent.contains(holder?.role ?? "") ? holder ?? node : node
    guard !["textbox", "searchbox", "spinbutton"].contains(target.role) else { return false }
    guard target.facts.enabled else { throw target.disabledError }
    if target.role != "row", try press(target) { return true }
    // GTK's list boxes act on a click, not on a selection.
    guard Roles.selectable.contains(target.role), target.facts.role != "list item" else { return false }
    return try backend.apply(.select, to: (target.role == "cell" ? target.parent ?? target : target).element)
  }

  func perform(_ action: String, on node: Node) throws {
    guard try !performFirst(of: [action], on: node) else { return }
    let offered = try backend.actions(of: node.element).map(quoted)
    throw BridgeError(
      .wrongElement, "\(node.summary) has no action \(quoted(action)).",
      offered.isEmpty ? "It has none." : "It has \(offered.joined(separator: ", ")).")
  }

  private func performFirst(of names: [String], on node: Node) throws -> Bool {
    let offered = try backend.actions(of: node.element)
    guard let name = names.lazy.compactMap({ name in offered.first { $0.lowercased() == name.lowercased() } }).first
    else { return false }
    try backend.perform(name, on: node.element)
    return true
  }

  /// Where the pointer should go. An element that is out of view is scrolled towards it, and the step tries again.
  func point(on node: Node, at position: Position?) throws -> Position {
    guard let frame = node.facts.frame, let area = node.visibleArea else {
      try scrollTowards(node)
      throw BridgeError(.elementNotReady, "\(node.summary) is out of view, or the app gives no place for it.").transient
    }
    return position.map { Position(x: frame.x + $0.x, y: frame.y + $0.y) } ?? area.center
  }

  /// Few toolkits can scroll to an element, but all have a scroll bar that takes a value and a wheel that turns.
  private func scrollTowards(_ node: Node) throws {
    if try backend.apply(.scrollIntoView, to: node.element) { return }
    guard let pane = node.ancestors.first(where: Roles.clips), pane.role != "window", let view = pane.visibleArea else {
      return
    }
    let distance: Double
    if let frame = node.facts.frame {
      distance = frame.center.y - view.center.y
    } else {
      // With no frame, its place among the rows that are drawn tells the way.
      let row = ([node] + node.ancestors).last { $0.facts.presence == .undrawn } ?? node
      let rows = row.parent?.children.filter { $0.role == row.role } ?? []
      let drawn = rows.indices.filter { rows[$0].facts.frame != nil }
      guard let index = rows.firstIndex(where: { $0 === row }), !drawn.isEmpty else { return }
      distance = Double(index - drawn[drawn.count / 2]) * view.height / Double(drawn.count)
    }
    let turn = Position(x: 0, y: max(-20_000, min(distance, 20_000)) * 0.8)
    try devices.perform([.move(to: view.center), .wheel(by: turn)], in: app)
    try backend.drainInput(of: app.pid)
  }

  /// The caret stays where it was: toolkits select all of a field as they focus it, and typing would then wipe it.
  func focus(_ node: Node) throws {
    guard !node.facts.focused else { return try raiseWindow(of: node) }
    let selection = node.facts.editable ? try backend.selection(of: node.element) : nil
    guard try takeFocus(node) || node.window === node else {
      throw BridgeError(.wrongElement, "\(node.summary) cannot take the focus.")
    }
    if let selection { _ = try backend.apply(.selection(selection), to: node.element) }
  }

  func takeFocus(_ node: Node) throws -> Bool {
    try raiseWindow(of: node)
    guard !node.facts.focused else { return true }
    // Where focusing would bring the app forward, a click does it quietly. GTK 4 takes nothing but a click.
    let isField = ["textbox", "searchbox"].contains(node.role)
    let prefersClick = backend.platform.focusActivates && !focus.holds(app.pid) && isField && node.visibleArea != nil
    if try prefersClick || !backend.apply(.focus, to: node.element) {
      guard isField, let area = node.visibleArea else { return false }
      // It may as well count as a second click, since the caller sets the selection anyway, and so it need not wait
      // to be told from one.
      let click = [PointerStep.Kind.down, .up].map { PointerStep(do: $0, count: 2) }
      try devices.perform([.move(to: area.center)] + click, in: app)
    }
    try backend.drainInput(of: app.pid)
    return true
  }

  /// Keys go to the app's front window.
  private func raiseWindow(of node: Node) throws {
    guard let title = node.window?.facts.title, !title.isEmpty else { return }
    let windows = try backend.windows(of: app.pid)
    guard windows.first?.title != title, let own = windows.first(where: { $0.title == title }) else { return }
    try focus.holds(app.pid) ? backend.activate(app.pid, window: own) : backend.raise(own)
    _ = try Deadline(in: min(backend.patience, 1)).wait { try backend.windows(of: app.pid).first?.title == title }
  }

  func fill(_ node: Node, with text: String) throws {
    if Roles.ranges.contains(node.role) {
      guard let number = Double(text), number.isFinite else {
        throw BridgeError(.invalidArgument, "\(node.summary) takes a number.")
      }
      if try backend.apply(.number(number), to: node.element) { return }
    }
    guard Roles.fields.contains(node.role) || node.facts.editable else {
      throw BridgeError(.wrongElement, "\(node.summary) is not a text field.")
    }
    guard node.facts.editable else { throw BridgeError(.elementNotReady, "\(node.summary) is read-only.").transient }
    guard !text.contains("\0") else { throw BridgeError(.invalidArgument, "A field cannot hold the NUL character.") }
    try Filling(hands: self, node: node, text: text).run()
  }

  func selectText(_ node: Node, from start: Int?, to end: Int?) throws {
    guard let value = node.value else { throw BridgeError(.wrongElement, "\(node.summary) has no text to select.") }
    let (start, end) = (start ?? 0, end ?? value.utf16.count)
    guard 0 <= start, start <= end, end <= value.utf16.count else {
      throw BridgeError(.invalidArgument, "\(start) to \(end) is not within its \(value.utf16.count) characters.")
    }
    let range = TextSelection.native(start..<end, in: value, platform: backend.platform)
    guard try backend.apply(.selection(range), to: node.element) else {
      throw BridgeError(.actionRefused, "\(node.summary) does not let its text be selected.")
    }
  }
}
