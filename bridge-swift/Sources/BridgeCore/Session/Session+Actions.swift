import Foundation

/// What to do to one element.
struct Action: Decodable {
  enum Kind: String, Decodable {
    case click, hover, fill, keys, setChecked, selectOption, focus, selectText, scroll, scrollIntoView, drag, perform
  }

  var `do`: Kind
  var button: MouseButton?
  var count: Int?
  var modifiers: [String]?
  /// From the element's top left.
  var position: Position?
  /// The text to fill or type, the option to choose, or the name of the action to perform.
  var text: String?
  var chord: String?
  var requireFrontmost: Bool?
  var checked: Bool?
  var start: Int?
  var end: Int?
  var delta: Position?
  var target: Query?
  var targetPosition: Position?

  fileprivate var needsEnabled: Bool { ![.hover, .scroll, .scrollIntoView].contains(self.do) }
}

extension Session {
  struct ActParams: Decodable {
    var query: Query
    var action: Action
  }

  struct KeysParams: Decodable {
    var text: String?
    var chord: String?
    var requireFrontmost: Bool?
  }

  struct PointerParams: Decodable {
    var steps: [PointerStep]
    var requireFrontmost: Bool?
  }

  /// Call before anything that changes an app.
  func prepare(_ app: AppInfo) {
    noteClipboard()
    focus.watch(app.pid)
  }

  /// Ends an action: the app has taken the input, and the focus is where it belongs.
  func conclude(_ app: AppInfo, with answer: any Encodable = Nothing()) -> Outcome {
    .then { [self] in
      do {
        try backend.drainInput(of: app.pid)
      } catch {
        // An app that quits on a click has still been clicked.
        guard Deadline(in: 0.3).wait(until: { !backend.isRunning(app.pid) }) else { throw error }
      }
      return focus.settle() ? .done(answer) : .waiting(answer)
    }
  }

  func act(_ app: AppInfo, _ params: ActParams) throws -> Outcome {
    let action = params.action
    let found = try search(app, params.query, hidden: action.target?.wantsHidden == true, frames: true)
    let node = try found.one()
    try node.checkReachable(enabled: action.needsEnabled)
    let hands = Hands(backend: backend, devices: devices, focus: focus, app: app)
    prepare(app)
    do {
      switch action.do {
      case .click:
        let modifiers = try Modifier.parse(action.modifiers ?? [], platform: backend.platform)
        try hands.click(node, action.button ?? .left, count: action.count ?? 1, modifiers, at: action.position)
      case .hover:
        try devices.perform([.move(to: hands.point(on: node, at: action.position))], in: app)
      case .fill:
        try hands.fill(node, with: required(action.text, "text"))
      case .keys:
        let chords = try chords(text: action.text, chord: action.chord)
        if action.requireFrontmost == true { try devices.checkFrontmost(app) }
        try hands.focus(node)
        try devices.press(chords, in: app, requireFrontmost: action.requireFrontmost == true)
      case .setChecked:
        return try setChecked(required(action.checked, "checked"), node, hands)
      case .selectOption:
        return try selectOption(required(action.text, "text"), of: node, hands)
      case .focus:
        try hands.focus(node)
      case .selectText:
        try hands.selectText(node, from: action.start, to: action.end)
      case .scroll:
        let point = try hands.point(on: node, at: action.position)
        try devices.perform([.move(to: point), .wheel(by: required(action.delta, "delta"))], in: app)
      case .scrollIntoView:
        _ = try hands.point(on: node, at: nil)
      case .drag:
        let target = try Search(required(action.target, "target"), in: found.root, refs: refs, backend: backend).one()
        let start = try hands.point(on: node, at: action.position)
        try devices.perform(
          PointerStep.drag(from: start, to: hands.point(on: target, at: action.targetPosition)), in: app)
      case .perform:
        try hands.perform(required(action.text, "text"), on: node)
      }
    } catch let error as BridgeError where error.code == .staleElement {
      // It was replaced between the finding and the acting. The locator may find its successor.
      throw error.transient
    }
    return node.facts.secure ? conclude(app, with: ["secret": true]) : conclude(app)
  }

  func keys(_ app: AppInfo, _ params: KeysParams) throws -> Outcome {
    let chords = try chords(text: params.text, chord: params.chord)
    prepare(app)
    try devices.press(chords, in: app, requireFrontmost: params.requireFrontmost == true)
    return conclude(app)
  }

  func pointer(_ app: AppInfo, _ params: PointerParams) throws -> Outcome {
    prepare(app)
    try devices.perform(params.steps, in: app, requireFrontmost: params.requireFrontmost == true)
    return conclude(app)
  }

  private func chords(text: String?, chord: String?) throws -> [Chord] {
    guard let chord else { return try required(text, "text").map(Chord.init(typing:)) }
    let parsed = try Chord(parsing: chord, platform: backend.platform)
    if parsed.copies(on: backend.platform) { borrowClipboard() }
    return [parsed]
  }

  private func setChecked(_ checked: Bool, _ node: Node, _ hands: Hands) throws -> Outcome {
    let wanted: Toggle = checked ? .on : .off
    guard try node.toggle() != wanted else { return .finished }
    if node.role == "radio", !checked {
      throw BridgeError(.wrongElement, "A radio button cannot be unchecked.", "Check another of its group.")
    }
    try hands.click(node, .left, count: 1, [], at: nil)
    return .then { [self] in
      // An element that went away with the click, as a menu item does, can no longer be asked.
      if let facts = try backend.read([node.element], frames: false)[0], Roles.toggle(of: facts) != wanted {
        throw BridgeError(.actionRefused, "Clicking \(node.summary) did not change its state.").transient
      }
      return conclude(hands.app)
    }
  }

  /// GTK lists a closed pop-up's options. AppKit makes them only once it is open.
  private func selectOption(_ label: String, of node: Node, _ hands: Hands) throws -> Outcome {
    var opened = false
    return .then { [self] in
      let list = try TreeReader(backend: backend, hidden: true, frames: true).read(node.element)
      let options = list.descendants.filter { $0.role.hasPrefix("menuitem") || ["option", "row"].contains($0.role) }
      if let option = options.first(where: { $0.name == normalizeSpace(label) }) {
        guard option.facts.enabled else { throw option.disabledError }
        try hands.click(option, .left, count: 1, [], at: nil)
        return conclude(hands.app)
      }
      if options.isEmpty, !opened, node.role == "combobox" {
        opened = true
        try hands.click(node, .left, count: 1, [], at: nil)
      }
      throw BridgeError(.elementNotFound, "It has no option \(quoted(label)).", listing(options)).transient
    }
  }
}
