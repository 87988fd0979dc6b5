import Foundation

/// One try at a call. It may throw a transient error to be tried again.
typealias Attempt = () throws -> Outcome

enum Outcome {
  case done(any Encodable)
  /// Try again, and answer with this if time runs out first.
  case waiting(any Encodable)
  /// What has been done must not be done twice: go on with this instead.
  case then(Attempt)

  static var finished: Outcome { .done(Nothing()) }
}

/// Runs calls side by side. Each is tried when its app reports a change, until it succeeds or its time is up.
final class Server {
  private final class Pending {
    let call: Call
    let deadline: Deadline
    var attempt: Attempt
    /// The answer if time runs out now.
    var fallback: Outgoing?
    var sawChange = false
    /// After a change, the app gets as long to itself as the last try took.
    var rest = Deadline(in: 0)
    /// Toolkits leave many changes unannounced, so a quiet app is looked at again too.
    var lookAgain = Deadline(in: 0)

    init(call: Call, attempt: @escaping Attempt) {
      self.call = call
      self.deadline = Deadline(in: call.timeout)
      self.attempt = attempt
    }
  }

  /// An app gets this long to answer a first try, however short the timeout, before it is called hung.
  private static let leastPatience = 1.0

  private let backend: any Backend
  private let send: (Outgoing) -> Void
  private var session: Session?
  private var pending: [Pending] = []

  init(backend: any Backend, send: @escaping (Outgoing) -> Void) {
    self.backend = backend
    self.send = send
  }

  var isBusy: Bool { !pending.isEmpty || session?.isBusy == true }

  func receive(_ line: Data) {
    do {
      let call = try Call(line: line)
      let entry = Pending(call: call, attempt: try route(call))
      deliverEvents()
      if !run(entry) { pending.append(entry) }
    } catch {
      send(.failure(id: Call.id(of: line), Self.explain(error)))
    }
  }

  func tick() {
    deliverEvents()
    session?.tick()
    pending = pending.filter { entry in
      if entry.deadline.hasPassed, let fallback = entry.fallback {
        send(fallback)
        return false
      }
      return !(entry.lookAgain.hasPassed || (entry.sawChange && entry.rest.hasPassed)) || !run(entry)
    }
  }

  func close() {
    session?.close()
    backend.close()
  }

  private func route(_ call: Call) throws -> Attempt {
    guard call.method == "hello" else {
      guard let session else { throw BridgeError(.badMessage, "The first call must be \"hello\".") }
      return try session.route(call)
    }
    guard session == nil else { throw BridgeError(.badMessage, "\"hello\" can be called only once.") }
    let hello: Hello = try call.params()
    guard hello.version == protocolVersion else {
      throw BridgeError(
        .versionMismatch, "The bridge speaks version \(protocolVersion) of the protocol, not \(hello.version).",
        "Unset RIDEALONG_BRIDGE, or build it again from this version of Ridealong.")
    }
    session = Session(backend: backend, hello: hello, send: send)
    return { [backend] in .done(["platform": backend.platform]) }
  }

  private func deliverEvents() {
    for event in backend.pump() {
      session?.recorder?.observe(event)
      if case .notification(let facts) = event { session?.notifications.receive(facts) }
      guard case .changed(let pid) = event else { continue }
      for entry in pending where entry.call.pid == pid { entry.sawChange = true }
    }
  }

  /// Whether the call has been answered.
  private func run(_ entry: Pending) -> Bool {
    let id = entry.call.id
    let started = Deadline(in: 0)
    let hurried = entry.fallback != nil && entry.deadline.remaining < Self.leastPatience
    backend.deadline = hurried ? entry.deadline : Deadline(in: max(entry.deadline.remaining, Self.leastPatience))
    do {
      switch try entry.attempt() {
      case .done(let value):
        send(.result(id: id, value))
        return true
      case .waiting(let value):
        entry.fallback = .result(id: id, value)
      case .then(let next):
        entry.attempt = next
        entry.fallback = nil
        return run(entry)
      }
    } catch {
      let failure = session?.explainByQuit(entry.call, Self.explain(error)) ?? Self.explain(error)
      // A try that the deadline cut short says nothing about the app, so the one before it stands.
      if !(hurried && failure.code == .appUnresponsive) { entry.fallback = .failure(id: id, failure) }
      if !failure.isTransient, let fallback = entry.fallback {
        send(fallback)
        return true
      }
    }
    let cost = -started.remaining
    entry.sawChange = false
    entry.rest = Deadline(in: cost)
    entry.lookAgain = Deadline(in: max(0.02, min(cost * 4, 0.25)))
    return false
  }

  private static func explain(_ error: any Error) -> BridgeError {
    error as? BridgeError ?? BridgeError(.internalError, "\(error)")
  }
}
