import BridgeCore
import Foundation

/// AT-SPI for elements; X11 for windows, input, pictures and the clipboard.
public final class LinuxDesktop: Backend {
  public let platform = Platform.linux
  public var deadline = Deadline(in: 5)

  private lazy var server = XServer()
  private lazy var accessibilityBus = AccessibilityBus()
  private var isOnBus = false
  private var notificationMonitor: NotificationMonitor?
  var roots: [Int32: Accessible] = [:]
  /// For GTK 4 elements that have yet to be read, where their window is.
  var origins: [Element: Position] = [:]
  /// Where the last press was, and until when another there would count as a double click.
  var lastPress: (at: Position, until: Deadline)?
  var tap: InputTap?
  let keyboard = Keymap()
  /// The window that holds the pointer between a button's press and its release, on the process route.
  var pressedWindow: UInt?

  public init() {}

  public func permissions() -> [Permission] {
    [displayPermission, busPermission, clipboardPermission]
  }

  /// Linux has nobody to ask.
  public func requestPermissions() {}

  public func watchNotifications() throws -> NotificationSource {
    notificationMonitor = try NotificationMonitor()
    return .events
  }

  public func pump() -> [BackendEvent] {
    server?.discardEvents()
    let input = tap?.take() ?? []
    let changed = isOnBus ? accessibilityBus?.changedProcesses() ?? [] : []
    let posted = (notificationMonitor?.take() ?? []).map(BackendEvent.notification)
    return input.map(BackendEvent.input) + changed.map { BackendEvent.changed(pid: $0) } + posted
  }

  public func close() {
    tap = nil
    if let server { keyboard.restore(on: server) }
  }

  func x11() throws -> XServer {
    guard let server else { throw BridgeError.missing(displayPermission) }
    return server
  }

  func bus() throws -> AccessibilityBus {
    guard let accessibilityBus else { throw BridgeError.missing(busPermission) }
    isOnBus = true
    return accessibilityBus
  }

  var clipboardPermission: Permission {
    Permission(
      name: "xclip", granted: Program.path(of: "xclip") != nil, neededFor: "the clipboard", remedy: "Install xclip.")
  }

  private var displayPermission: Permission {
    Permission(
      name: "X11 display", granted: server != nil, neededFor: "windows, input and pictures",
      remedy: "Run in an X11 session with a window manager, and set DISPLAY.")
  }

  private var busPermission: Permission {
    Permission(
      name: "Accessibility bus", granted: accessibilityBus != nil, neededFor: "reading and driving apps",
      remedy: "Install at-spi2-core, and run in a desktop session or under dbus-run-session.")
  }
}
