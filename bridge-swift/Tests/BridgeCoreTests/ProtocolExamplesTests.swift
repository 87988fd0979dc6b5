import Foundation
import XCTest

@testable import BridgeCore

func protocolExamples(_ section: String) throws -> [JSON] {
  let package = URL(fileURLWithPath: #filePath + "/../../..").standardized
  let text = try String(contentsOf: package.appendingPathComponent("protocol-examples.json"), encoding: .utf8)
  let items = JSON(text)[section]?.items ?? []
  XCTAssertFalse(items.isEmpty)
  return items
}

/// framework/fixtures/mac/wire.test.ts holds the TypeScript side to the same file.
final class ProtocolExamplesTests: XCTestCase {
  func testEachRequestGetsItsAnswer() throws {
    let client = Client(attached: false)
    for example in try protocolExamples("exchanges") {
      let method = try XCTUnwrap(example["method"]?.string)
      let reply = client.finish(client.start(method, params: try XCTUnwrap(example["params"]).text))
      var result = reply["result"]
      // A digest means nothing outside its own process.
      if case .object(var fields)? = result, fields["digest"] != nil {
        fields["digest"] = .string("any")
        result = .object(fields)
      }
      XCTAssertTrue(result == example["result"] && reply["error"] == example["error"], "\(method): \(reply.text)")
    }
    for notice in try protocolExamples("notices") where notice["method"]?.string == "holding" {
      XCTAssertTrue(client.notices("holding").contains { $0 == notice["params"] }, notice.text)
    }
  }

  func testTextPatterns() throws {
    for example in try protocolExamples("textPatterns") {
      let pattern = try JSONDecoder().decode(TextPattern.self, from: Data(XCTUnwrap(example["pattern"]).text.utf8))
      for (key, expected) in [("matches", true), ("misses", false)] {
        for value in example[key]?.items.compactMap(\.string) ?? [] {
          XCTAssertEqual(try pattern.matcher()(value), expected, "\(pattern) on \(value.debugDescription)")
        }
      }
    }
  }

  func testErrorCodes() throws {
    XCTAssertEqual(try protocolExamples("errorCodes").map(\.string), BridgeError.Code.allCases.map(\.rawValue))
  }

  func testRecordedSteps() throws {
    let client = Client()
    client.call("record.start")
    client.click(140, 130)
    client.desktop.events.append(.input(.key(Chord(.character("s"), modifiers: [.meta]))))
    client.call("record.stop")
    let recorded = try protocolExamples("notices").filter { $0["method"]?.string == "recorded" }
    XCTAssertEqual(client.notices("recorded"), recorded.compactMap { $0["params"] })
  }
}
