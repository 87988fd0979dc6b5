import BridgeCore
import Foundation

/// Text recognition by the `tesseract` program.
enum Tesseract {
  /// It is made for print, and misreads letters of a screen's size.
  private static let zoom = 3

  private struct Word {
    /// Its block, paragraph and line.
    var line: ArraySlice<Substring>
    var text: String
    var confidence: Double
    var box: Box
  }

  static func recognize(_ capture: Capture, timeout: Double) throws -> [RecognizedText] {
    guard let path = Program.path(of: "tesseract") else {
      throw BridgeError.missing(
        Permission(name: "Tesseract", granted: false, neededFor: "text recognition", remedy: "Install tesseract-ocr."))
    }
    let (width, height) = (Int(capture.frame.width), Int(capture.frame.height))
    // Mode 11 looks for scattered text. Its threads cost more than they save on one picture.
    let arguments = ["stdin", "stdout", "--psm", "11", "--dpi", "\(96 * zoom)", "tsv"]
    let limit = Deadline(in: timeout)
    let picture = enlargedGraymap(Array(capture.data), width: width, height: height)
    guard
      let table = try Program.run(
        path, arguments, environment: ["OMP_THREAD_LIMIT": "1"], input: picture, timeout: timeout)
    else {
      throw limit.hasPassed
        ? BridgeError(.appUnresponsive, "Tesseract did not finish.", "Raise the timeout.")
        : BridgeError(.actionRefused, "Tesseract failed.", "It needs its English data: install tesseract-ocr-eng.")
    }
    let (across, down) = (Double(width * zoom), Double(height * zoom))
    return phrases(of: words(in: String(decoding: table, as: UTF8.self))).map {
      let box = Box(
        x: $0.box.x / across, y: $0.box.y / down, width: $0.box.width / across, height: $0.box.height / down)
      return RecognizedText(text: $0.text, confidence: $0.confidence, box: box)
    }
  }

  /// A binary PGM, by linear interpolation.
  private static func enlargedGraymap(_ bgrx: [UInt8], width: Int, height: Int) -> Data {
    let gray = (0..<width * height).map { (at: Int) -> Int in
      let (blue, green, red) = (Int(bgrx[at * 4]), Int(bgrx[at * 4 + 1]), Int(bgrx[at * 4 + 2]))
      return (blue + 6 * green + 3 * red) / 10
    }
    var bytes = Array("P5 \(width * zoom) \(height * zoom) 255\n".utf8)
    for y in 0..<height * zoom {
      let (above, below, down) = (y / zoom * width, min(y / zoom + 1, height - 1) * width, y % zoom)
      for x in 0..<width * zoom {
        let (left, right, across) = (x / zoom, min(x / zoom + 1, width - 1), x % zoom)
        let upper: Int = gray[above + left] * (zoom - across) + gray[above + right] * across
        let lower: Int = gray[below + left] * (zoom - across) + gray[below + right] * across
        bytes.append(UInt8((upper * (zoom - down) + lower * down) / (zoom * zoom)))
      }
    }
    return Data(bytes)
  }

  /// The columns are level, page, block, paragraph, line, word, left, top, width, height, confidence and text.
  private static func words(in table: String) -> [Word] {
    table.split(separator: "\n").compactMap { row in
      let cells = row.split(separator: "\t")
      let numbers = cells.dropFirst(6).prefix(5).compactMap { Double($0) }
      guard cells.count == 12, numbers.count == 5, !cells[11].allSatisfy(\.isWhitespace) else { return nil }
      return Word(
        line: cells[2...4], text: String(cells[11]), confidence: numbers[4] / 100,
        box: Box(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3]))
    }
  }

  /// Joins the words of a line, but not across a gap such as that between two buttons.
  private static func phrases(of words: [Word]) -> [Word] {
    var phrases: [Word] = []
    for word in words {
      guard var last = phrases.last, last.line == word.line,
        word.box.x - last.box.x - last.box.width < max(last.box.height, word.box.height)
      else {
        phrases.append(word)
        continue
      }
      let top = min(last.box.y, word.box.y)
      let bottom = max(last.box.y + last.box.height, word.box.y + word.box.height)
      last.box = Box(x: last.box.x, y: top, width: word.box.x + word.box.width - last.box.x, height: bottom - top)
      last.text += " " + word.text
      last.confidence = min(last.confidence, word.confidence)
      phrases[phrases.count - 1] = last
    }
    return phrases
  }
}
