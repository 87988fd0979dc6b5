/// One thing that a person did, as a spec would do it.
struct RecordedStep: Encodable, Equatable {
  enum Kind: String, Encodable {
    case click, dblclick, rightClick, check, uncheck, selectOption, drag, menu, fill, type, press
    /// Something was typed into a secure field. What it was is not known here.
    case fillSecret
    /// The next click came before the app could be read again, so it may have been looked up in what had gone.
    case tooFast
  }

  var kind: Kind
  var query: Query?
  /// The text, the chord or the option.
  var text: String?
  var path: [String]?
  var target: Query?
}

/// Turns raw input into steps. By the time a click is reported the app may have closed what was clicked, so clicks are
/// looked up in the reading taken before them, which is kept fresh as the app changes and the pointer moves.
final class Recorder {
  private typealias Press = (node: Node, root: Node, at: Position)

  private static let doubleClickTime = 0.4
  private static let dragDistance = 8.0

  let app: AppInfo
  private let backend: any Backend
  private let emit: (RecordedStep) -> Void
  private var root: Node
  private var windowTitles: [String] = []
  private var isOutdated = true
  private var rest = Deadline(in: 0)
  private var press: Press?
  /// Held back in case it is the first half of a double click.
  private var lastClick: (step: RecordedStep, until: Deadline)?
  /// Where the last click was, until the app has been read again.
  private var unreadClick: Position?
  /// The pop-up that the last click opened. GTK puts its menu in a window of its own.
  private var openList: Query?
  private var typing: Typing?
  private var secureFocus: Element?
  /// The fields as the last run of typing left them, while that is newer than `root`.
  private var values: [Element: String]?
  /// Checkboxes clicked since the last reading, which therefore has their state wrong.
  private var toggled: Set<Element> = []

  init(app: AppInfo, backend: any Backend, emit: @escaping (RecordedStep) -> Void) throws {
    self.app = app
    self.backend = backend
    self.emit = emit
    root = try TreeReader(backend: backend, frames: true).read(app)
    windowTitles = try backend.windows(of: app.pid).map(\.title)
  }

  func observe(_ event: BackendEvent) {
    switch event {
    case .changed(let pid):
      if pid == app.pid { isOutdated = true }
    case .notification: break
    case .input(let input):
      isOutdated = true
      switch input {
      case .move: break
      case .key(let chord): key(chord)
      case .button(_, true, let point):
        if let unread = unreadClick, unread.distance(to: point) > Self.dragDistance {
          flushClick()
          emit(RecordedStep(kind: .tooFast))
        }
        press = root.hit(point, windowTitles: windowTitles).map { ($0, root, point) }
      case .button(let button, false, let point):
        unreadClick = point
        release(button, at: point)
      }
    }
  }

  func tick() {
    if lastClick?.until.hasPassed == true { flushClick() }
    guard isOutdated, rest.hasPassed else { return }
    let started = Deadline(in: 0)
    guard let fresh = reading() else { return }
    // Input that came during the reading was aimed at what was there before it.
    isOutdated = false
    (toggled, values) = ([], nil)
    let seenClick = unreadClick
    for event in backend.pump() { observe(event) }
    if unreadClick == seenClick { unreadClick = nil }
    (root, windowTitles) = fresh
    noteSecureFocus()
    typing?.note(root)
    rest = Deadline(in: -started.remaining)
  }

  func finish() {
    for event in backend.pump() { observe(event) }
    flushClick()
    flushTyping()
  }

  /// macOS keeps keys in a secure field from every listener, so there the focus has to stand for the typing.
  private func noteSecureFocus() {
    let focused = root.descendants.first { $0.facts.secure && $0.facts.focused }?.identity
    if backend.platform == .macos, focused != nil, focused != secureFocus { key(Chord(.character("•"))) }
    secureFocus = focused
  }

