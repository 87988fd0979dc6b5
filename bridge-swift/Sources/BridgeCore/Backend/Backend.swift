import Foundation

/// All that a platform has to supply. A backend reports facts and carries out orders: it keeps no policy, never
/// waits for a state and knows nothing of locators. Every call comes from the main thread.
public protocol Backend: AppService, ElementService, InputService, WindowService, ClipboardService {
  var platform: Platform { get }
  /// A call to an app that has not answered by then throws `appUnresponsive`.
  var deadline: Deadline { get set }
  func permissions() -> [Permission]
  /// Has the system ask the person for those that are missing.
  func requestPermissions()
  func watchNotifications() throws -> NotificationSource
  /// Lets the platform deliver what it has queued, without blocking.
  func pump() -> [BackendEvent]
  /// Undoes whatever the backend changed on the desktop for its own needs.
  func close()
}

extension Backend {
  /// The seconds that the next call to an app may take.
  public var patience: Double { max(deadline.remaining, 0.05) }
}

public protocol AppService: AnyObject {
  func apps() throws -> [AppInfo]
  /// Starts a new process of the app without bringing it to the front.
  func launch(_ id: String, arguments: [String], environment: [String: String]) throws -> Int32
  func isRunning(_ pid: Int32) -> Bool
  func frontmost() -> Int32?
  /// Without a window, the one that the app has in front.
  func activate(_ pid: Int32, window: WindowFacts?) throws
  func hide(_ pid: Int32) throws
  func terminate(_ pid: Int32, force: Bool)
}

public protocol ElementService: AnyObject {
  /// The app's top element, or nil while it has none. From then on `pump` reports the app's changes.
  func root(of pid: Int32) throws -> Element?
  /// Reads elements of one app. Those that no longer exist are nil. Frames may be left out unless asked for.
  func read(_ elements: [Element], frames: Bool) throws -> [ElementFacts?]
  func attributes(of element: Element) throws -> [String: String]
  func actions(of element: Element) throws -> [String]
  func perform(_ action: String, on element: Element) throws
  /// False when the element does not take that kind of change.
  func apply(_ change: ElementChange, to element: Element) throws -> Bool
  /// The selected part of the element's text, in UTF-16 units on macOS and in code points on Linux.
  func selection(of element: Element) throws -> Range<Int>?
}

public protocol InputService: AnyObject {
  func send(_ event: InputEvent, to pid: Int32, route: InputRoute) throws
  /// Returns once the app has taken the events sent so far, as far as the platform can tell.
  func drainInput(of pid: Int32) throws
  /// The process whose window a real click at this point would reach.
  func owner(of point: Position) -> Int32?
  /// Starts reporting, through `pump`, what the person does in this app; nil stops.
  func watchInput(of pid: Int32?) throws
}

public protocol WindowService: AnyObject {
  /// Front to back.
  func windows(of pid: Int32) throws -> [WindowFacts]
  /// Whether it has windows that neither `windows` nor its tree can show, as on another Space.
  func hasUnreachableWindows(_ pid: Int32) throws -> Bool
  func raise(_ window: WindowFacts) throws
  func setFrame(_ frame: Box, of window: WindowFacts) throws
  func displays() -> [DisplayFacts]
  func capture(_ window: WindowFacts) throws -> Capture
  func recognizeText(in capture: Capture) throws -> [RecognizedText]
}

public protocol ClipboardService: AnyObject {
  func readClipboard() throws -> [ClipboardItem]
  func writeClipboard(_ items: [ClipboardItem]) throws
}

public enum BackendEvent: Equatable {
  case changed(pid: Int32)
  case input(ObservedInput)
  case notification(NotificationFacts)
}

public enum Platform: String, Codable, Sendable {
  case macos, linux

  /// The clipboard type of plain text.
  public var textType: String { self == .macos ? "public.utf8-plain-text" : "UTF8_STRING" }
  /// The modifier of this platform's shortcuts, which `ControlOrMeta` stands for.
  var shortcutModifier: Modifier { self == .macos ? .meta : .control }
  /// Whether focusing an element also brings its app to the front, as GTK does.
  var focusActivates: Bool { self == .linux }
  /// Whether menu items act on the key window, which an app in the background does not have.
  var menusNeedFront: Bool { self == .macos }
}

public struct Permission: Codable, Equatable {
  public var name: String
  public var granted: Bool
  public var neededFor: String
  public var remedy: String

  public init(name: String, granted: Bool, neededFor: String, remedy: String) {
    self.name = name
    self.granted = granted
    self.neededFor = neededFor
    self.remedy = remedy
  }
}

public struct AppInfo: Codable, Equatable, Sendable {
  /// The bundle identifier on macOS, the program's name on Linux.
  public var id: String
  public var name: String
  public var pid: Int32

  public init(id: String, name: String, pid: Int32) {
    self.id = id
    self.name = name
    self.pid = pid
  }
}

/// One thing on the clipboard, in each of its types.
public typealias ClipboardItem = [String: Data]
