import XCTest

@testable import BridgeCore

final class SearchTests: XCTestCase {
  private func check(_ client: Client, _ query: String, _ condition: String, negate: Bool = false) -> JSON {
    client.call("check", #""query": \#(query), "condition": {\#(condition)}, "negate": \#(negate)"#)
  }

  func testSteps() {
    let client = Client()
    let buttons = #"{"by": "role", "role": "button"}"#
    let cases: [(String, [String])] = [
      (role("row"), ["Teapot"]),
      (role("button", nil, #", "disabled": true"#), ["Save all"]),
      (role("checkbox", nil, #", "checked": true"#), []),
      (role("menuitem"), ["File"]),
      (role("menuitem", nil, #", "includeHidden": true"#), ["File", "Export…", "Print"]),
      (#"[{"by": "label", "pattern": {"text": "Customer"}}]"#, ["Customer"]),
      (#"[{"by": "testId", "pattern": {"text": "customer"}}]"#, ["Customer"]),
      (#"[{"by": "text", "pattern": {"text": "tea", "ignoreCase": true}}]"#, ["Teapot"]),
      (#"[\#(buttons), {"by": "nth", "index": -1}]"#, ["Save all"]),
      (#"[\#(buttons), {"by": "nth", "index": 2}]"#, []),
      (#"[\#(buttons), {"by": "filter", "hasNotText": {"text": "all"}}]"#, ["Save"]),
      (#"[\#(buttons), {"by": "or", "query": \#(role("checkbox"))}]"#, ["Gift", "Save", "Save all"]),
      (#"[\#(buttons), {"by": "and", "query": [{"by": "text", "pattern": {"text": "all"}}]}]"#, ["Save all"]),
      (#"[{"by": "role", "role": "window"}, {"by": "filter", "has": \#(role("row"))}]"#, ["Orders"]),
      (#"[{"by": "role", "role": "window"}, {"by": "filter", "hasNot": \#(role("row"))}]"#, []),
      (#"[{"by": "role", "role": "table"}, \#(buttons)]"#, []),
    ]
    for (query, expected) in cases { XCTAssertEqual(client.names(query), expected, query) }
  }

  func testAnAbsentElementFailsAConditionAndItsNegationExceptThatItIsNotVisible() {
    let client = Client()
    func met(_ state: String, negate: Bool) -> JSON? {
      check(client, role("dialog"), #""is": "state", "state": "\#(state)""#, negate: negate)["result"]?["met"]
    }
    XCTAssertEqual([met("enabled", negate: false), met("enabled", negate: true)], [.bool(false), .bool(false)])
    XCTAssertEqual([met("visible", negate: false), met("visible", negate: true)], [.bool(false), .bool(true)])
  }

  func testASecureFieldIsNeverReadEvenIfTheBackendReportsIt() {
    let client = Client()
    client.desktop.add("pin", "AXTextField", "PIN", to: "window") { ($0.secure, $0.value) = (true, "4711") }
    let query = role("textbox", "PIN")
    for method in ["read", "inspect", "tree"] {
      let reply = client.call(method, #""query": \#(query)"#)
      XCTAssertNotNil(reply["result"])
      XCTAssertFalse(reply.text.contains(#""4711""#), method)
    }
    XCTAssertEqual(check(client, query, #""is": "state", "state": "empty""#).errorCode, "Unsupported")
  }

  func testATreeThatContainsItselfIsReadOnce() {
    let client = Client()
    client.desktop.elements["cell"]?.children.append(FakeDesktop.element("window"))
    XCTAssertEqual(client.names(role("window")), ["Orders"])
  }

  func testATreeTooLargeToReadWholeIsRefused() {
    let client = Client()
    client.desktop.elements["table"]?.children = (0...TreeReader.mostNodes).map { FakeDesktop.element("row\($0)") }
    XCTAssertEqual(client.call("read", #""query": []"#).errorCode, "Unsupported")
  }

  func testAModalSheetBlocksWhatIsBehindIt() {
    let client = Client()
    client.desktop.add("sheet", "AXSheet", "Confirm", to: "window") { $0.modal = true }
    client.desktop.add("ok", "AXButton", "OK", to: "sheet", actions: ["AXPress"])
    XCTAssertEqual(client.act(role("button", "Save"), #""do": "click""#).errorCode, "ElementCovered")
    client.act(role("button", "OK"), #""do": "click""#)
    XCTAssertEqual(client.desktop.log, ["AXPress ok"])
  }

  func testSelectionsAreCountedAsJavaScriptCounts() {
    let selection = TextSelection(native: 1..<3, in: "😀a😀b", platform: .linux)
    XCTAssertEqual([selection.start, selection.end], [2, 5])
    XCTAssertEqual(selection.text, "a😀")
    XCTAssertEqual(TextSelection.native(2..<5, in: "😀a😀b", platform: .linux), 1..<3)
    XCTAssertEqual(TextSelection.native(2..<5, in: "😀a😀b", platform: .macos), 2..<5)
  }
}
