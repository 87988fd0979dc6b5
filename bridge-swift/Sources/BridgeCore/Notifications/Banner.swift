/// A notification as Notification Center shows it. macOS has no interface for reading another app's.
struct Banner {
  /// The same while it is on screen. A stack reuses its element for the next notification.
  struct Identity: Hashable {
    var element: Element
    var texts: [String]
  }

  let identity: Identity
  let facts: NotificationFacts

  static func all(in root: Node) -> [Banner] {
    root.descendants.filter { isCard($0) && !$0.descendants.contains(where: isCard) }.compactMap(Banner.init)
  }

  private static func isCard(_ node: Node) -> Bool {
    ["AXNotificationCenterBanner", "AXNotificationCenterAlert"].contains(where: node.facts.subrole.hasPrefix)
  }

  /// Nil while it has no text.
  private init?(card: Node) {
    let texts = card.descendants.filter { $0.role == "text" }
    func part(_ identifier: String) -> String? { texts.first { $0.facts.identifier == identifier }?.name }
    guard !texts.isEmpty else { return nil }
    // The card is described as "App, title, body", and an app's name may hold a comma itself.
    let words = card.facts.description.split(separator: ",", omittingEmptySubsequences: false)
    let names = words.indices.prefix(3).map { words[...$0].joined(separator: ",") } + [part("header") ?? ""]
    let isLabelled = part("title") != nil || part("body") != nil
    var facts = NotificationFacts(
      pid: nil, senderNames: names.map(Self.withoutMarks).filter { !$0.isEmpty },
      title: isLabelled ? part("title") ?? "" : texts[0].name,
      body: isLabelled ? part("body") ?? "" : texts.dropFirst().last?.name ?? "")
    facts.subtitle = part("subtitle") ?? ""
    self.facts = facts
    identity = Identity(element: card.element, texts: [facts.title, facts.subtitle, facts.body])
  }

  /// The system puts marks of writing direction around an app's name.
  static func withoutMarks(_ name: String) -> String {
    normalizeSpace(
      String(String.UnicodeScalarView(name.unicodeScalars.filter { $0.properties.generalCategory != .format })))
  }
}
