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

  init(backend: any Backend) {
    self.backend = backend
  }

  var isWatching: Bool { watched != nil }

  /// Whether input from the devices would reach the app, now and with the spec's consent.
  func holds(_ pid: Int32) -> Bool { granted.contains(pid) && backend.frontmost() == pid }

  func grant(_ pid: Int32) {
    let front = watched?.owner ?? backend.frontmost()
    if let front, !granted.contains(front) { frontBeforeGrant = front }
    granted.insert(pid)
    watched = nil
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
