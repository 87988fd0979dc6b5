import AppKit
import ApplicationServices
import BridgeCore

/// An attribute's value, taken out of Core Foundation.
enum AttributeValue {
  case string(String)
  case number(Double)
  case element(AXUIElement)
  case elements([AXUIElement])
  case point(CGPoint)
  case size(CGSize)
  case range(CFRange)

  /// Nil for a type that is of no use here, and for the error that stands in for a missing attribute.
  init?(_ object: AnyObject) {
    // A conditional cast to a Core Foundation type always succeeds, so the type is asked for first.
    let type = CFGetTypeID(object)
    if type == AXUIElementGetTypeID() {
      self = .element(object as! AXUIElement)
    } else if type == AXValueGetTypeID() {
      guard let value = AttributeValue.unpack(object as! AXValue) else { return nil }
      self = value
    } else if let string = object as? String {
      self = .string(string)
    } else if let attributed = object as? NSAttributedString {
      self = .string(attributed.string)
    } else if let number = object as? NSNumber {
      self = .number(number.doubleValue)
    } else if let url = object as? URL {
      self = .string(url.absoluteString)
    } else if let list = object as? [AnyObject] {
      self = .elements(list.filter { CFGetTypeID($0) == AXUIElementGetTypeID() }.map { $0 as! AXUIElement })
    } else {
      return nil
    }
  }

  private static func unpack(_ value: AXValue) -> AttributeValue? {
    var point = CGPoint(x: 0, y: 0)
    var size = CGSize(width: 0, height: 0)
    var range = CFRange(location: 0, length: 0)
    let type = AXValueGetType(value)
    if type == AXValueType.cgPoint, AXValueGetValue(value, type, &point) { return .point(point) }
    if type == AXValueType.cgSize, AXValueGetValue(value, type, &size) { return .size(size) }
    if type == AXValueType.cfRange, AXValueGetValue(value, type, &range) { return .range(range) }
    return nil
  }

  var text: String? {
    if case .string(let string) = self { return string }
    if case .number(let number) = self { return plainNumber(number) }
    return nil
  }

  var flag: Bool? {
    if case .number(let number) = self { return number != 0 }
    return nil
  }

  var axElements: [AXUIElement] {
    if case .element(let element) = self { return [element] }
    if case .elements(let elements) = self { return elements }
    return []
  }
}

typealias Attributes = [String: AttributeValue]

func frameIn(_ attributes: Attributes) -> Box? {
  guard case .point(let origin)? = attributes["AXPosition"], case .size(let size)? = attributes["AXSize"] else {
    return nil
  }
  let numbers = [Double(origin.x), Double(origin.y), Double(size.width), Double(size.height)]
  guard numbers.allSatisfy({ $0.isFinite }) else { return nil }
  return Box(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
}

/// Throws for the errors that mean the same whatever was asked. Says whether the call succeeded.
func succeeded(_ status: AXError) throws -> Bool {
  if status == AXError.cannotComplete { throw BridgeError.appUnresponsive }
  if status == AXError.invalidUIElement { throw BridgeError.staleElement }
  return status == AXError.success
}

extension AXUIElement {
  /// Reads them in one round trip. Nil when the element has gone.
  func readAttributes(_ names: [String]) throws -> Attributes? {
    var values: CFArray?
    let status = AXUIElementCopyMultipleAttributeValues(
      self, names as CFArray, AXCopyMultipleAttributeOptions(rawValue: 0), &values)
    guard status != AXError.invalidUIElement, try succeeded(status), let list = values as? [AnyObject] else {
      return nil
    }
    var attributes: Attributes = [:]
    for (name, object) in zip(names, list) { attributes[name] = AttributeValue(object) }
    return attributes
  }

  func readAttribute(_ name: String) throws -> AttributeValue? {
    var value: CFTypeRef?
    guard try succeeded(AXUIElementCopyAttributeValue(self, name as CFString, &value)), let object = value else {
      return nil
    }
    return AttributeValue(object)
  }

  func canWrite(_ name: String) throws -> Bool {
    var settable: DarwinBoolean = false
    let status = AXUIElementIsAttributeSettable(self, name as CFString, &settable)
    if status == AXError.cannotComplete { throw BridgeError.appUnresponsive }
    return status == AXError.success && settable.boolValue
  }

  /// False when the element does not take it.
  func writeAttribute(_ name: String, _ value: CFTypeRef?) throws -> Bool {
    guard let value = value, try canWrite(name) else { return false }
    return try succeeded(AXUIElementSetAttributeValue(self, name as CFString, value))
  }

  var owningProcess: Int32? {
    var pid: pid_t = 0
    return AXUIElementGetPid(self, &pid) == AXError.success ? pid : nil
  }
}
