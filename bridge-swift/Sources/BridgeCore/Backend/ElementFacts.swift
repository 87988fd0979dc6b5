/// A backend's handle on one element. Two handles on the same element are equal.
public struct Element: Hashable {
  public let pid: Int32
  public let handle: AnyHashable

  public init(pid: Int32, handle: AnyHashable) {
    self.pid = pid
    self.handle = handle
  }
}

/// What the platform says of an element, in the platform's own words. The core derives role and name from it.
public struct ElementFacts: Equatable {
  /// Such as `AXButton` or `push button`.
  public var role: String
  public var subrole = ""
  public var title = ""
  public var description = ""
  public var placeholder = ""
  public var identifier = ""
  public var labelledBy: Element?
  /// Never read from a secure field.
  public var value: String?
  public var toggle: Toggle?
  public var expanded: Bool?
  public var enabled = true
  public var focused = false
  public var selected = false
  public var editable = false
  public var secure = false
  public var modal = false
  public var presence = Presence.shown
  public var frame: Box?
  public var children: [Element] = []

  public init(role: String) {
    self.role = role
  }
}

public enum Toggle: Equatable {
  case off, on, mixed
}

public enum Presence: Equatable {
  case shown
  /// Not drawn now, with no word on why: it may be scrolled out of view or inside something closed.
  case undrawn
  case hidden
}

public enum ElementChange: Equatable {
  case text(String)
  case number(Double)
  case focus
  case selection(Range<Int>)
  /// Choose this row, tab or option within its container.
  case select
  case scrollIntoView
}
