// A stand-in for type-checking on Linux; see README.md.
@_exported import CoreGraphics

public class AXUIElement: Hashable {
  public static func == (left: AXUIElement, right: AXUIElement) -> Bool { fatalError() }
  public func hash(into hasher: inout Hasher) {}
}

public class AXObserver {}
public class AXValue {}

public enum AXError: Int32 {
  case success = 0
  case invalidUIElement = -25202
  case cannotComplete = -25204
  case attributeUnsupported = -25205
}

public enum AXValueType: UInt32 { case illegal, cgPoint, cgSize, cgRect, cfRange, axError }

public struct AXCopyMultipleAttributeOptions: OptionSet {
  public let rawValue: UInt32
  public init(rawValue: UInt32) { fatalError() }
}

public typealias AXObserverCallback = (AXObserver, AXUIElement, CFString, UnsafeMutableRawPointer?) -> Void

public func AXIsProcessTrusted() -> Bool { fatalError() }
public func AXIsProcessTrustedWithOptions(_ options: CFDictionary?) -> Bool { fatalError() }

public func AXUIElementGetTypeID() -> CFTypeID { fatalError() }
public func AXUIElementCreateApplication(_ pid: pid_t) -> AXUIElement { fatalError() }
public func AXUIElementCreateSystemWide() -> AXUIElement { fatalError() }
public func AXUIElementGetPid(_ element: AXUIElement, _ pid: UnsafeMutablePointer<pid_t>) -> AXError { fatalError() }
public func AXUIElementSetMessagingTimeout(_ element: AXUIElement, _ timeoutInSeconds: Float) -> AXError {
  fatalError()
}
public func AXUIElementCopyAttributeNames(_ element: AXUIElement, _ names: UnsafeMutablePointer<CFArray?>) -> AXError {
  fatalError()
}
public func AXUIElementCopyAttributeValue(
  _ element: AXUIElement, _ attribute: CFString, _ value: UnsafeMutablePointer<CFTypeRef?>
) -> AXError { fatalError() }
public func AXUIElementCopyMultipleAttributeValues(
  _ element: AXUIElement, _ attributes: CFArray, _ options: AXCopyMultipleAttributeOptions,
  _ values: UnsafeMutablePointer<CFArray?>
) -> AXError { fatalError() }
public func AXUIElementIsAttributeSettable(
  _ element: AXUIElement, _ attribute: CFString, _ settable: UnsafeMutablePointer<DarwinBoolean>
) -> AXError { fatalError() }
public func AXUIElementSetAttributeValue(_ element: AXUIElement, _ attribute: CFString, _ value: CFTypeRef) -> AXError {
  fatalError()
}
public func AXUIElementCopyActionNames(_ element: AXUIElement, _ names: UnsafeMutablePointer<CFArray?>) -> AXError {
  fatalError()
}
public func AXUIElementPerformAction(_ element: AXUIElement, _ action: CFString) -> AXError { fatalError() }
public func AXUIElementCopyElementAtPosition(
  _ application: AXUIElement, _ x: Float, _ y: Float, _ element: UnsafeMutablePointer<AXUIElement?>
) -> AXError { fatalError() }

public func AXValueGetTypeID() -> CFTypeID { fatalError() }
public func AXValueGetType(_ value: AXValue) -> AXValueType { fatalError() }
public func AXValueCreate(_ theType: AXValueType, _ valuePtr: UnsafeRawPointer) -> AXValue? { fatalError() }
public func AXValueGetValue(_ value: AXValue, _ theType: AXValueType, _ valuePtr: UnsafeMutableRawPointer) -> Bool {
  fatalError()
}

public func AXObserverCreate(
  _ application: pid_t, _ callback: AXObserverCallback, _ outObserver: UnsafeMutablePointer<AXObserver?>
) -> AXError { fatalError() }
public func AXObserverAddNotification(
  _ observer: AXObserver, _ element: AXUIElement, _ notification: CFString, _ refcon: UnsafeMutableRawPointer?
) -> AXError { fatalError() }
public func AXObserverGetRunLoopSource(_ observer: AXObserver) -> CFRunLoopSource { fatalError() }
