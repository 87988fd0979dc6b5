/// The notifications of allowed apps. Those of any other app are dropped as they arrive.
final class NotificationLog {
  struct Entry: Encodable, Equatable {
    var app: String
    var title: String
    var subtitle: String
    var body: String
  }

  /// In seconds. A banner stays for five.
  private static let interval = (reading: 1.0, afterFailure: 4.0)

  private let backend: any Backend
  private let policy: Policy
  /// Nil until the first app is opened. A failure is kept for whoever asks, and troubles no other call.
  private var source: Result<NotificationSource, any Error>?
  /// They may have quit by the time that their notification shows.
  private var opened: [AppInfo] = []
  private var entries: [Entry] = []
  /// Nil until the first reading, whose banners are older than the test.
  private var showing: Set<Banner.Identity>?
  private var sawNameless = false
  private var nextReading = Deadline(in: 0)

  init(backend: any Backend, policy: Policy) {
    self.backend = backend
    self.policy = policy
  }

  /// Call before an app can do anything for the test.
  func start() {
    guard source == nil else { return }
    source = Result { try backend.watchNotifications() }
    let deadline = backend.deadline
    tick()
    backend.deadline = deadline
  }

  func remember(_ app: AppInfo) { opened.append(app) }

  func receive(_ facts: NotificationFacts) {
    let apps = opened + ((try? backend.apps()) ?? [])
    let names = facts.senderNames.map { $0.lowercased() }
    let named = apps.filter {
      names.contains($0.id.lowercased()) || names.contains(Banner.withoutMarks($0.name).lowercased())
    }
    // A helper such as notify-send is no app, and speaks for the one that it names.
    let senders = apps.first { $0.pid == facts.pid }.map { [$0] } ?? named
    guard let app = senders.first, senders.allSatisfy({ policy.permits($0.id) }) else { return }
    entries.append(Entry(app: app.id, title: facts.title, subtitle: facts.subtitle, body: facts.body))
  }

  func tick() {
    guard case .success(.banners(let pid)) = source, nextReading.hasPassed else { return }
    backend.deadline = Deadline(in: 0.5)
    let isRead = (try? readBanners(of: pid)) != nil
    nextReading = Deadline(in: isRead ? Self.interval.reading : Self.interval.afterFailure)
  }

  func list() throws -> [Entry] {
    guard let source else {
      throw BridgeError(
        .appNotFound, "Notifications are collected from the time that the test has an app, and it has none yet.",
        "Call mac.launch(), mac.app() or mac.browser() before the step that posts one.")
    }
    if case .banners(let pid) = try source.get() { try readBanners(of: pid) }
    guard !sawNameless else {
      throw BridgeError(
        .unsupported, "This version of macOS does not say which app a banner is from.",
        "Please report it, with the output of `ridealong doctor --mac --self-test`.")
    }
    return entries
  }

  private func readBanners(of pid: Int32) throws {
    let center = AppInfo(id: "Notification Center", name: "Notification Center", pid: pid)
    let reader = TreeReader(backend: backend, hidden: true) {
      $0.role != "menubar" && !$0.facts.identifier.hasPrefix("widget-local")
    }
    let banners = Banner.all(in: try reader.read(center))
    for banner in banners where showing?.contains(banner.identity) == false {
      sawNameless = sawNameless || banner.facts.senderNames.isEmpty
      receive(banner.facts)
    }
    showing = (showing ?? []).union(banners.map(\.identity))
  }
}
