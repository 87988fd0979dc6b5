/// A selection in UTF-16 units, which is how JavaScript and AppKit count. AT-SPI counts code points.
struct TextSelection: Encodable, Equatable {
  var start: Int
  var end: Int
  var text: String

  init(native range: Range<Int>, in value: String, platform: Platform) {
    func units(_ offset: Int) -> Int {
      platform == .macos ? offset : value.unicodeScalars.prefix(offset).reduce(0) { $0 + UTF16.width($1) }
    }
    start = units(max(0, range.lowerBound))
    end = units(max(0, range.upperBound))
    text = String(decoding: Array(value.utf16.prefix(end).dropFirst(start)), as: UTF16.self)
  }

  static func native(_ range: Range<Int>, in value: String, platform: Platform) -> Range<Int> {
    func points(_ offset: Int) -> Int { value.utf16.prefix(offset).filter { !UTF16.isTrailSurrogate($0) }.count }
    return platform == .macos ? range : points(range.lowerBound)..<points(range.upperBound)
  }
}
