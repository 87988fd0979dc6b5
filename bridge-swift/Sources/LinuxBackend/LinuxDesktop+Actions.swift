import BridgeCore
import Foundation

private let scrollAnywhere = BusArgument.uint32(6)

extension LinuxDesktop {
  public func attributes(of element: Element) throws -> [String: String] {
    let object = try accessible(element)
    let replies = try ask([object.call("Accessible", "GetAttributes"), object.properties("GetAll", of: "Accessible")])
    guard let own = replies[0], let properties = replies[1] else { throw BridgeError.staleElement }
    return own.dictionary.merging(properties.dictionary) { first, _ in first }.compactMapValues(\.string)
  }

  public func actions(of element: Element) throws -> [String] {
    let object = try accessible(element)
    // Asking for an interface that the object lacks makes the app log a warning.
    guard try implements("Action", object) else { return [] }
    let count = try ask(object.properties("Get", of: "Action", .string("NActions")))?.integer ?? 0
    // `GetActions` would take one call, but its names are translated.
    return try ask((0..<max(0, count)).map { object.call("Action", "GetName", .int32($0)) }).map { $0?.string ?? "" }
  }

  public func perform(_ action: String, on element: Element) throws {
    guard let index = try actions(of: element).firstIndex(of: action) else { throw BridgeError.staleElement }
    let object = try accessible(element)
    let reply = try patiently {
      try bus().callAside(object.call("Action", "DoAction", .int32(index)), timeout: patience)
    }
    guard reply?.integer != 0 else { throw BridgeError(.actionRefused, "The app refused the action \"\(action)\".") }
    // GTK 4 shows a button as pressed for 250 ms, acts only then, and drops a second press meanwhile.
    if isGtk4(object) { Thread.sleep(forTimeInterval: 0.3) }
  }

  public func apply(_ change: ElementChange, to element: Element) throws -> Bool {
    let object = try accessible(element)
    switch change {
    case .text(let text):
      return try order(object, "EditableText", object.call("EditableText", "SetTextContents", .string(text)))
    case .number(let number):
      let call = object.properties("Set", of: "Value", .string("CurrentValue"), .doubleVariant(number))
      return try order(object, "Value", call)
    case .focus:
      return try order(object, "Component", object.call("Component", "GrabFocus"))
    case .scrollIntoView:
      return try order(object, "Component", object.call("Component", "ScrollTo", scrollAnywhere))
    case .selection(let range):
      // Placing the caret drops the old selection, and GTK adds one only when there is none.
      guard try order(object, "Text", object.call("Text", "SetCaretOffset", .int32(range.upperBound))) else {
        return false
      }
      let call = object.call("Text", "AddSelection", .int32(range.lowerBound), .int32(range.upperBound))
      guard !range.isEmpty, isGtk4(object) else { return try range.isEmpty || order(object, "Text", call) }
      // GTK 4.8 selects the text and never replies.
      _ = try? bus().call([call], timeout: 0)
      return try selection(of: element) == range
    case .select:
      let replies = try ask([
        object.properties("Get", of: "Accessible", .string("Parent")), object.call("Accessible", "GetIndexInParent"),
      ])
      guard let parent = Accessible(reference: replies[0]), let index = replies[1]?.integer else { return false }
      return try order(parent, "Selection", parent.call("Selection", "SelectChild", .int32(index)))
    }
  }

  public func selection(of element: Element) throws -> Range<Int>? {
    let object = try accessible(element)
    guard try implements("Text", object) else { return nil }
    let replies = try ask([
      object.call("Text", "GetSelection", .int32(0)), object.properties("Get", of: "Text", .string("CaretOffset")),
    ])
    let ends = replies[0]?.list.compactMap(\.integer) ?? []
    if let start = ends.min(), let end = ends.max(), start < end { return start..<end }
    return replies[1]?.integer.map { max(0, $0)..<max(0, $0) }
  }

  private func order(_ object: Accessible, _ interface: String, _ call: BusCall) throws -> Bool {
    guard try implements(interface, object), let reply = try ask(call) else { return false }
    return reply.integer != 0
  }

  private func implements(_ interface: String, _ object: Accessible) throws -> Bool {
    guard let all = try ask(object.call("Accessible", "GetInterfaces")) else { throw BridgeError.staleElement }
    return all.list.contains { $0.string == "org.a11y.atspi.\(interface)" }
  }

  func accessible(_ element: Element) throws -> Accessible {
    guard let object = element.handle.base as? Accessible else { throw BridgeError.staleElement }
    return object
  }

  func ask(_ call: BusCall) throws -> BusValue? { try ask([call])[0] }

  func ask(_ calls: [BusCall]) throws -> [BusValue?] {
    try patiently { try bus().call(calls, timeout: patience) }
  }

  private func patiently<Value>(_ work: () throws -> Value) throws -> Value {
    do { return try work() } catch is BusTimeout { throw BridgeError.appUnresponsive }
  }
}
