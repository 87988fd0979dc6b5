// A stand-in for type-checking the fixture app on Linux; see README.md.
@_exported import AppKit

open class WKNavigation: NSObject {}

open class WKWebView: NSView {
  open func loadHTMLString(_ string: String, baseURL: URL?) -> WKNavigation? { fatalError() }
}
