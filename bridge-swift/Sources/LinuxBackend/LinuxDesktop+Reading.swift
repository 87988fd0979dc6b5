import BridgeCore
import Foundation

private let textRoles: Set = ["text", "entry", "terminal", "paragraph", "spin button", "status bar"]
private let rangeRoles: Set = ["slider", "progress bar", "level bar", "scroll bar"]
private let fieldRoles: Set = ["text", "entry", "password text", "spin button"]
private let labelledRoles = fieldRoles.union(rangeRoles).union(["combo box", "toggle button", "switch", "table"])
private let toggleRoles: Set = [
  "check box", "radio button", "toggle button", "switch", "check menu item", "radio menu item",
]
private let dialogRoles: Set = ["alert", "dialog", "file chooser"]
/// In web content these stand for several of ARIA's roles.
private let broadRoles: Set = [
  "alert", "article", "comment", "dialog", "landmark", "log", "marquee", "scroll pane", "timer", "toggle button",
]
private let labelledByRelation = 2
private let screenCoordinates = BusArgument.uint32(0)
private let windowCoordinates = BusArgument.uint32(1)

extension LinuxDesktop {
  /// A call whose need depends on the first answers, and where its reply goes.
  private typealias FollowUp = (call: BusCall, store: (BusValue, inout ElementFacts) -> Void)

  public func root(of pid: Int32) throws -> Element? {
    if roots[pid] == nil { roots[pid] = try bus().roots()[pid] }
    return roots[pid].map { Element(pid: pid, handle: $0) }
  }

  public func read(_ elements: [Element], frames: Bool) throws -> [ElementFacts?] {
    let objects = try elements.map(accessible)
    let first = try ask(
      objects.flatMap {
        [
          $0.call("Accessible", "GetRole"), $0.call("Accessible", "GetState"),
          $0.properties("GetAll", of: "Accessible"),
        ]
      })
    var all = [ElementFacts?](repeating: nil, count: objects.count)
    var pending: [(index: Int, followUp: FollowUp)] = []
    for (index, object) in objects.enumerated() {
      guard let role = first[index * 3]?.integer, let states = first[index * 3 + 1].map(States.init(words:)),
        !states.contains(.defunct)
      else { continue }
      let properties = first[index * 3 + 2]?.dictionary ?? [:]
      var facts = Self.facts(role: roleNames[role] ?? "unknown", states: states, properties: properties)
      // GTK 4 says "showing" of windows only, and leaves out of the tree what it does not show.
      if facts.presence == .undrawn, isGtk4(object) { facts.presence = .shown }
      all[index] = facts
      let hasChildren = properties["ChildCount"]?.integer != 0
      pending += followUps(object, pid: elements[index].pid, facts: facts, children: hasChildren, frame: frames)
        .map { (index, $0) }
    }
    for (entry, reply) in zip(pending, try ask(pending.map(\.followUp.call))) {
      if let reply { entry.followUp.store(reply, &all[entry.index]!) }
    }
    for index in all.indices where all[index]?.role == "application" {
      let announced = try bus().announcedWindows.filter { $0.owner == objects[index].owner }
      let roles = try ask(announced.map { $0.call("Accessible", "GetRole") })
      let dialogs = zip(announced, roles).filter { dialogRoles.contains(roleNames[$1?.integer ?? 0] ?? "") }
      all[index]?.children += dialogs.map { Element(pid: elements[index].pid, handle: $0.0) }
    }
    if frames, let first = objects.first, isGtk4(first) {
      for index in all.indices { try placeOnDesktop(&all[index], of: elements[index]) }
    }
    return all
  }

  /// GTK 4 knows positions only within a window. Each element hands its window's origin down to its children.
  private func placeOnDesktop(_ facts: inout ElementFacts?, of element: Element) throws {
    guard let known = facts, known.role != "application" else { return }
    guard let origin = try origins.removeValue(forKey: element) ?? contentOrigin(of: known.title, pid: element.pid)
    else {
      facts?.frame = nil
      return
    }
    facts?.frame?.x += origin.x
    facts?.frame?.y += origin.y
    for child in known.children { origins[child] = origin }
  }

