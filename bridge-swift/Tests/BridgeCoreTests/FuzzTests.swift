import Foundation
import XCTest

@testable import BridgeCore

/// A linear congruential generator, so that every run sees the same inputs.
private struct Seeded: RandomNumberGenerator {
  var state: UInt64 = 1

  mutating func next() -> UInt64 {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return state ^ (state >> 32)
  }
}

final class FuzzTests: XCTestCase {
  private var random = Seeded()
  private let oddValues: [JSON] = [
    .null, .bool(true), .number(0), .number(-1), .number(0.5), .number(1e18), .number(-1e300), .number(1e300),
    .string(""), .string("("), .string("+"), .string("ß😀"), .array([]), .array([.null]), .object([:]),
  ]

  private func damaged(_ value: JSON) -> JSON {
    switch value {
    case .object(var fields) where !fields.isEmpty && Int.random(in: 0..<8, using: &random) > 0:
      let key = fields.keys.sorted().randomElement(using: &random) ?? ""
      fields[key] = fields[key].map(damaged)
      return .object(fields)
    case .array(var items) where !items.isEmpty && Int.random(in: 0..<8, using: &random) > 0:
      let index = Int.random(in: items.indices, using: &random)
      items[index] = damaged(items[index])
      return .array(items)
    default:
      return oddValues.randomElement(using: &random) ?? .null
    }
  }

  func testADamagedRequestIsAnsweredAndTheNextCallWorks() throws {
    var codes = Set<String?>()
    for example in try protocolExamples("exchanges") {
      let method = try XCTUnwrap(example["method"]?.string)
      for _ in 0..<25 {
        let client = Client()
        var params = damaged(try XCTUnwrap(example["params"]))
        if case .object(var fields) = params {
          fields["timeout"] = .number(0)
          params = .object(fields)
        }
        let reply = client.finish(client.start(method, params: params.text))
        XCTAssertNotEqual(reply, .null, "\(method) \(params.text)")
        XCTAssertNotNil(client.call("apps.list")["result"], "after \(method) \(params.text)")
        codes.insert(reply.errorCode)
      }
    }
    XCTAssertTrue(codes.isSuperset(of: [nil, "BadMessage"]))
    XCTAssertFalse(codes.contains("Internal"))
  }

  func testAMessageNestedTooDeepIsRefused() {
    let client = Client()
    let query = String(repeating: #"[{"by": "or", "query": "#, count: 20_000) + "[]"
    _ = client.start("read", params: #"{"pid": 100, "query": \#(query + String(repeating: "}]", count: 20_000))}"#)
    XCTAssertEqual(client.lines.last?.errorCode, "BadMessage")
  }

  func testAnyChordIsReadOrRefused() {
    let pieces = [
      "+", "+", "+", "Shift", "ControlOrMeta", "alt", "Key", "Digit", "a", "ß", "İ", "😀", "Enter", "\r\n", " ",
    ]
    var read = 0
    for _ in 0..<5000 {
      let count = Int.random(in: 0...5, using: &random)
      let text = (0..<count).compactMap { _ in pieces.randomElement(using: &random) }.joined()
      do {
        _ = try Chord(parsing: text, platform: .linux)
        read += 1
      } catch {
        XCTAssertEqual((error as? BridgeError)?.code, .invalidArgument, text)
      }
    }
    XCTAssertTrue((100..<4900).contains(read))
  }
}
