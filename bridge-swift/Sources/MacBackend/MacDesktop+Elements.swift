import AppKit
import ApplicationServices
import BridgeCore

private let factNames = [
  "AXRole", "AXSubrole", "AXTitle", "AXDescription", "AXHelp", "AXPlaceholderValue", "AXIdentifier", "AXDOMIdentifier",
  "AXTitleUIElement", "AXValue", "AXEnabled", "AXFocused", "AXSelected", "AXExpanded", "AXDisclosing", "AXModal",
  "AXMinimized", "AXMenuItemMarkChar", "AXPosition", "AXSize", "AXChildren",
]
private let changeNotifications = [
  "AXCreated", "AXUIElementDestroyed", "AXValueChanged", "AXTitleChanged", "AXFocusedUIElementChanged",
  "AXLayoutChanged",
  "AXWindowCreated", "AXSheetCreated", "AXMenuOpened", "AXMenuClosed", "AXRowCountChanged", "AXSelectedRowsChanged",
  "AXMoved", "AXResized",
]
private let fieldRoles = ["AXTextField", "AXTextArea", "AXComboBox"]
private let toggleRoles = ["AXCheckBox", "AXRadioButton"]
/// A window's own buttons have no title.
private let windowButtons = [
  "AXCloseButton": "Close", "AXMinimizeButton": "Minimize", "AXZoomButton": "Zoom", "AXFullScreenButton": "Full Screen",
]

extension MacDesktop {
  public func root(of pid: Int32) throws -> Element? {
    let app = try application(pid)
    if observers[pid] == nil {
      // An app that is still starting refuses at once, whereas a hung one uses up the time.
      var role: CFTypeRef?
      let status = AXUIElementCopyAttributeValue(app, "AXRole" as CFString, &role)
      if deadline.hasPassed, status != AXError.success { throw BridgeError.appUnresponsive }
      guard status == AXError.success else { return nil }
      observe(app, pid: pid)
      wake(app, pid: pid)
    }
    return Element(pid: pid, handle: AnyHashable(app))
  }

  public func read(_ elements: [Element], frames: Bool) throws -> [ElementFacts?] {
    try elements.map { try facts(of: $0) }
  }

  private func facts(of element: Element) throws -> ElementFacts? {
    let native = try axElement(element)
    guard let values = try native.readAttributes(factNames) else { return nil }
    func text(_ name: String) -> String { values[name]?.text ?? "" }
    func flag(_ name: String) -> Bool { values[name]?.flag ?? false }
    func related(_ name: String) -> [Element] {
      (values[name]?.axElements ?? []).map { Element(pid: element.pid, handle: AnyHashable($0)) }
    }

    var facts = ElementFacts(role: text("AXRole"))
    facts.subrole = text("AXSubrole")
    facts.title = windowButtons[facts.subrole] ?? text("AXTitle")
    facts.description = text("AXDescription").isEmpty ? text("AXHelp") : text("AXDescription")
    if facts.description.isEmpty, facts.subrole.hasPrefix("AXNotificationCenter") {
      facts.description = try native.readAttribute("AXAttributedDescription")?.text ?? ""
    }
    facts.placeholder = text("AXPlaceholderValue")
    facts.identifier = text("AXIdentifier").isEmpty ? text("AXDOMIdentifier") : text("AXIdentifier")
    facts.labelledBy = related("AXTitleUIElement").first
    facts.secure = facts.subrole == "AXSecureTextField" || facts.role == "AXSecureTextField"
    facts.enabled = values["AXEnabled"]?.flag ?? true
    facts.focused = flag("AXFocused")
    facts.selected = flag("AXSelected")
    facts.expanded = values["AXExpanded"]?.flag ?? values["AXDisclosing"]?.flag
    facts.modal = flag("AXModal") || facts.role == "AXSheet"
    facts.frame = frameIn(values)
    facts.children = related("AXChildren")
    if facts.role == "AXApplication" {
      let windows = try nativeWindows(of: native).all.map { Element(pid: element.pid, handle: AnyHashable($0)) }
      facts.children += windows.filter { !facts.children.contains($0) }
    }
    if fieldRoles.contains(facts.role) { facts.editable = try native.canWrite("AXValue") }

    if toggleRoles.contains(facts.role) {
      facts.toggle = text("AXValue") == "2" ? Toggle.mixed : flag("AXValue") ? Toggle.on : Toggle.off
    } else if !text("AXMenuItemMarkChar").isEmpty {
      facts.toggle = Toggle.on
    } else if !facts.secure {
      facts.value = values["AXValue"]?.text
    }

    // A closed menu has no size. A column lists the cells of the rows a second time.
    let canBeClosed = facts.role == "AXMenu" || facts.role == "AXMenuItem" || facts.children.isEmpty
    if facts.role == "AXColumn" || flag("AXMinimized") {
      facts.presence = Presence.hidden
    } else if facts.role != "AXApplication", canBeClosed, facts.frame?.isEmpty == true {
      facts.presence = Presence.undrawn
    }
    // The Apple menu is the system's: it opens System Settings, lists recent documents and shuts the Mac down.
    if facts.role == "AXMenuBarItem", facts.title == "Apple" { return nil }
    return facts
  }

