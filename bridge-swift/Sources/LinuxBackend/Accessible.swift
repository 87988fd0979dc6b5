import BridgeCore

/// An object on the accessibility bus: https://gitlab.gnome.org/GNOME/at-spi2-core/-/tree/main/xml
struct Accessible: Hashable {
  let owner: String
  let path: String

  static let rootPath = "/org/a11y/atspi/accessible/root"

  func call(_ interface: String, _ member: String, _ arguments: BusArgument...) -> BusCall {
    BusCall(
      destination: owner, path: path, interface: "org.a11y.atspi.\(interface)", member: member, arguments: arguments)
  }

  /// `verb` is `Get`, `GetAll` or `Set`.
  func properties(_ verb: String, of interface: String, _ arguments: BusArgument...) -> BusCall {
    BusCall(
      destination: owner, path: path, interface: "org.freedesktop.DBus.Properties", member: verb,
      arguments: [.string("org.a11y.atspi.\(interface)")] + arguments)
  }
}

extension Accessible {
  init?(reference: BusValue?) {
    guard let parts = reference?.list, let owner = parts.first?.string, let path = parts.last?.string,
      path != "/org/a11y/atspi/null"
    else { return nil }
    self.init(owner: owner, path: path)
  }
}

/// `AtspiStateType`, as the two 32-bit words that `GetState` returns.
struct States: OptionSet {
  let rawValue: Int

  static let checked = States(rawValue: 1 << 4)
  static let defunct = States(rawValue: 1 << 6)
  static let editable = States(rawValue: 1 << 7)
  static let expandable = States(rawValue: 1 << 9)
  static let expanded = States(rawValue: 1 << 10)
  static let focused = States(rawValue: 1 << 12)
  static let modal = States(rawValue: 1 << 16)
  static let pressed = States(rawValue: 1 << 20)
  static let selected = States(rawValue: 1 << 23)
  static let sensitive = States(rawValue: 1 << 24)
  static let showing = States(rawValue: 1 << 25)
  static let visible = States(rawValue: 1 << 30)
  static let indeterminate = States(rawValue: 1 << 32)
}

extension States {
  init(words: BusValue) {
    self.init(rawValue: (words.list.first?.integer ?? 0) | (words.list.last?.integer ?? 0) << 32)
  }
}

/// `AtspiRole`, by number. `GetRoleName` will not do: each toolkit spells the names its own way.
let roleNames: [Int: String] = [
  2: "alert", 6: "canvas", 7: "check box", 8: "check menu item", 9: "color chooser", 10: "column header",
  11: "combo box", 16: "dialog", 18: "drawing area", 19: "file chooser", 20: "filler", 22: "font chooser", 23: "frame",
  26: "icon", 27: "image", 29: "label", 31: "list", 32: "list item", 33: "menu", 34: "menu bar", 35: "menu item",
  37: "page tab", 38: "page tab list", 39: "panel", 40: "password text", 41: "popup menu", 42: "progress bar",
  43: "push button", 44: "radio button", 45: "radio menu item", 47: "row header", 48: "scroll bar", 49: "scroll pane",
  50: "separator", 51: "slider", 52: "spin button", 53: "split pane", 54: "status bar", 55: "table", 56: "table cell",
  57: "table column header", 58: "table row header", 60: "terminal", 61: "text", 62: "toggle button", 63: "tool bar",
  64: "tool tip", 65: "tree", 66: "tree table", 68: "viewport", 69: "window", 73: "paragraph", 75: "application",
  79: "entry", 82: "document frame", 83: "heading", 87: "form", 88: "link", 90: "table row", 91: "tree item",
  95: "document web", 98: "list box", 99: "grouping", 101: "notification", 102: "info bar", 103: "level bar",
  85: "section", 97: "comment", 109: "article", 110: "landmark", 111: "log", 112: "marquee", 115: "timer",
  116: "static", 129: "push button menu", 130: "switch",
]
