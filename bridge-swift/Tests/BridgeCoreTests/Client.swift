import Foundation

@testable import BridgeCore

/// Any JSON value, for comparing messages.
enum JSON: Codable, Equatable {
  case null
  case bool(Bool)
  case number(Double)
  case string(String)
  case array([JSON])
  case object([String: JSON])

  init(_ text: String) {
    self = (try? JSONDecoder().decode(JSON.self, from: Data(text.utf8))) ?? .string("not JSON: \(text)")
  }

  init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    self =
      value.decodeNil()
      ? .null
      : try (try? value.decode(Bool.self)).map(JSON.bool) ?? (try? value.decode(Double.self)).map(JSON.number)
        ?? (try? value.decode(String.self)).map(JSON.string) ?? (try? value.decode([JSON].self)).map(JSON.array)
        ?? .object(value.decode([String: JSON].self))
  }

  func encode(to encoder: any Encoder) throws {
    switch self {
    case .null: try Nothing().encode(to: encoder)
    case .bool(let value): try value.encode(to: encoder)
    case .number(let value): try value.encode(to: encoder)
    case .string(let value): try value.encode(to: encoder)
    case .array(let value): try value.encode(to: encoder)
    case .object(let value): try value.encode(to: encoder)
    }
  }

  subscript(key: String) -> JSON? { if case .object(let fields) = self { fields[key] } else { nil } }
  var items: [JSON] { if case .array(let items) = self { items } else { [] } }
  var string: String? { if case .string(let string) = self { string } else { nil } }
  var text: String { String(decoding: (try? JSONEncoder().encode(self)) ?? Data(), as: UTF8.self) }
  var errorCode: String? { self["error"]?["data"]?["code"]?.string }
}

/// Talks to a server as the TypeScript client does, in lines of JSON.
final class Client {
  let desktop = FakeDesktop()
  private(set) var lines: [JSON] = []
  private var lastID = 0
  private(set) lazy var server = Server(backend: desktop) { [unowned self] in
    lines.append(JSON(String(decoding: $0.line, as: UTF8.self)))
  }

  /// Unless told otherwise, it has said hello and attached to the fake's app.
  init(attached: Bool = true) {
    guard attached else { return }
    call("hello", #""version": 2, "allow": ["com.example.orders", "com.example.fresh"]"#)
    call("apps.attach", #""id": "com.example.orders""#)
  }

  func notices(_ method: String) -> [JSON] {
    lines.filter { $0["method"]?.string == method }.compactMap { $0["params"] }
  }

  func start(_ method: String, params: String) -> Int {
    lastID += 1
    server.receive(Data(#"{"jsonrpc": "2.0", "id": \#(lastID), "method": "\#(method)", "params": \#(params)}"#.utf8))
    return lastID
  }

  func answer(to id: Int) -> JSON? { lines.first { $0["id"] == .number(Double(id)) } }

  func finish(_ id: Int) -> JSON {
    _ = Deadline(in: 30).wait {
      server.tick()
      return answer(to: id) != nil
    }
    return answer(to: id) ?? .null
  }

  @discardableResult
  func call(_ method: String, _ fields: String = "", timeout: Int = 0) -> JSON {
    finish(start(method, params: #"{"pid": 100, "timeout": \#(timeout)\#(fields.isEmpty ? "" : ", ")\#(fields)}"#))
  }

  @discardableResult
  func act(_ query: String, _ action: String) -> JSON { call("act", #""query": \#(query), "action": {\#(action)}"#) }

  func names(_ query: String) -> [String] {
    call("read", #""query": \#(query)"#)["result"]?.items.compactMap { $0["name"]?.string } ?? ["no answer"]
  }
}

func role(_ role: String, _ name: String? = nil, _ more: String = "") -> String {
  let named = name.map { #", "name": {"text": "\#($0)", "whole": true}"# } ?? ""
  return #"[{"by": "role", "role": "\#(role)"\#(named)\#(more)}]"#
}
