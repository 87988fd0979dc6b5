import BridgeCore
import Foundation

/// Sees apps call the desktop's notification service, which goes on showing what they send:
/// https://specifications.freedesktop.org/notification-spec/latest/protocol.html
final class NotificationMonitor {
  private static let service = "org.freedesktop.Notifications"
  private static let daemon = "org.freedesktop.DBus"
  private static let timeout = 2.0

  /// A monitor may send nothing, so questions take a second connection.
  private let monitor: Bus
  private let session: Bus

  init() throws {
    guard let address = ProcessInfo.processInfo.environment["DBUS_SESSION_BUS_ADDRESS"],
      let monitor = Bus(address: address, register: true), let session = Bus(address: address, register: true)
    else { throw Self.missing("A session bus", "Run in a desktop session or under dbus-run-session.") }
    (self.monitor, self.session) = (monitor, session)
    let services = try session.call([Self.call("ListNames"), Self.call("ListActivatableNames")], timeout: Self.timeout)
    guard services.flatMap({ $0?.list ?? [] }).contains(where: { $0.string == Self.service }) else {
      throw Self.missing("A notification service", "Install one, such as dunst.")
    }
    // GTK's apps prefer GNOME Shell's own interface where there is one.
    let rules = [
      "interface='\(Self.service)',member='Notify'", "interface='org.gtk.Notifications',member='AddNotification'",
    ]
    var call = Self.call("BecomeMonitor", .strings(rules), .uint32(0))
    call.interface += ".Monitoring"
    monitor.isMonitor = true
    guard try monitor.call([call], timeout: Self.timeout)[0] != nil else {
      throw Self.missing("The right to monitor the session bus", "Run outside a Flatpak or Snap sandbox.")
    }
  }

  func take() -> [NotificationFacts] {
    monitor.takeCalls().compactMap { call in
      let question = Self.call("GetConnectionUnixProcessID", .string(call.sender))
      let pid = (try? session.call([question], timeout: Self.timeout))?[0]?.integer.map(Int32.init)
      let values = call.arguments
      if call.member == "AddNotification", values.count == 3 {
        let fields = values[2].dictionary
        return NotificationFacts(
          pid: pid, senderNames: [values[0].string ?? ""], title: fields["title"]?.string ?? "",
          body: fields["body"]?.string ?? "")
      }
      guard call.member == "Notify", values.count == 8 else { return nil }
      return NotificationFacts(
        pid: pid, senderNames: [values[0].string, values[6].dictionary["desktop-entry"]?.string].compactMap { $0 },
        title: values[3].string ?? "", body: values[4].string ?? "")
    }
  }

  private static func call(_ member: String, _ arguments: BusArgument...) -> BusCall {
    BusCall(destination: daemon, path: "/org/freedesktop/DBus", interface: daemon, member: member, arguments: arguments)
  }

  private static func missing(_ name: String, _ remedy: String) -> BridgeError {
    .missing(Permission(name: name, granted: false, neededFor: "mac.notifications", remedy: remedy))
  }
}
