import Foundation

/// AppKit's and GTK's Open and Save panels. Their parts are found by identifier or by focus, in any language.
struct FilePanel {
  let hands: Hands

  private var backend: any Backend { hands.backend }

  /// The app's tree, which keeps the panel's ancestors alive, and the panel in it.
  func find() throws -> (root: Node, panel: Node)? {
    // The list of files is the bulk of a panel, and is not needed.
    let reader = TreeReader(backend: backend, frames: true) {
      !["table", "tree"].contains($0.role) && $0.facts.role != "AXBrowser"
    }
    let root = try reader.read(hands.app)
    let found = root.descendants.first {
      $0.facts.role == "file chooser" || ["open-panel", "save-panel"].contains($0.facts.identifier)
    }
    return found.map { (root, $0.facts.role == "file chooser" ? $0.window ?? $0 : $0) }
  }

  func choose(_ path: String) throws {
    let dialogsBefore = try Set(find()?.root.descendants.filter { $0.role == "dialog" }.map(\.identity) ?? [])
    var location: Element?
    if backend.platform == .macos { try enterInAppKit(path) } else { location = try enterInGtk(path) }
    var question: String?
    var nextConfirmation = Deadline(in: 0)
    let isOver = try limit.wait {
      guard backend.isRunning(hands.app.pid), let (root, _) = try find() else { return true }
      question = root.descendants.first { $0.role == "dialog" && !dialogsBefore.contains($0.identity) }?.text
      if question?.isEmpty == false { return true }
      // GTK ignores this until it has looked the path up. Unlike Enter, it cannot answer a question that has just come.
      if let location, nextConfirmation.hasPassed {
        try? backend.perform("activate", on: location)
        nextConfirmation = Deadline(in: 1)
      }
      return false
    }
    if let question, !question.isEmpty {
      throw BridgeError(
        .actionRefused, "The panel did not close. The app says: \(quoted(question))",
        "To replace a file, delete it first.")
    }
    guard isOver else {
      throw BridgeError(.actionRefused, "The panel did not close.", "The app may not accept that kind of file.")
    }
  }

  /// Gives the field, which has yet to be confirmed.
  private func enterInGtk(_ path: String) throws -> Element {
    let isLocation = { (node: Node) in node.facts.focused && node.facts.editable }
    // The shortcut hides the location field if that has the focus already, as it may once the window has.
    if try !Deadline(in: 0.3).wait(until: { try find()?.panel.descendants.contains(where: isLocation) == true }) {
      try press(Chord(.character("l"), modifiers: [.control]))
    }
    return try withPart("field for a path", isLocation) { try hands.fill($0, with: path) }
  }

  private func enterInAppKit(_ path: String) throws {
    let file = URL(fileURLWithPath: path)
    let isSaving = try find()?.panel.facts.identifier == "save-panel"
    try press(Chord(.character("g"), modifiers: [.meta, .shift]))
    try withPart("Go to Folder field", Self.identified("PathTextField")) {
      try hands.fill($0, with: isSaving ? file.deletingLastPathComponent().path : path)
    }
    try press(Chord(.named(.enter)))
    let hasGone = try limit.wait {
      try find()?.root.descendants.contains { $0.facts.identifier == "GoToWindow" } != true
    }
    guard hasGone else { throw BridgeError(.actionRefused, "The panel does not go to that folder.") }
    if isSaving {
      try withPart("name field", Self.identified("saveAsNameTextField")) {
        try hands.fill($0, with: file.lastPathComponent)
      }
    }
    try withPart("enabled default button", Self.identified("OKButton")) {
      try hands.click($0, .left, count: 1, [], at: nil)
    }
  }

  private static func identified(_ identifier: String) -> (Node) -> Bool {
    { $0.facts.identifier == identifier && $0.facts.enabled }
  }

  @discardableResult
  private func withPart(_ name: String, _ matches: (Node) -> Bool, _ use: (Node) throws -> Void) throws -> Element {
    let limit = limit
    repeat {
      if let (root, panel) = try find(), let part = panel.descendants.first(where: matches) {
        try withExtendedLifetime(root) { try use(part) }
        return part.element
      }
      Deadline.pause()
    } while !limit.hasPassed
    throw BridgeError(.actionRefused, "The panel shows no \(name).")
  }

  private func press(_ chord: Chord) throws {
    try hands.devices.press([chord], in: hands.app, requireFrontmost: true)
  }

  /// Ends before the call's own time does, so that the failure is the panel's and not a reading's that was cut short.
  private var limit: Deadline { Deadline(in: backend.patience * 0.8) }
}
