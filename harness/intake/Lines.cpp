#include "harness/intake/Lines.h"

#include "harness/intake/Limits.h"
#include "harness/support/Files.h"

#include "llvm/Support/ConvertUTF.h"

namespace lanefuzz {
namespace {

/// Without a byte-order mark, ASCII in UTF-16 shows by a NUL in every other byte.
bool isUTF16(StringRef Text) {
  return llvm::hasUTF16ByteOrderMark({Text.data(), Text.size()}) ||
         (Text.size() >= 4 && !Text[0] == !Text[2] && !Text[1] == !Text[3] && !Text[0] != !Text[1]);
}

class LineSplitter {
public:
  LineSplitter(StringRef Name, LineSink Sink) : Name(Name), Sink(Sink) {}

  /// Passes on the whole lines in Text, and returns how many bytes they took.
  Expected<size_t> split(StringRef Text, bool AtEnd) {
    if (Number == 1 && !HasText && isUTF16(Text))
      return makeError(Name + " is UTF-16, not UTF-8 text; convert it with 'iconv -f UTF-16'");
    size_t Done = 0;
    while (Done < Text.size()) {
      StringRef Rest = Text.substr(Done, LongestLine);
      size_t Length = Rest.find('\n');
      if (Length != StringRef::npos || (AtEnd && Done + Rest.size() == Text.size())) {
        emit(Rest.take_front(Length));
        Done += std::min(Length, Rest.size()) + 1;
        ++Number;
      } else if (Rest.size() == LongestLine) {
        Rest = Rest.take_front(pieceLength(Rest));
        emit(Rest);
        Done += Rest.size();
      } else {
        break;
      }
    }
    if (AtEnd && !HasText)
      return makeError(Name + " is empty");
    return Done;
  }

private:
  /// Up to a line break if there is one, else a space, else a whole character.
  static size_t pieceLength(StringRef Text) {
    for (char Break : {'\r', ' '})
      if (size_t At = Text.rfind(Break); At != StringRef::npos && At > Text.size() / 2)
        return At + 1;
    size_t Length = Text.size() - 1;
    while (Length > Text.size() - 4 && (Text[Length] & 0xc0) == 0x80)
      --Length;
    return Length;
  }

  void emit(StringRef Line) {
    HasText = HasText || !Line.trim(StringRef(" \t\r\0", 4)).empty();
    while (Line.ends_with("\r"))
      Line = Line.drop_back();
    for (; Line.contains('\r'); ++Number) {
      auto [First, Rest] = Line.split('\r');
      Sink(First, Number);
      Line = Rest;
    }
    Sink(Line, Number);
  }

  StringRef Name;
  LineSink Sink;
  uint64_t Number = 1;
  bool HasText = false;
};

} // namespace

Error forEachLine(StringRef Text, StringRef Name, LineSink Sink) {
  return LineSplitter(Name, Sink).split(Text, /*AtEnd=*/true).takeError();
}

Error forEachLineOfFile(StringRef Path, LineSink Sink, const StopFlag *Stop) {
  LineSplitter Splitter(inputName(Path), Sink);
  std::string Pending;
  auto Take = [&](StringRef Block) -> Error {
    LF_TRY(Done, Splitter.split(Pending += Block, /*AtEnd=*/Block.empty()));
    Pending.erase(0, Done);
    return Error::success();
  };
  return readBlocks(Path, Take, Stop);
}

} // namespace lanefuzz
