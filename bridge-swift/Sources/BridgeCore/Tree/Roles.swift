/// From each platform's roles to ARIA's, so that one locator vocabulary serves pages and apps. `window` and `text`
/// are additions; whatever is not listed is `generic`.
enum Roles {
  private static let counterparts: [String: [String]] = [
    "alert": ["notification", "info bar"],
    "application": ["AXApplication", "application"],
    "button": [
      "AXButton", "AXMenuButton", "AXDisclosureTriangle", "AXColorWell", "push button", "toggle button",
      "push button menu",
    ],
    "cell": ["AXCell", "table cell"],
    "checkbox": ["AXCheckBox", "check box"],
    "columnheader": ["column header", "table column header"],
    "combobox": ["AXComboBox", "AXPopUpButton", "combo box"],
    "dialog": ["AXSheet", "AXPopover", "alert", "dialog", "file chooser"],
    "document": ["AXWebArea", "document frame", "document web"],
    "form": ["form"],
    "group": ["AXGroup", "panel", "grouping"],
    "heading": ["AXHeading", "heading"],
    "img": ["AXImage", "icon", "image", "canvas", "drawing area"],
    "link": ["AXLink", "link"],
    "list": ["AXList", "list"],
    "listbox": ["list box"],
    "listitem": ["list item"],
    "menu": ["AXMenu", "menu", "popup menu"],
    "menubar": ["AXMenuBar", "menu bar"],
    "menuitem": ["AXMenuItem", "AXMenuBarItem", "menu item"],
    "menuitemcheckbox": ["check menu item"],
    "menuitemradio": ["radio menu item"],
    "meter": ["AXLevelIndicator", "level bar"],
    "paragraph": ["paragraph"],
    "progressbar": ["AXProgressIndicator", "AXBusyIndicator", "progress bar"],
    "radio": ["AXRadioButton", "radio button"],
    "radiogroup": ["AXRadioGroup"],
    "row": ["AXRow", "table row"],
    "rowheader": ["row header", "table row header"],
    "scrollbar": ["AXScrollBar", "scroll bar"],
    "separator": ["AXSplitter", "separator"],
    "slider": ["AXSlider", "slider"],
    "spinbutton": ["AXIncrementor", "spin button"],
    "status": ["status bar"],
    "switch": ["switch"],
    "tab": ["page tab"],
    "table": ["AXTable", "table"],
    "tablist": ["AXTabGroup", "page tab list"],
    "tabpanel": ["tab panel"],
    "text": ["AXStaticText", "label", "static"],
    "textbox": ["AXTextField", "AXTextArea", "AXDateField", "text", "entry", "password text", "terminal"],
    "toolbar": ["AXToolbar", "tool bar"],
    "tooltip": ["AXHelpTag", "tool tip"],
    "tree": ["AXOutline", "tree", "tree table"],
    "treeitem": ["tree item"],
    "window": ["AXWindow", "frame", "window"],
  ]
  private static let byPlatformRole = Dictionary(
    uniqueKeysWithValues: counterparts.flatMap { role, names in names.map { ($0, role) } })
  /// AppKit's, and those that Chromium and WebKit give to web content.
  private static let bySubrole = [
    "AXApplicationAlert": "alert", "AXApplicationAlertDialog": "alertdialog", "AXApplicationDialog": "dialog",
    "AXApplicationGroup": "group", "AXApplicationLog": "log", "AXApplicationMarquee": "marquee",
    "AXApplicationStatus": "status", "AXApplicationTimer": "timer", "AXDialog": "dialog",
    "AXDocumentArticle": "article", "AXDocumentNote": "note", "AXDocumentRegion": "region",
    "AXLandmarkBanner": "banner", "AXLandmarkComplementary": "complementary", "AXLandmarkContentInfo": "contentinfo",
    "AXLandmarkForm": "form", "AXLandmarkMain": "main", "AXLandmarkNavigation": "navigation",
    "AXLandmarkRegion": "region", "AXLandmarkSearch": "search", "AXSearchField": "searchbox",
    "AXSortButton": "columnheader", "AXSwitch": "switch", "AXSystemDialog": "dialog", "AXTabButton": "tab",
    "AXTabPanel": "tabpanel", "AXToggle": "button", "AXToggleButton": "button", "AXUserInterfaceTooltip": "tooltip",
  ]
  /// Every role that an element of an app can have.
  static let known = Set(counterparts.keys).union(bySubrole.values).union(["generic", "option"])

  static let fields: Set = ["textbox", "searchbox", "spinbutton", "combobox"]
  static let ranges: Set = ["slider", "spinbutton", "scrollbar", "progressbar", "meter"]
  /// Chosen by selecting them within a container, which draws only those that are scrolled into view.
  static let selectable: Set = ["row", "cell", "option", "listitem", "treeitem", "tab"]
  /// Their name is the text that they show: https://www.w3.org/TR/wai-aria-1.2/#namefromcontent
  static let namedByContent: Set = [
    "button", "cell", "checkbox", "columnheader", "heading", "link", "menuitem", "menuitemcheckbox", "menuitemradio",
    "option", "radio", "row", "rowheader", "switch", "tab", "text", "tooltip", "treeitem",
  ]

  static func role(of facts: ElementFacts, parent: Node?) -> String {
    // On Linux, web content gives its ARIA role as the subrole.
    let role =
      bySubrole[facts.subrole] ?? (known.contains(facts.subrole) ? facts.subrole : nil) ?? byPlatformRole[facts.role]
      ?? "generic"
    switch role {
    // GTK has one object for a submenu and for the item that opens it.
    case "menu" where facts.role == "menu" && ["menu", "menubar", "menuitem"].contains(parent?.role): return "menuitem"
    case "dialog" where facts.role == "file chooser" && parent?.role != "application": return "group"
    case "listitem" where parent?.role == "listbox": return "option"
    case "radio" where parent?.facts.role == "AXTabGroup": return "tab"
    case "group" where facts.title.isEmpty && facts.description.isEmpty: return "generic"
    default: return role
    }
  }

  /// AppKit has no role for a menu item that can be ticked: any item may carry a mark.
  static func toggle(of facts: ElementFacts) -> Toggle? {
    facts.toggle ?? (facts.role == "AXMenuItem" ? .off : nil)
  }

  /// Whether it shows only the part of its content that is within its frame.
  static func clips(_ node: Node) -> Bool {
    ["AXScrollArea", "scroll pane"].contains(node.facts.role) || node.role == "window"
  }
}