  /// Nil while the app is busy or going away, when the last reading has to do.
  private func reading() -> (Node, [String])? {
    backend.deadline = Deadline(in: 2)
    return try? (TreeReader(backend: backend, frames: true).read(app), backend.windows(of: app.pid).map(\.title))
  }

  private func key(_ chord: Chord) {
    flushClick()
    if let character = chord.typed {
      typing = typing ?? Typing(before: root, values: values ?? Typing.values(in: root))
      typing?.append(character)
    } else if chord != Chord(.named(.backspace)) || typing?.deleteLast() != true {
      // Next to a secure field, a character with a modifier may be part of the password.
      let isShortcut = chord.modifiers.contains(backend.platform.shortcutModifier) && !chord.modifiers.contains(.alt)
      if case .character = chord.key, !isShortcut, Typing.hasSecureField(root) { return }
      flushTyping()
      emit(RecordedStep(kind: .press, text: chord.text(on: backend.platform)))
    }
  }

  private func release(_ button: MouseButton, at point: Position) {
    guard let press, button != .middle else { return }
    self.press = nil
    flushTyping()
    let other = point.distance(to: press.at) > Self.dragDistance ? root.hit(point, windowTitles: windowTitles) : nil
    // A person may press on a menu's title, slide to an item and let go.
    let node = other?.role.hasPrefix("menuitem") == true ? other ?? press.node : press.node
    var step = RecordedStep(
      kind: .click, query: node.uniqueQuery(in: node === other ? root : press.root, backend: backend))
    if button == .right {
      (step.kind, openList) = (.rightClick, nil)
    } else if let other, other.identity != node.identity {
      (step.kind, step.target) = (.drag, other.uniqueQuery(in: root, backend: backend))
    } else if let special = meaning(ofClickOn: node, press: press) {
      flushClick()
      return special.forEach(emit)
    } else if lastClick?.step == step, !["button", "link"].contains(node.role) {
      // Two quick clicks on a button are two clicks.
      lastClick = nil
      step.kind = .dblclick
    }
    flushClick()
    if step.kind == .click { lastClick = (step, Deadline(in: Self.doubleClickTime)) } else { emit(step) }
  }

  /// The steps for a click that is better told as something else, or not at all.
  private func meaning(ofClickOn node: Node, press: Press) -> [RecordedStep]? {
    let line = [node] + node.ancestors
    func query(_ node: Node) -> Query { node.uniqueQuery(in: line[line.count - 1], backend: backend) }
    guard node.facts.enabled, !["window", "dialog", "scrollbar"].contains(node.role) else { return [] }
    let list = line.first { $0.role == "combobox" && node.role != "textbox" }.map(query)
    defer { openList = node.role.hasPrefix("menuitem") ? nil : list }
    if line.contains(where: { $0.role == "menubar" }) {
      let path = line.filter { $0.role.hasPrefix("menuitem") }.map(\.name).reversed()
      return node.facts.children.isEmpty ? [RecordedStep(kind: .menu, path: Array(path))] : []
    }
    if node.role.hasPrefix("menuitem"), let list = list ?? openList {
      return [RecordedStep(kind: .selectOption, query: list, text: node.name)]
    }
    guard list == nil else { return [] }
    guard ["checkbox", "switch", "radio"].contains(node.role) else { return nil }
    guard !toggled.contains(node.identity) || node.role == "radio" else { return nil }
    toggled.insert(node.identity)
    return [RecordedStep(kind: node.checked == .on && node.role != "radio" ? .uncheck : .check, query: query(node))]
  }

  private func flushClick() {
    if let step = lastClick?.step { emit(step) }
    lastClick = nil
  }

  private func flushTyping() {
    guard var typed = typing else { return }
    typing = nil
    backend.deadline = Deadline(in: 2)
    try? backend.drainInput(of: app.pid)
    if let (fresh, _) = reading() {
      typed.note(fresh)
      values = Typing.values(in: fresh)
    } else {
      typed.isBlind = true
    }
    typed.steps(backend: backend).forEach(emit)
  }
}