  public func attributes(of element: Element) throws -> [String: String] {
    let native = try axElement(element)
    var names: CFArray?
    guard try succeeded(AXUIElementCopyAttributeNames(native, &names)), let list = names as? [String] else {
      return [:]
    }
    guard let values = try native.readAttributes(list) else { throw BridgeError.staleElement }
    return values.compactMapValues { $0.text }
  }

  public func actions(of element: Element) throws -> [String] {
    var names: CFArray?
    guard try succeeded(AXUIElementCopyActionNames(axElement(element), &names)) else { return [] }
    return (names as? [String]) ?? []
  }

  public func perform(_ action: String, on element: Element) throws {
    let native = try axElement(element)
    // An action that opens a menu or a modal dialog does not return until that closes, though it has taken effect.
    // Whether the app is hung instead shows in the `drainInput` that follows.
    limitCalls(to: min(patience / 2, 1))
    let status = AXUIElementPerformAction(native, action as CFString)
    if status == AXError.cannotComplete { return }
    // An action that closes its own window reports that the element has gone.
    if status == AXError.invalidUIElement || status == AXError.attributeUnsupported { return }
    guard status == AXError.success else {
      throw BridgeError(.actionRefused, "The app refused the action \"\(action)\" (AXError \(status.rawValue)).")
    }
  }

  public func apply(_ change: ElementChange, to element: Element) throws -> Bool {
    let native = try axElement(element)
    switch change {
    case .text(let text):
      return try native.writeAttribute("AXValue", NSString(string: text))
    case .number(let number):
      return try native.writeAttribute("AXValue", NSNumber(value: number))
    case .focus:
      return try native.writeAttribute("AXFocused", NSNumber(value: true))
    case .select:
      return try native.writeAttribute("AXSelected", NSNumber(value: true))
    case .selection(let selection):
      var range = CFRange(location: selection.lowerBound, length: selection.count)
      return try native.writeAttribute("AXSelectedTextRange", AXValueCreate(AXValueType.cfRange, &range))
    case .scrollIntoView:
      guard try actions(of: element).contains("AXScrollToVisible") else { return false }
      return try succeeded(AXUIElementPerformAction(native, "AXScrollToVisible" as CFString))
    }
  }

  public func selection(of element: Element) throws -> Range<Int>? {
    guard case .range(let range)? = try axElement(element).readAttribute("AXSelectedTextRange"),
      range.location >= 0, range.length >= 0, range.location < Int.max - range.length
    else { return nil }
    return range.location..<(range.location + range.length)
  }

  /// Every call to an app starts here or in `axElement`, which is where it gets its timeout.
  func application(_ pid: Int32) throws -> AXUIElement {
    try require(accessibility)
    limitCalls(to: patience)
    return AXUIElementCreateApplication(pid)
  }

  func axElement(_ element: Element) throws -> AXUIElement {
    if deadline.remaining < -0.5 { throw BridgeError.appUnresponsive }
    limitCalls(to: patience)
    return element.handle.base as! AXUIElement
  }

  /// Without an observer a wait is only slower, so a failure here is not an error.
  private func observe(_ app: AXUIElement, pid: Int32) {
    let callback: AXObserverCallback = { _, element, _, context in
      guard let context = context, let pid = element.owningProcess else { return }
      Unmanaged<MacDesktop>.fromOpaque(context).takeUnretainedValue().events.append(BackendEvent.changed(pid: pid))
    }
    var created: AXObserver?
    guard AXObserverCreate(pid, callback, &created) == AXError.success, let observer = created else { return }
    for name in changeNotifications {
      _ = AXObserverAddNotification(observer, app, name as CFString, Unmanaged.passUnretained(self).toOpaque())
    }
    CFRunLoopAddSource(CFRunLoopGetCurrent(), AXObserverGetRunLoopSource(observer), CFRunLoopMode.defaultMode)
    observers[pid] = observer
  }

  /// Electron builds its tree only when asked. The older attribute also changes how windows move, so it is the
  /// fallback, and only for apps that embed Chromium.
  private func wake(_ app: AXUIElement, pid: Int32) {
    guard let bundle = NSRunningApplication(processIdentifier: pid)?.bundleURL else { return }
    let embedsChromium = ["Electron", "Chromium Embedded"].contains { name in
      FileManager.default.fileExists(atPath: bundle.path + "/Contents/Frameworks/\(name) Framework.framework")
    }
    guard embedsChromium else { return }
    for attribute in ["AXManualAccessibility", "AXEnhancedUserInterface"] {
      // If it is already on, a screen reader may depend on it staying so.
      if (try? app.readAttribute(attribute))?.flag == true { return }
      woken[pid] = attribute
      if AXUIElementSetAttributeValue(app, attribute as CFString, NSNumber(value: true)) == AXError.success { return }
    }
  }
}
