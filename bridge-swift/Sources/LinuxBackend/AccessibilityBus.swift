import BridgeCore
import Foundation

/// The desktop's accessibility bus, and a direct line to each app that offers one.
final class AccessibilityBus {
  private struct Line {
    var address: String
    /// Nil for an app that can be reached only through the bus.
    var bus: Bus?
    var isGtk4: Bool
  }

  private static let daemon = BusCall(
    destination: "org.freedesktop.DBus", path: "/org/freedesktop/DBus", interface: "org.freedesktop.DBus", member: "")
  private static let registry = "org.a11y.atspi.Registry"
  private static let windowEvents = "org.a11y.atspi.Event.Window"
  /// For the bus's own services, which may have to be started first.
  private static let serviceTimeout = 10.0
  private static let mostAsides = 200

  /// Chromium leaves its GTK dialogs out of its tree. Their events are the only way to them.
  private(set) var announcedWindows: [Accessible] = []
  private let bus: Bus
  private var lines: [String: Line] = [:]
  /// Kept open: if one closes while its dialog is up, the next key press in that dialog deadlocks the app.
  private var asides: [Bus] = []
  private var processes: [String: Int32] = [:]

  init?() {
    guard let address = Self.address(), let bus = Bus(address: address, register: true) else { return nil }
    self.bus = bus
    // Toolkits send no event until someone has registered for it.
    let events = Accessible(owner: Self.registry, path: "/org/a11y/atspi/registry")
    let calls = ["object:", "window:"].map { events.call("Registry", "RegisterEvent", .string($0)) }
    guard (try? bus.call(calls, timeout: Self.serviceTimeout)) != nil else { return nil }
    _ = try? askDaemon("AddMatch", "type='signal',interface='\(Self.windowEvents)'")
  }

  private static func address() -> String? {
    let environment = ProcessInfo.processInfo.environment
    if let address = environment["AT_SPI_BUS_ADDRESS"] { return address }
    guard let address = environment["DBUS_SESSION_BUS_ADDRESS"], let session = Bus(address: address, register: true)
    else { return nil }
    let call = BusCall(
      destination: "org.a11y.Bus", path: "/org/a11y/bus", interface: "org.a11y.Bus", member: "GetAddress")
    return (try? session.call([call], timeout: serviceTimeout))?[0]?.string
  }

  /// The top object of each process. Only the bus's own services are asked, so a hung app cannot hold this up.
  func roots() throws -> [Int32: Accessible] {
    let desktop = Accessible(owner: Self.registry, path: Accessible.rootPath)
    let children = try bus.call([desktop.call("Accessible", "GetChildren")], timeout: Self.serviceTimeout)[0]
    var roots: [Int32: Accessible] = [:]
    for root in (children?.list ?? []).compactMap(Accessible.init(reference:)) {
      if processes[root.owner] == nil {
        processes[root.owner] = try askDaemon("GetConnectionUnixProcessID", root.owner)?.integer.map(Int32.init)
      }
      if let pid = processes[root.owner] { roots[pid] = root }
    }
    return roots
  }

  /// Calls one app.
  func call(_ calls: [BusCall], timeout: Double) throws -> [BusValue?] {
    guard let owner = calls.first?.destination else { return [] }
    return try (line(to: owner, timeout: timeout).bus ?? bus).call(calls, timeout: timeout)
  }

  /// Calls on a connection that is used for nothing else. An action that opens a modal dialog runs the dialog's loop
  /// inside the call, and GTK 3 reads nothing more from that connection until the dialog closes.
  func callAside(_ call: BusCall, timeout: Double) throws -> BusValue? {
    let line = try line(to: call.destination, timeout: timeout)
    let aside = line.bus == nil ? nil : Bus(address: line.address, register: false)
    if let aside { asides = asides.suffix(Self.mostAsides - 1) + [aside] }
    return try (aside ?? bus).call([call], timeout: timeout)[0]
  }

  /// Known once the app has been called.
  func isGtk4(_ object: Accessible) -> Bool { lines[object.owner]?.isGtk4 == true }

  func changedProcesses() -> [Int32] {
    let signals = bus.takeSignals()
    for signal in signals where signal.interface == Self.windowEvents {
      let window = Accessible(owner: signal.sender, path: signal.path)
      if !announcedWindows.contains(window) { announcedWindows.append(window) }
    }
    return Set(signals.map(\.sender)).compactMap { processes[$0] }
  }

  private func line(to owner: String, timeout: Double) throws -> Line {
    if let line = lines[owner] { return line }
    let root = Accessible(owner: owner, path: Accessible.rootPath)
    let calls = [root.call("Application", "GetApplicationBusAddress"), root.properties("GetAll", of: "Application")]
    let replies = try bus.call(calls, timeout: timeout)
    let address = replies[0]?.string ?? ""
    _ = try askDaemon("AddMatch", "type='signal',sender='\(owner)'")
    let line = Line(
      address: address, bus: address.hasPrefix("unix:") ? Bus(address: address, register: false) : nil,
      // GTK 3 spells its name in lower case.
      isGtk4: replies[1]?.dictionary["ToolkitName"]?.string == "GTK")
    lines[owner] = line
    return line
  }

  private func askDaemon(_ member: String, _ argument: String) throws -> BusValue? {
    var call = Self.daemon
    call.member = member
    call.arguments = [.string(argument)]
    return try bus.call([call], timeout: Self.serviceTimeout)[0]
  }
}
