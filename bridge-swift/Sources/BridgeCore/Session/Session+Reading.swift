import Foundation

extension Session {
  struct QueryParams: Decodable {
    var query: Query
  }

  struct TreeParams: Decodable {
    var query: Query
    var includeHidden: Bool?
    /// Wait for a match. Otherwise there may be no tree in the answer.
    var one: Bool?
    /// The digest of a tree already seen: answer when there is a different one, or at the deadline.
    var unlike: String?
  }

  struct ReadParams: Decodable {
    var query: Query
    /// Wait for exactly one match. Otherwise answer at once with all there are.
    var one: Bool?
  }

  struct CheckParams: Decodable {
    var query: Query
    var condition: Condition
    var negate: Bool
  }

  private struct TreeAnswer: Encodable {
    var tree: TreeNode?
    var digest: String
    var note: String?
  }

  private struct Inspection: Encodable {
    var attributes: [String: String]
    var actions: [String]
    var selection: TextSelection?
  }

  /// Reads the app afresh, for a query.
  func search(_ app: AppInfo, _ query: Query, hidden: Bool = false, frames: Bool = false) throws -> Search {
    let reader = TreeReader(backend: backend, hidden: hidden || query.wantsHidden, frames: frames)
    let found = try Search(query, in: reader.read(app), refs: refs, backend: backend)
    guard try !found.matches.isEmpty || !backend.hasUnreachableWindows(app.pid) else {
      throw BridgeError(
        .elementNotReady, "Nothing matches it, but \(app.id) has windows on another Space, which cannot be read.",
        "Call app.activate(), or leave the full-screen app."
      ).transient
    }
    return found
  }

  func tree(_ app: AppInfo, _ params: TreeParams) throws -> Outcome {
    let hidden = params.includeHidden == true
    let found = try search(app, params.query, hidden: hidden)
    let node = try params.one == true ? found.one() : found.atMostOne()
    let tree = node.map { TreeNode(root: $0, refs: refs, hidden: hidden || !$0.isVisible) }
    let answer = TreeAnswer(tree: tree, digest: String(tree.hashValue), note: tree == nil ? found.hint : nil)
    return answer.digest == params.unlike ? .waiting(answer) : .done(answer)
  }

  func read(_ app: AppInfo, _ params: ReadParams) throws -> Outcome {
    let found = try search(app, params.query, frames: true)
    let nodes = params.one == true ? [try found.one()] : found.matches
    return .done(nodes.map { NodeReport($0, refs: refs) })
  }

  func inspect(_ app: AppInfo, _ params: QueryParams) throws -> Outcome {
    let node = try search(app, params.query).one()
    let range = node.value == nil ? nil : try backend.selection(of: node.element)
    return .done(
      Inspection(
        attributes: try attributes(of: node), actions: try backend.actions(of: node.element),
        selection: range.map { TextSelection(native: $0, in: node.value ?? "", platform: backend.platform) }))
  }

  func check(_ app: AppInfo, _ params: CheckParams) throws -> Outcome {
    let judge = Judge(condition: params.condition, negate: params.negate, attributes: attributes(of:))
    let verdict =
      try params.condition.is == .title
      ? judge.verdict(onTitle: backend.windows(of: app.pid).first?.title)
      : judge.verdict(on: search(app, params.query, frames: params.condition.is == .inViewport))
    return verdict.met ? .done(verdict) : .waiting(verdict)
  }

  private func attributes(of node: Node) throws -> [String: String] {
    let all = try backend.attributes(of: node.element)
    return node.facts.secure ? all.filter { !["AXValue", "AXSelectedText"].contains($0.key) } : all
  }
}
