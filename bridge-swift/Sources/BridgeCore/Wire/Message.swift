import Foundation

/// Raised with any change to the wire. `PROTOCOL_VERSION` in framework/fixtures/mac/wire.ts must agree.
let protocolVersion = 2

struct AnyEncodable: Encodable {
  private let value: any Encodable

  init(_ value: any Encodable) {
    self.value = value
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(value)
  }
}

/// Goes over the wire as `null`.
struct Nothing: Encodable {
  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encodeNil()
  }
}

/// One line from the client: https://www.jsonrpc.org/specification
struct Call {
  private struct Head: Decodable {
    struct Common: Decodable {
      var timeout: Double?
      var pid: Int32?
    }

    var id: Int
    var method: String
    var params: Common?
  }

  private struct Body<Params: Decodable>: Decodable {
    var params: Params
  }

  let id: Int
  let method: String
  /// In seconds.
  let timeout: Double
  /// The app that the call is about.
  let pid: Int32?
  private let line: Data

  init(line: Data) throws {
    let head = try Self.decode(Head.self, from: line)
    id = head.id
    method = head.method
    timeout = min(max(head.params?.timeout ?? 5000, 0), 86_400_000) / 1000
    pid = head.params?.pid
    self.line = line
  }

  /// The id of a line that is otherwise unusable, so that its caller still gets an answer.
  static func id(of line: Data) -> Int? {
    struct Identified: Decodable { var id: Int }
    return (try? JSONDecoder().decode(Identified.self, from: line))?.id
  }

  func params<Params: Decodable>() throws -> Params {
    try Self.decode(Body<Params>.self, from: line).params
  }

  private static func decode<Value: Decodable>(_ type: Value.Type, from line: Data) throws -> Value {
    func fault(_ path: [any CodingKey], _ problem: String) -> BridgeError {
      let field = path.map { $0.intValue.map { String($0) } ?? $0.stringValue }.joined(separator: ".")
      return BridgeError(
        .badMessage, path.isEmpty ? "The line is not a JSON-RPC request." : "The field \"\(field)\" \(problem).")
    }
    do {
      return try JSONDecoder().decode(type, from: line)
    } catch DecodingError.keyNotFound(let key, let context) {
      throw fault(context.codingPath + [key], "is missing")
    } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context),
      DecodingError.dataCorrupted(let context)
    {
      throw fault(context.codingPath, "has a value that the bridge cannot use")
    }
  }
}

/// One line to the client.
enum Outgoing: Encodable {
  case result(id: Int, any Encodable)
  case failure(id: Int?, BridgeError)
  case notice(method: String, any Encodable)

  private enum CodingKeys: CodingKey {
    case jsonrpc, id, result, error, method, params
  }

  private struct Fault: Encodable {
    struct Detail: Encodable {
      var code: BridgeError.Code
      var timedOut: Bool
    }

    var code: Int
    var message: String
    var data: Detail
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode("2.0", forKey: .jsonrpc)
    switch self {
    case .result(let id, let value):
      try container.encode(id, forKey: .id)
      try container.encode(AnyEncodable(value), forKey: .result)
    case .failure(let id, let error):
      let detail = Fault.Detail(code: error.code, timedOut: error.isTransient || error.code == .appUnresponsive)
      let number = error.code == .badMessage ? -32600 : -32000
      try container.encode(id, forKey: .id)
      try container.encode(Fault(code: number, message: error.message, data: detail), forKey: .error)
    case .notice(let method, let params):
      try container.encode(method, forKey: .method)
      try container.encode(AnyEncodable(params), forKey: .params)
    }
  }

  var line: Data {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.withoutEscapingSlashes, .sortedKeys]
    do {
      return try encoder.encode(self) + [UInt8(ascii: "\n")]
    } catch {
      guard case .result(let id, _) = self else { return Data() }
      return Outgoing.failure(id: id, BridgeError(.internalError, "The answer cannot be sent: \(error)")).line
    }
  }
}
