public enum InputRoute: Equatable {
  /// Handed to the process. The pointer and the focus stay where they are, and the app may ignore it.
  case process
  /// As if from the devices. The core picks this only for the frontmost app.
  case system
}

public enum InputEvent: Equatable {
  /// The key goes down and up again, inside its modifiers.
  case key(Chord)
  case move(Position, holding: MouseButton?)
  case button(MouseButton, down: Bool, at: Position, count: Int, modifiers: Set<Modifier>)
  /// In points; positive is right and down.
  case wheel(at: Position, deltaX: Double, deltaY: Double)
}

/// What a person did, as a recording sees it.
public enum ObservedInput: Equatable {
  case key(Chord)
  case move
  case button(MouseButton, down: Bool, at: Position)
}

public enum MouseButton: String, Codable {
  case left, right, middle
}

public enum Modifier: String, Codable, CaseIterable {
  case control = "Control"
  case alt = "Alt"
  case shift = "Shift"
  case meta = "Meta"
}

public enum Key: Equatable {
  case named(NamedKey)
  case character(Character)
}

/// Named as in `KeyboardEvent.key`, like the page's keys.
public enum NamedKey: String, CaseIterable {
  case enter = "Enter"
  case tab = "Tab"
  case escape = "Escape"
  case backspace = "Backspace"
  case delete = "Delete"
  case home = "Home"
  case end = "End"
  case pageUp = "PageUp"
  case pageDown = "PageDown"
  case arrowLeft = "ArrowLeft"
  case arrowUp = "ArrowUp"
  case arrowRight = "ArrowRight"
  case arrowDown = "ArrowDown"
  case f1 = "F1"
  case f2 = "F2"
  case f3 = "F3"
  case f4 = "F4"
  case f5 = "F5"
  case f6 = "F6"
  case f7 = "F7"
  case f8 = "F8"
  case f9 = "F9"
  case f10 = "F10"
  case f11 = "F11"
  case f12 = "F12"
}

public struct Chord: Equatable {
  public var key: Key
  public var modifiers: Set<Modifier>

  public init(_ key: Key, modifiers: Set<Modifier> = []) {
    self.key = key
    self.modifiers = modifiers
  }
}

/// One key going down or up, with the modifiers that are held afterwards.
public struct ModifierStroke: Equatable {
  public var modifier: Modifier
  public var down: Bool
  public var held: Set<Modifier>

  /// What a keyboard sends before and after a key or a click. With flags alone, the last ones stay in force.
  public static func around(_ modifiers: Set<Modifier>) -> (before: [ModifierStroke], after: [ModifierStroke]) {
    let order = Modifier.allCases.filter(modifiers.contains)
    return (
      order.indices.map { ModifierStroke(modifier: order[$0], down: true, held: Set(order[...$0])) },
      order.indices.reversed().map { ModifierStroke(modifier: order[$0], down: false, held: Set(order[..<$0])) }
    )
  }
}
