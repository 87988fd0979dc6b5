import XCTest

@testable import BridgeCore

final class PolicyTests: XCTestCase {
  func testOnlyListedAppsPass() {
    let policy = Policy(allow: ["com.apple.TextEdit", "com.example.*", "org.*.viewer"])
    for id in ["com.apple.textedit", "com.example.orders", "org.a.viewer"] { XCTAssertTrue(policy.permits(id), id) }
    for id in ["com.apple.TextEdit2", "com.example", "xcom.example.a", "org.viewer", ""] {
      XCTAssertFalse(policy.permits(id), id)
    }
    XCTAssertFalse(Policy(allow: []).permits("com.apple.TextEdit"))
  }

  func testVaultsAndSettingsAreRefusedHoweverTheyAreNamed() {
    let ids = [
      "com.1password.1password", "com.bitwarden.desktop", "com.apple.keychainaccess", "com.apple.Passwords",
      "com.apple.systempreferences", "org.keepassxc.keepassxc", "seahorse", "gnome-control-center",
    ]
    for id in ids { XCTAssertFalse(Policy(allow: ["*", id]).permits(id), id) }
  }

  func testALookAlikeHasToBeNamedInFull() {
    XCTAssertFalse(Policy(allow: ["com.example.*"]).permits("com.example.PasswordReset"))
    XCTAssertTrue(Policy(allow: ["com.example.PasswordReset"]).permits("com.example.PasswordReset"))
  }

  func testNoCallReachesAProcessThatWasNotOpened() {
    let client = Client()
    let fields = #"""
      "pid": 200, "query": [], "action": {"do": "click"}, "text": "a", "steps": [], "path": ["File"], "window": "n1",
      "condition": {"is": "count", "count": 1}, "negate": false
      """#
    let methods = [
      "apps.activate", "apps.hide", "tree", "read", "inspect", "check", "act", "keys", "pointer", "menu.choose",
      "menu.list", "windows.list", "windows.raise", "windows.place", "capture", "ocr", "record.start",
    ]
    for method in methods {
      XCTAssertEqual(client.finish(client.start(method, params: "{\(fields)}")).errorCode, "AppNotAllowed", method)
    }
    XCTAssertEqual(client.finish(client.start("apps.quit", params: "{\(fields)}")).errorCode, "AppNotOwned")
  }
}
