import Foundation

/// One thing that the pointer does. All but a move happen where the last move left it.
struct PointerStep: Decodable {
  enum Kind: String, Decodable {
    case move, down, up, wheel
  }

  var `do`: Kind
  /// How far a wheel turns.
  var by: Position?
  var to: Position?
  var button: MouseButton?
  var count: Int?
  var modifiers: [String]?

  static func move(to point: Position) -> PointerStep { PointerStep(do: .move, to: point) }
  static func wheel(by delta: Position) -> PointerStep { PointerStep(do: .wheel, by: delta) }

  static func click(at point: Position, _ button: MouseButton, count: Int, _ modifiers: Set<Modifier>) -> [PointerStep]
  {
    let presses = (0..<count).flatMap { index in
      [Kind.down, .up].map {
        PointerStep(do: $0, button: button, count: index + 1, modifiers: modifiers.map(\.rawValue))
      }
    }
    return [.move(to: point)] + presses
  }

  /// Toolkits start a drag only after several moves.
  static func drag(from start: Position, to end: Position) -> [PointerStep] {
    let path = (1...10).map { (step: Int) -> PointerStep in
      let part = Double(step) / 10
      return .move(to: Position(x: start.x + (end.x - start.x) * part, y: start.y + (end.y - start.y) * part))
    }
    return [.move(to: start), PointerStep(do: .down)] + path + [PointerStep(do: .up)]
  }
}

/// Sends keys and pointer events, and picks their route. The devices' own route is used only while the spec has the
/// app in front and nothing else is under the pointer, so input meant for one app never lands in another.
final class Devices {
  private let backend: any Backend
  private let focus: FocusKeeper
  private var position: Position?
  private var held: (button: MouseButton, pid: Int32, route: InputRoute)?

  init(backend: any Backend, focus: FocusKeeper) {
    self.backend = backend
    self.focus = focus
  }

  func checkFrontmost(_ app: AppInfo) throws {
    guard backend.frontmost() != app.pid else { return }
    throw BridgeError(
      .notFrontmost, "\(app.id) is not the frontmost app, so it may drop the input.", "Call app.activate() first.")
  }

  func press(_ chords: [Chord], in app: AppInfo, requireFrontmost: Bool = false) throws {
    for chord in chords {
      guard !backend.deadline.hasPassed else {
        throw BridgeError(.appUnresponsive, "There was no time to type all of it.", "Raise the timeout, or use fill().")
      }
      // Asked before every key: the person may switch apps in the middle of a word.
      if requireFrontmost { try checkFrontmost(app) }
      try backend.send(.key(chord), to: app.pid, route: focus.holds(app.pid) ? .system : .process)
    }
  }

  func perform(_ steps: [PointerStep], in app: AppInfo, requireFrontmost: Bool = false) throws {
    // Finding the route takes many calls. Between the presses of a double click there is no time for them.
    var found: (at: Position, route: InputRoute)?
    for step in steps {
      if step.do == .move { position = try required(step.to, "to") }
      guard let point = position, abs(point.x) < 32_000, abs(point.y) < 32_000 else {
        throw BridgeError(
          .invalidArgument, "The pointer is not on the desktop.", "Move it to a point in a window first.")
      }
      let known = found?.at == point ? found?.route : nil
      let route = try known ?? route(at: point, in: app, requireFrontmost: requireFrontmost)
      found = (point, route)
      let button = step.button ?? .left
      switch step.do {
      case .move:
        try backend.send(.move(point, holding: held?.button), to: app.pid, route: route)
        // An app merges moves that it has not yet read, and would see a jump rather than a drag.
        if held != nil { try backend.drainInput(of: app.pid) }
      case .down, .up:
        guard (1...10).contains(step.count ?? 1) else {
          throw BridgeError(.invalidArgument, "A click count is 1 to 10.")
        }
        let modifiers = try Modifier.parse(step.modifiers ?? [], platform: backend.platform)
        let event = InputEvent.button(
          button, down: step.do == .down, at: point, count: step.count ?? 1, modifiers: modifiers)
        try backend.send(event, to: app.pid, route: route)
        held = step.do == .down ? (button, app.pid, route) : nil
      case .wheel:
        let delta = try required(step.by, "by")
        guard abs(delta.x) <= 100_000, abs(delta.y) <= 100_000 else {
          throw BridgeError(.invalidArgument, "One turn of the wheel is at most 100,000 points.")
        }
        try backend.send(.wheel(at: point, deltaX: delta.x, deltaY: delta.y), to: app.pid, route: route)
      }
    }
  }

  /// A button left down would turn the person's next move into a drag.
  func releaseButton() {
    guard let held, let position else { return }
    try? backend.send(
      .button(held.button, down: false, at: position, count: 1, modifiers: []), to: held.pid, route: held.route)
    self.held = nil
  }

  private func route(at point: Position, in app: AppInfo, requireFrontmost: Bool) throws
    -> InputRoute
  {
    if let held, held.pid == app.pid { return held.route }
    releaseButton()
    if requireFrontmost { try checkFrontmost(app) }
    let isOnTop = backend.owner(of: point) == app.pid
    if isOnTop { return focus.holds(app.pid) ? .system : .process }
    if requireFrontmost {
      throw BridgeError(.elementCovered, "Another app's window is at that point.", "Move it away.")
    }
    guard try backend.windows(of: app.pid).contains(where: { !$0.minimized && $0.frame.contains(point) }) else {
      throw BridgeError(
        .invalidArgument, "(\(plainNumber(point.x)), \(plainNumber(point.y))) is in none of the app's windows.",
        "Coordinates are desktop points, as boundingBox() and a window's frame give them.")
    }
    return .process
  }
}
