// A stand-in for type-checking the fixture app on Linux; see README.md.

public struct Selector {}

public func NSSelectorFromString(_ aSelectorName: String) -> Selector { fatalError() }

open class NSEvent: NSObject {
  public struct ModifierFlags: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { fatalError() }
    public static var shift: ModifierFlags { fatalError() }
  }

  open var clickCount: Int { fatalError() }
  open var locationInWindow: NSPoint { fatalError() }
  open var modifierFlags: ModifierFlags { fatalError() }
  open var scrollingDeltaY: CGFloat { fatalError() }
}

public enum NSAccessibility {
  public struct Role {
    public static var image: Role { fatalError() }
  }
}

open class NSResponder: NSObject {
  open func mouseDown(with event: NSEvent) {}
  open func mouseUp(with event: NSEvent) {}
  open func rightMouseDown(with event: NSEvent) {}
  open func scrollWheel(with event: NSEvent) {}
}

open class NSView: NSResponder {
  open var frame = NSRect.zero
  open var isFlipped: Bool { fatalError() }
  open func acceptsFirstMouse(for event: NSEvent?) -> Bool { fatalError() }
  open func addSubview(_ view: NSView) {}
  open func convert(_ point: NSPoint, from view: NSView?) -> NSPoint { fatalError() }
  open func removeFromSuperview() {}
  open func setAccessibilityElement(_ accessibilityElement: Bool) {}
  open func setAccessibilityIdentifier(_ accessibilityIdentifier: String?) {}
  open func setAccessibilityLabel(_ accessibilityLabel: String?) {}
  open func setAccessibilityRole(_ accessibilityRole: NSAccessibility.Role?) {}
}

open class NSControl: NSView {
  open var action: Selector?
  open weak var target: AnyObject?
  open var integerValue = 0
  open var isEnabled = true
  open var stringValue = ""
}

open class NSButton: NSControl {
  public convenience init(title: String, target: Any?, action: Selector?) { fatalError() }
  public convenience init(checkboxWithTitle title: String, target: Any?, action: Selector?) { fatalError() }
}

open class NSPopUpButton: NSButton {
  open var titleOfSelectedItem: String? { fatalError() }
  open func addItems(withTitles itemTitles: [String]) {}
}

open class NSSlider: NSControl {
  open var maxValue = 1.0
}

public protocol NSTextFieldDelegate: NSObjectProtocol {
  func controlTextDidChange(_ obj: Notification)
}

open class NSTextField: NSControl {
  open weak var delegate: (any NSTextFieldDelegate)?
  open var placeholderString: String?
  public convenience init(labelWithString stringValue: String) { fatalError() }
}

open class NSSecureTextField: NSTextField {}

open class NSScrollView: NSView {
  open var documentView: NSView?
  open var hasVerticalScroller = false
}

open class NSTableColumn: NSObject {
  open var title = ""
}

public protocol NSTableViewDataSource: NSObjectProtocol {
  func numberOfRows(in tableView: NSTableView) -> Int
  func tableView(_ tableView: NSTableView, objectValueFor tableColumn: NSTableColumn?, row: Int) -> Any?
}

open class NSTableView: NSControl {
  open weak var dataSource: (any NSTableViewDataSource)?
  open var doubleAction: Selector?
  open var selectedRow: Int { fatalError() }
  open func addTableColumn(_ tableColumn: NSTableColumn) {}
  open func reloadData() {}
}

open class NSMenu: NSObject {
  public init(title: String) { fatalError() }
  open func addItem(_ newItem: NSMenuItem) {}
}

open class NSMenuItem: NSObject {
  open var submenu: NSMenu?
  open weak var target: AnyObject?
  public init(title string: String, action selector: Selector?, keyEquivalent charCode: String) { fatalError() }
}

public protocol NSMenuItemValidation: NSObjectProtocol {
  func validateMenuItem(_ menuItem: NSMenuItem) -> Bool
}

open class NSSavePanel: NSObject {
  open var url: URL? { fatalError() }
  open func runModal() -> NSApplication.ModalResponse { fatalError() }
}

open class NSOpenPanel: NSSavePanel {}

open class NSAlert: NSObject {
  open var messageText = ""
  open func addButton(withTitle title: String) -> NSButton { fatalError() }
  open func runModal() -> NSApplication.ModalResponse { fatalError() }
  open func beginSheetModal(
    for sheetWindow: NSWindow, completionHandler handler: ((NSApplication.ModalResponse) -> Void)? = nil
  ) {}
}

open class NSWindow: NSResponder {
  public struct StyleMask: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { fatalError() }
    public static var titled: StyleMask { fatalError() }
    public static var closable: StyleMask { fatalError() }
    public static var resizable: StyleMask { fatalError() }
  }

  public enum BackingStoreType: UInt { case buffered = 2 }

  open var contentMinSize = NSSize.zero
  open var contentView: NSView?
  open var title = ""
  public init(contentRect: NSRect, styleMask style: StyleMask, backing backingStoreType: BackingStoreType, defer flag: Bool) {
    fatalError()
  }
  open func makeKeyAndOrderFront(_ sender: Any?) {}
}
