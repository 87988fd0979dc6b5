/// Short names for elements, which stay the same for as long as the element lives.
final class RefTable {
  private var refs: [Element: String] = [:]
  private var elements: [String: Element] = [:]

  func ref(for element: Element) -> String {
    if let ref = refs[element] { return ref }
    let ref = "n\(refs.count + 1)"
    refs[element] = ref
    elements[ref] = element
    return ref
  }

  func element(for ref: String) -> Element? { elements[ref] }
}
