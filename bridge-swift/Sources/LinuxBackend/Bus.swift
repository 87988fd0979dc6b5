import CDBus
import Foundation

/// A D-Bus value with its containers flattened: arrays, structs and dictionary entries are all lists.
enum BusValue {
  case integer(Int)
  case double(Double)
  case string(String)
  case list([BusValue])

  var integer: Int? { if case .integer(let value) = self { value } else { nil } }
  var double: Double? { if case .double(let value) = self { value } else { nil } }
  var string: String? { if case .string(let value) = self { value } else { nil } }
  var list: [BusValue] { if case .list(let value) = self { value } else { [] } }

  var dictionary: [String: BusValue] {
    var entries: [String: BusValue] = [:]
    for entry in list {
      if let key = entry.list.first?.string { entries[key] = entry.list.last }
    }
    return entries
  }
}

enum BusArgument {
  case int32(Int)
  case uint32(Int)
  case string(String)
  case strings([String])
  case doubleVariant(Double)
}

struct BusCall {
  var destination: String
  var path: String
  var interface: String
  var member: String
  var arguments: [BusArgument] = []
}

struct BusSignal: Hashable {
  var sender: String
  var path: String
  var interface: String
}

/// Someone else's call, as a monitor sees it.
struct SeenCall {
  var sender: String
  var member: String
  var arguments: [BusValue]
}

struct BusTimeout: Error {}

/// One D-Bus connection. It sends a whole batch before it reads any reply, which is what makes reading a tree
/// fast: libatspi waits for each call in turn.
final class Bus {
  private let connection: OpaquePointer
  private var signals: Set<BusSignal> = []
  private var calls: [SeenCall] = []
  /// Whether to keep the calls that arrive, for `takeCalls`.
  var isMonitor = false

  /// A bus daemon needs `register`; a direct connection to an app does not.
  init?(address: String, register: Bool) {
    guard let connection = dbus_connection_open_private(address, nil) else { return nil }
    self.connection = connection
    if register, dbus_bus_register(connection, nil) == 0 { return nil }
  }

  deinit {
    dbus_connection_close(connection)
    dbus_connection_unref(connection)
  }

  /// The reply to each call: nil for an error, a list when it has several values.
  func call(_ calls: [BusCall], timeout: Double) throws -> [BusValue?] {
    var replies = [BusValue?](repeating: nil, count: calls.count)
    var waiting: [UInt32: Int] = [:]
    for (index, call) in calls.enumerated() {
      if let serial = send(call) { waiting[serial] = index }
    }
    let deadline = ProcessInfo.processInfo.systemUptime + timeout
    while true {
      receive { serial, message in
        guard let index = waiting.removeValue(forKey: serial) else { return }
        if dbus_message_get_type(message) == DBUS_MESSAGE_TYPE_METHOD_RETURN { replies[index] = decode(message) }
      }
      if waiting.isEmpty { return replies }
      let remaining = deadline - ProcessInfo.processInfo.systemUptime
      if remaining <= 0 { throw BusTimeout() }
      // A closed connection means that the app has gone, and its elements with it.
      if dbus_connection_read_write(connection, Int32(remaining * 1000) + 1) == 0 { return replies }
    }
  }

  func takeSignals() -> Set<BusSignal> {
    dbus_connection_read_write(connection, 0)
    receive { _, _ in }
    defer { signals = [] }
    return signals
  }

  func takeCalls() -> [SeenCall] {
    // One read takes in only a part of a call that carries a picture.
    var socket = pollfd(fd: -1, events: Int16(POLLIN), revents: 0)
    dbus_connection_get_socket(connection, &socket.fd)
    repeat { _ = takeSignals() } while dbus_connection_get_is_connected(connection) != 0 && poll(&socket, 1, 0) > 0
    defer { calls = [] }
    return calls
  }

