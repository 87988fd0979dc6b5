// A stand-in for type-checking on Linux; see README.md. It also holds what CoreGraphics brings in from
// Core Foundation and Darwin.
@_exported import Foundation

public typealias CFTypeRef = AnyObject
public typealias CFTypeID = UInt
public typealias CFIndex = Int
public typealias CFString = NSString
public typealias CFArray = NSArray
public typealias CFDictionary = NSDictionary
public typealias UniChar = UInt16

public struct DarwinBoolean: ExpressibleByBooleanLiteral {
  public init(booleanLiteral value: Bool) { fatalError() }
  public var boolValue: Bool { fatalError() }
}

public struct CFRange {
  public var location: CFIndex
  public var length: CFIndex
  public init(location: CFIndex, length: CFIndex) { fatalError() }
}

public class CFAllocator {}
public class CFMachPort {}
public class CFRunLoop {}
public class CFRunLoopSource {}

public struct CFRunLoopMode {
  public static var defaultMode: CFRunLoopMode! { fatalError() }
}

public enum CFRunLoopRunResult: Int32 { case finished = 1, stopped, timedOut, handledSource }

public func CFGetTypeID(_ cf: CFTypeRef!) -> CFTypeID { fatalError() }
public func CFRunLoopGetCurrent() -> CFRunLoop! { fatalError() }
public func CFRunLoopAddSource(_ rl: CFRunLoop!, _ source: CFRunLoopSource!, _ mode: CFRunLoopMode!) {}
public func CFRunLoopRemoveSource(_ rl: CFRunLoop!, _ source: CFRunLoopSource!, _ mode: CFRunLoopMode!) {}
public func CFRunLoopRunInMode(_ mode: CFRunLoopMode!, _ seconds: Double, _ returnAfterSourceHandled: Bool)
  -> CFRunLoopRunResult
{ fatalError() }
public func CFMachPortCreateRunLoopSource(_ allocator: CFAllocator!, _ port: CFMachPort!, _ order: CFIndex)
  -> CFRunLoopSource!
{ fatalError() }

// Displays and windows

public typealias CGDirectDisplayID = UInt32
public typealias CGWindowID = UInt32

public enum CGError: Int32 { case success = 0, failure = 1000 }

public class CGDisplayMode {
  public var width: Int { fatalError() }
  public var pixelWidth: Int { fatalError() }
}

public struct CGWindowListOption: OptionSet {
  public let rawValue: UInt32
  public init(rawValue: UInt32) { fatalError() }
  public static var optionAll: CGWindowListOption { fatalError() }
  public static var optionOnScreenOnly: CGWindowListOption { fatalError() }
}

public var kCGNullWindowID: CGWindowID { fatalError() }
public var kCGWindowBounds: CFString { fatalError() }
public var kCGWindowIsOnscreen: CFString { fatalError() }
public var kCGWindowLayer: CFString { fatalError() }
public var kCGWindowName: CFString { fatalError() }
public var kCGWindowNumber: CFString { fatalError() }
public var kCGWindowOwnerPID: CFString { fatalError() }

public func CGMainDisplayID() -> CGDirectDisplayID { fatalError() }
public func CGDisplayBounds(_ display: CGDirectDisplayID) -> CGRect { fatalError() }
public func CGDisplayCopyDisplayMode(_ display: CGDirectDisplayID) -> CGDisplayMode? { fatalError() }
public func CGGetActiveDisplayList(
  _ maxDisplays: UInt32, _ activeDisplays: UnsafeMutablePointer<CGDirectDisplayID>?,
  _ displayCount: UnsafeMutablePointer<UInt32>?
) -> CGError { fatalError() }
public func CGWindowListCopyWindowInfo(_ option: CGWindowListOption, _ relativeToWindow: CGWindowID) -> CFArray? {
  fatalError()
}
public func CGPreflightScreenCaptureAccess() -> Bool { fatalError() }
public func CGPreflightListenEventAccess() -> Bool { fatalError() }
public func CGRequestScreenCaptureAccess() -> Bool { fatalError() }
public func CGRequestListenEventAccess() -> Bool { fatalError() }

// Events

public typealias CGKeyCode = UInt16
public typealias CGEventMask = UInt64
public typealias CGEventTapProxy = OpaquePointer
public typealias CGEventTapCallBack = (CGEventTapProxy, CGEventType, CGEvent, UnsafeMutableRawPointer?) -> Unmanaged<
  CGEvent
>?

public enum CGEventType: UInt32 {
  case leftMouseDown = 1, leftMouseUp, rightMouseDown, rightMouseUp, mouseMoved, leftMouseDragged, rightMouseDragged
  case keyDown = 10
  case flagsChanged = 12
  case otherMouseDown = 25, otherMouseUp, otherMouseDragged
  case tapDisabledByTimeout = 0xffff_fffe, tapDisabledByUserInput
}

public enum CGEventField: UInt32 {
  case mouseEventClickState = 1
  case keyboardEventKeycode = 9
  case mouseEventWindowUnderMousePointer = 91, mouseEventWindowUnderMousePointerThatCanHandleThisEvent
}

public enum CGMouseButton: UInt32 { case left, right, center }
public enum CGScrollEventUnit: UInt32 { case pixel, line }
public enum CGEventTapLocation: UInt32 { case cghidEventTap }
public enum CGEventTapPlacement: UInt32 { case headInsertEventTap, tailAppendEventTap }
public enum CGEventTapOptions: UInt32 { case defaultTap, listenOnly }

public struct CGEventFlags: OptionSet {
  public let rawValue: UInt64
  public init(rawValue: UInt64) { fatalError() }
  public static var maskAlternate: CGEventFlags { fatalError() }
  public static var maskCommand: CGEventFlags { fatalError() }
  public static var maskControl: CGEventFlags { fatalError() }
  public static var maskShift: CGEventFlags { fatalError() }
}

public class CGEventSource {}

public class CGEvent {
  public var flags: CGEventFlags
  public var location: CGPoint
  public var type: CGEventType

  public init?(keyboardEventSource source: CGEventSource?, virtualKey: CGKeyCode, keyDown: Bool) { fatalError() }
  public init?(
    mouseEventSource source: CGEventSource?, mouseType: CGEventType, mouseCursorPosition: CGPoint,
    mouseButton: CGMouseButton
  ) { fatalError() }
  public init?(
    scrollWheelEvent2Source source: CGEventSource?, units: CGScrollEventUnit, wheelCount: UInt32, wheel1: Int32,
    wheel2: Int32, wheel3: Int32
  ) { fatalError() }

  public func getIntegerValueField(_ field: CGEventField) -> Int64 { fatalError() }
  public func setIntegerValueField(_ field: CGEventField, value: Int64) {}
  public func keyboardGetUnicodeString(
    maxStringLength: Int, actualStringLength: UnsafeMutablePointer<Int>?, unicodeString: UnsafeMutablePointer<UniChar>?
  ) {}
  public func keyboardSetUnicodeString(stringLength: Int, unicodeString: UnsafePointer<UniChar>?) {}
  public func post(tap: CGEventTapLocation) {}
  public func postToPid(_ pid: pid_t) {}

  public class func tapCreateForPid(
    pid: pid_t, place: CGEventTapPlacement, options: CGEventTapOptions, eventsOfInterest: CGEventMask,
    callback: CGEventTapCallBack, userInfo: UnsafeMutableRawPointer?
  ) -> CFMachPort? { fatalError() }
  public class func tapEnable(tap: CFMachPort, enable: Bool) {}
}
