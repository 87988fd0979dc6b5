import XCTest

@testable import BridgeCore

final class FillTests: XCTestCase {
  private let client = Client()
  private var desktop: FakeDesktop { client.desktop }

  @discardableResult
  private func fill(_ text: String) -> JSON {
    client.act(role("textbox"), #""do": "fill", "text": \#(JSON.string(text).text)"#)
  }

  func testTheModelGetsTheTextAndTheFocusStays() {
    for text in ["Bo", "", "two\nlines\n", "a\tb", String(repeating: "long ", count: 50)] {
      XCTAssertEqual(fill(text)["result"], .null)
      XCTAssertEqual(desktop.model, text)
    }
    XCTAssertEqual(desktop.activations, [])
    XCTAssertFalse(
      desktop.sent.contains { [.key(Chord(.named(.enter))), .key(Chord(.named(.tab)))].contains($0.event) })
  }

  func testAnAppThatDropsKeysInTheBackgroundComesForwardAndGoesBack() {
    desktop.takesKeys = { $0.front == 100 }
    fill("Bo")
    XCTAssertEqual(desktop.model, "Bo")
    XCTAssertEqual(desktop.activations, [100, 200])
  }

  func testAFieldThatTakesNoKeysFailsThoughItWouldTakeAValue() {
    desktop.takesKeys = { _ in false }
    XCTAssertEqual(fill("Bo").errorCode, "ActionRefused")
    XCTAssertEqual(fill("two\nlines").errorCode, "ActionRefused")
    XCTAssertEqual(desktop.front, 200)
  }

  func testNoKeyIsSentWhileAnotherFieldHasTheFocus() {
    desktop.takesFocus = false
    XCTAssertEqual(fill("Bo").errorCode, "ActionRefused")
    XCTAssertTrue(desktop.sent.isEmpty)
  }

  func testAValueThatIsReadBackLateIsWaitedFor() {
    desktop.staleReadings = 10
    XCTAssertEqual(fill("Bo")["result"], .null)
    XCTAssertEqual(desktop.sent.count, 2)
    XCTAssertEqual(desktop.staleReadings, 0)
  }

  func testSmartQuotesAreUndone() {
    desktop.correct = { $0 == "\"" ? "“" : $0 }
    fill("say \"hi\"")
    XCTAssertEqual(desktop.model, "say \"hi\"")
  }

  func testASecureFieldIsCheckedByItsCaret() {
    desktop.elements["name"]?.secure = true
    fill("secret")
    XCTAssertEqual(desktop.activations, [])
    desktop.takesKeys = { $0.front == 100 }
    fill("other")
    XCTAssertEqual(desktop.model, "other")
    XCTAssertEqual(desktop.activations, [100, 200])
  }
}