  private func receive(reply: (UInt32, OpaquePointer) -> Void) {
    while let message = dbus_connection_pop_message(connection) {
      if dbus_message_get_type(message) == DBUS_MESSAGE_TYPE_METHOD_CALL {
        if isMonitor, let sender = dbus_message_get_sender(message), let member = dbus_message_get_member(message) {
          calls.append(
            SeenCall(sender: String(cString: sender), member: String(cString: member), arguments: decode(message).list))
        }
      } else if dbus_message_get_type(message) != DBUS_MESSAGE_TYPE_SIGNAL {
        reply(dbus_message_get_reply_serial(message), message)
      } else if let sender = dbus_message_get_sender(message), let path = dbus_message_get_path(message),
        let interface = dbus_message_get_interface(message)
      {
        signals.insert(
          BusSignal(sender: String(cString: sender), path: String(cString: path), interface: String(cString: interface))
        )
      }
      dbus_message_unref(message)
    }
  }

  private func send(_ call: BusCall) -> UInt32? {
    // libdbus aborts the process on a malformed name, and these two come from the app.
    guard dbus_validate_bus_name(call.destination, nil) != 0, dbus_validate_path(call.path, nil) != 0,
      let message = dbus_message_new_method_call(call.destination, call.path, call.interface, call.member)
    else { return nil }
    defer { dbus_message_unref(message) }
    var iterator = DBusMessageIter()
    dbus_message_iter_init_append(message, &iterator)
    for argument in call.arguments { append(argument, to: &iterator) }
    var serial: UInt32 = 0
    return dbus_connection_send(connection, message, &serial) != 0 ? serial : nil
  }
}

/// A type code from https://dbus.freedesktop.org/doc/dbus-specification.html#type-system
private func code(_ letter: Unicode.Scalar) -> Int32 { Int32(letter.value) }

private func append(_ argument: BusArgument, to iterator: inout DBusMessageIter) {
  switch argument {
  case .int32(let number):
    var value = Int32(clamping: number)
    dbus_message_iter_append_basic(&iterator, code("i"), &value)
  case .uint32(let number):
    var value = UInt32(clamping: number)
    dbus_message_iter_append_basic(&iterator, code("u"), &value)
  case .string(let text):
    text.withCString { characters in
      var pointer = characters
      dbus_message_iter_append_basic(&iterator, code("s"), &pointer)
    }
  case .strings(let texts):
    var array = DBusMessageIter()
    dbus_message_iter_open_container(&iterator, code("a"), "s", &array)
    for text in texts { append(.string(text), to: &array) }
    dbus_message_iter_close_container(&iterator, &array)
  case .doubleVariant(var value):
    var variant = DBusMessageIter()
    dbus_message_iter_open_container(&iterator, code("v"), "d", &variant)
    dbus_message_iter_append_basic(&variant, code("d"), &value)
    dbus_message_iter_close_container(&iterator, &variant)
  }
}

private func decode(_ message: OpaquePointer) -> BusValue {
  var iterator = DBusMessageIter()
  guard dbus_message_iter_init(message, &iterator) != 0 else { return .list([]) }
  let values = decodeAll(&iterator)
  return values.count == 1 ? values[0] : .list(values)
}

private func decodeAll(_ iterator: inout DBusMessageIter) -> [BusValue] {
  var values: [BusValue] = []
  while case let type = dbus_message_iter_get_arg_type(&iterator), type != 0 {
    values.append(decodeOne(&iterator, type: type))
    dbus_message_iter_next(&iterator)
  }
  return values
}

private func decodeOne(_ iterator: inout DBusMessageIter, type: Int32) -> BusValue {
  if dbus_type_is_container(type) != 0 {
    var inner = DBusMessageIter()
    dbus_message_iter_recurse(&iterator, &inner)
    let values = decodeAll(&inner)
    return type == code("v") ? values[0] : .list(values)
  }
  var basic = DBusBasicValue()
  dbus_message_iter_get_basic(&iterator, &basic)
  switch type {
  case code("s"), code("o"), code("g"): return .string(String(cString: basic.str))
  case code("d"): return .double(basic.dbl)
  case code("i"): return .integer(Int(basic.i32))
  default: return .integer(Int(basic.u32))
  }
}
