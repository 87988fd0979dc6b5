/// A run of typed characters. Which field had the focus at each key cannot be known for certain, since the app moves on
/// while it is being read. So wherever a secure field is in sight the keys are thrown away, and the steps come from
/// what the other fields show instead.
struct Typing {
  /// What the fields held before the first key.
  private let earlier: [Element: String]
  private var after: Node
  private var text = ""
  private var secureField: (node: Node, root: Node)?
  /// The app could not be read after the last key, so a secure field may have come and gone unseen.
  var isBlind = false

  init(before: Node, values: [Element: String]) {
    earlier = values
    after = before
    note(before)
  }

  static func hasSecureField(_ root: Node) -> Bool { root.descendants.contains(where: \.facts.secure) }

  static func values(in root: Node) -> [Element: String] {
    root.descendants.reduce(into: [:]) { $0[$1.identity] = $1.value }
  }

  mutating func append(_ character: Character) { text.append(character) }

  /// False when the character to delete was not typed in this run.
  mutating func deleteLast() -> Bool { text.popLast() != nil }

  mutating func note(_ root: Node) {
    after = root
    let secure = root.descendants.filter(\.facts.secure)
    if let node = secure.first(where: \.facts.focused) ?? (secureField == nil ? secure.first : nil) {
      secureField = (node, root)
    }
  }

  func steps(backend: any Backend) -> [RecordedStep] {
    guard !text.isEmpty else { return [] }
    let fields = after.descendants.filter { $0.facts.editable && $0.value != nil }
    let changed = fields.filter { (earlier[$0.identity] ?? "") != $0.value }
    func fill(_ node: Node) -> RecordedStep {
      RecordedStep(kind: .fill, query: node.uniqueQuery(in: after, backend: backend), text: node.value)
    }
    // Text that a plain field shows is no secret.
    if let field = changed.first(where: { $0.value == text }), (earlier[field.identity] ?? "") == "" {
      return [fill(field)]
    }
    if let field = changed.first(where: { $0.value?.contains(text) == true }) {
      return [RecordedStep(kind: .type, query: field.uniqueQuery(in: after, backend: backend), text: text)]
    }
    guard let (secure, root) = secureField else {
      return isBlind ? changed.map(fill) : [RecordedStep(kind: .type, text: text)]
    }
    return changed.map(fill) + [RecordedStep(kind: .fillSecret, query: secure.uniqueQuery(in: root, backend: backend))]
  }
}
