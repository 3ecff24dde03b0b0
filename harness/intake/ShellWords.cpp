#include "harness/intake/ShellWords.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

static StringRef withoutPunctuation(StringRef Word) {
  Word = Word.ltrim('(').rtrim(".,:?!");
  for (size_t Open = Word.count('('), Closed = Word.count(')');
       Closed > Open && Word.ends_with(")"); --Closed)
    Word = Word.drop_back().rtrim(".,:?!");
  return Word;
}

/// Appends the quoted string that Line starts with, and returns its length. 0 if it is not closed.
static size_t takeQuoted(StringRef Line, std::string &Word) {
  std::string Inside;
  for (size_t I = 1; I < Line.size(); ++I) {
    if (Line[I] == Line[0]) {
      Word += Inside;
      return I + 1;
    }
    I += Line[0] == '"' && Line[I] == '\\' && I + 1 < Line.size() &&
         StringRef("\"\\$").contains(Line[I + 1]);
    Inside += Line[I];
  }
  return 0;
}

std::vector<SimpleCommand> splitCommands(StringRef Line, bool IsProse) {
  std::vector<SimpleCommand> Commands(1);
  std::string Word;
  auto EndWord = [&] {
    if (StringRef Bare = IsProse ? withoutPunctuation(Word) : Word; !Bare.empty())
      Commands.back().Args.push_back(Bare.str());
    Word.clear();
  };
  // A stack dump prints -passes=default<O2> without the quotes that it had.
  int PassDepth = 0;
  for (size_t I = 0; I < Line.size(); ++I) {
    char C = Line[I];
    bool Quotes = C == '"' || (C == '\'' && (Word.empty() || !llvm::isAlpha(Word.back())));
    PassDepth = Word.empty() ? 0 : PassDepth;
    if (size_t Length = Quotes ? takeQuoted(Line.substr(I), Word) : 0) {
      I += Length - 1;
    } else if (C == '<' && StringRef(Word).ltrim('-').starts_with("passes=")) {
      ++PassDepth;
      Word += C;
    } else if (PassDepth > 0 && (C == '>' || C == ';')) {
      PassDepth -= C == '>';
      Word += C;
    } else if (llvm::isSpace(C) || C == '<' || C == '>') {
      EndWord();
    } else if (C == '|' || C == ';' || C == '`' || (C == '&' && (I == 0 || Line[I - 1] != '>'))) {
      EndWord();
      Commands.push_back({.Piped = C == '|'});
    } else {
      Word += C;
    }
  }
  EndWord();
  return Commands;
}

} // namespace lanefuzz