  private func contentOrigin(of title: String, pid: Int32) throws -> Position? {
    let server = try x11()
    guard let window = server.clients(of: pid).first(where: { server.title(of: $0) == title }),
      let frame = server.frame(of: window)
    else { return nil }
    // Left, right, top and bottom of the shadow that the app draws itself.
    let shadow = server.numbers("_GTK_FRAME_EXTENTS", of: window).map { Double($0) } + [0, 0, 0]
    return Position(x: frame.x + shadow[0], y: frame.y + shadow[2])
  }

  func isGtk4(_ object: Accessible) -> Bool { (try? bus().isGtk4(object)) == true }

  private static func facts(role: String, states: States, properties: [String: BusValue]) -> ElementFacts {
    var facts = ElementFacts(role: role)
    facts.title = properties["Name"]?.string ?? ""
    facts.description = properties["Description"]?.string ?? ""
    facts.identifier = properties["AccessibleId"]?.string ?? ""
    guard role != "application" else { return facts }
    // A tab takes its states from its label, and has none when that is anything but plain text.
    facts.enabled = states.contains(.sensitive) || (role == "page tab" && facts.title.isEmpty)
    facts.focused = states.contains(.focused)
    facts.selected = states.contains(.selected)
    facts.editable = states.contains(.editable)
    facts.modal = states.contains(.modal)
    facts.secure = role == "password text"
    facts.expanded = states.contains(.expandable) ? states.contains(.expanded) : nil
    facts.presence = !states.contains(.visible) ? .hidden : states.contains(.showing) ? .shown : .undrawn
    if toggleRoles.contains(role) {
      facts.toggle =
        states.contains(.indeterminate) ? .mixed : states.isDisjoint(with: [.checked, .pressed]) ? .off : .on
    }
    return facts
  }

  private func followUps(_ object: Accessible, pid: Int32, facts: ElementFacts, children: Bool, frame: Bool)
    -> [FollowUp]
  {
    var list: [FollowUp] = []
    func add(_ call: BusCall, _ store: @escaping (BusValue, inout ElementFacts) -> Void) { list.append((call, store)) }
    // An object of another process is not part of this app, and `mac.allow` has not been asked about it.
    func element(_ reference: BusValue?) -> Element? {
      Accessible(reference: reference).flatMap { $0.owner == object.owner ? Element(pid: pid, handle: $0) : nil }
    }

    if children { add(object.call("Accessible", "GetChildren")) { $1.children = $0.list.compactMap(element) } }
    if textRoles.contains(facts.role) {
      add(object.call("Text", "GetText", .int32(0), .int32(Int(Int32.max)))) { $1.value = $0.string }
    }
    if rangeRoles.contains(facts.role) {
      add(object.properties("Get", of: "Value", .string("CurrentValue"))) { $1.value = $0.double.map(plainNumber) }
    }
    if fieldRoles.contains(facts.role) || broadRoles.contains(facts.role) {
      add(object.call("Accessible", "GetAttributes")) {
        let attributes = $0.dictionary.compactMapValues(\.string)
        $1.placeholder = attributes["placeholder-text"] ?? attributes["placeholder"] ?? ""
        $1.subrole = attributes["xml-roles"] ?? (attributes["text-input-type"] == "search" ? "searchbox" : "")
      }
    }
    // A page's label may hold its control, which a text would hide.
    if facts.role == "label", children {
      add(object.call("Accessible", "GetAttributes")) {
        if $0.dictionary["tag"]?.string == "label" { $1.subrole = "generic" }
      }
    }
    if labelledRoles.contains(facts.role) {
      add(object.call("Accessible", "GetRelationSet")) { relations, facts in
        let relation = relations.list.first { $0.list.first?.integer == labelledByRelation }
        facts.labelledBy = element(relation?.list.last?.list.first)
      }
    }
    if frame, facts.role != "application", facts.presence == .shown {
      add(object.call("Component", "GetExtents", isGtk4(object) ? windowCoordinates : screenCoordinates)) {
        extents, facts in
        let numbers = extents.list.compactMap(\.integer).map(Double.init)
        // GTK 3 puts what it does not draw at the least Int32.
        guard numbers.count == 4, numbers[0] > -1e6 else { return }
        facts.frame = Box(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
      }
    }
    return list
  }
}
