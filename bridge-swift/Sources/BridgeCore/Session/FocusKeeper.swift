/// Keeps the focus where the person had it. Some apps take it when they start, open a dialog or focus a field.
final class FocusKeeper {
  /// How long after a step a change of focus is put down to that step rather than to the person, in seconds.
  private static let blameWindow = 1.0

  private let backend: any Backend
  /// Apps that the spec has asked to activate.
  private var granted: Set<Int32> = []
  private var frontBeforeGrant: Int32?
  private var watched: (app: Int32, owner: Int32, until: Deadline)?
  private var nextLook = Deadline(in: 0)
  private var borrower: Int32?
  /// Apps that have dropped keys in the background.
  var needsFront: Set<Int32> = []

  init(backend: any Backend) {
    self.backend = backend
  }

  var isWatching: Bool { watched != nil }

  /// Whether input from the devices would reach the app, now and with the spec's consent.
  func holds(_ pid: Int32) -> Bool { (granted.contains(pid) || borrower == pid) && backend.frontmost() == pid }

  /// Brings the app to the front for something that it does only there, and hands the focus back.
  func borrow<Value>(for app: AppInfo, _ body: () throws -> Value) throws -> Value {
    if holds(app.pid) { return try body() }
    watch(app.pid)
    let owner = watched?.app == app.pid ? watched?.owner : nil
    borrower = app.pid
    defer {
      borrower = nil
      // What was sent has to arrive before the app loses the focus. The caller learns of an app that does not answer.
      try? backend.drainInput(of: app.pid)
      watch(app.pid, returningTo: owner)
      _ = settle()
    }
    try backend.activate(app.pid, window: nil)
    guard Deadline(in: min(backend.patience, 2)).wait(until: { backend.frontmost() == app.pid }) else {
      throw BridgeError(.notFrontmost, "\(app.id) did not come to the front.", "The screen may be locked.").transient
    }
    try backend.drainInput(of: app.pid)
    return try body()
  }

  func grant(_ pid: Int32) {
    let front = watched?.owner ?? backend.frontmost()
    if let front, !granted.contains(front) { frontBeforeGrant = front }
    granted.insert(pid)
    // Another app that has just started may yet take the focus, which now belongs to this one.
    if watched?.app == pid { watched = nil } else { watched?.owner = pid }
  }

  /// Call before acting on an app.
  func watch(_ pid: Int32) {
    let front = backend.frontmost()
    watch(pid, returningTo: front == watched?.app ? watched?.owner : front)
  }

  func watch(_ pid: Int32, returningTo owner: Int32?) {
    guard let owner, owner != pid else { return }
    watched = (pid, owner, Deadline(in: Self.blameWindow))
  }

  /// Whether the focus is where it belongs. If not, it has been asked back.
  func settle() -> Bool {
    guard let watched, backend.frontmost() == watched.app, backend.isRunning(watched.owner) else { return true }
    try? backend.activate(watched.owner, window: nil)
    return false
  }

  func tick() {
    guard let until = watched?.until, nextLook.hasPassed else { return }
    nextLook = Deadline(in: 0.02)
    _ = settle()
    if until.hasPassed { watched = nil }
  }

  /// Hands back what the spec took, unless the person has already moved on.
  func restore() {
    _ = settle()
    guard let owner = frontBeforeGrant, let front = backend.frontmost(), granted.contains(front) else { return }
    try? backend.activate(owner, window: nil)
  }
}
