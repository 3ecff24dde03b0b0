// Holds README.md and docs/ to the product: their links lead somewhere, and their commands exist.
#include "harness/signature/Pattern.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

std::vector<std::string> manualPages() {
  std::vector<std::string> Pages = listFolder(sourcePath("docs"));
  llvm::erase_if(Pages, [](StringRef Path) { return !Path.ends_with(".md"); });
  Pages.push_back(sourcePath("README.md"));
  return Pages;
}

/// The names that GitHub gives a page's headings.
std::set<std::string> anchorsOf(const std::string &Page) {
  std::set<std::string> Anchors;
  std::string Text = must(readFile(Page));
  for (const Groups &Heading : Pattern(R"((?m)^#+ (.*))").findAll(Text)) {
    std::string Anchor;
    for (char C : Heading[1].lower())
      if (llvm::isAlnum(C) || C == '-' || C == '_' || C == ' ')
        Anchor += C == ' ' ? '-' : C;
    Anchors.insert(Anchor);
  }
  return Anchors;
}

TEST(Manual, EveryLinkLeadsSomewhere) {
  Pattern Link(R"(\]\(([\w./-]*)(?:#([\w-]+))?\))");
  for (const std::string &Page : manualPages()) {
    std::string Text = must(readFile(Page));
    for (const Groups &Each : Link.findAll(Text)) {
      std::string To =
          Each[1].empty() ? Page : joinPath(llvm::sys::path::parent_path(Page), Each[1]);
      EXPECT_TRUE(llvm::sys::fs::exists(To) &&
                  (Each[2].empty() || anchorsOf(To).contains(Each[2].str())))
          << Page << ": " << Each[0].str();
    }
  }
}

TEST(Manual, EveryCommandHasTheFlagsThatItIsShownWith) {
  Pattern Command(R"((?m)(?:^ *(?:\$ )?|`)(?:lanefuzz|scripts/run) ([a-z]+)( [^`#|\n]*))");
  Pattern Flag(R"( (--[a-z-]+))");
  llvm::StringMap<std::string> Help;
  size_t Checked = 0;
  for (const std::string &Page : manualPages()) {
    std::string Text = must(readFile(Page));
    for (const Groups &Each : Command.findAll(Text))
      for (const Groups &Given : Flag.findAll(Each[2].split(" -- ").first)) {
        if (!Help.contains(Each[1]))
          Help[Each[1]] = runLanefuzz({Each[1].str(), "--help"}).Out;
        EXPECT_THAT(Help[Each[1]], testing::HasSubstr(Given[1].str()))
            << Page << ": " << Each[0].str();
        ++Checked;
      }
  }
  EXPECT_GT(Checked, 50U);
}

} // namespace
} // namespace lanefuzz
