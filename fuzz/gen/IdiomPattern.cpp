#include "fuzz/gen/IdiomPattern.h"

#include "fuzz/gen/Common.h"

namespace lanefuzz::idiom {

using namespace llvm;

namespace {

class Parser {
public:
  Parser(StringRef Pattern, Random &R) : Rest(Pattern), R(R) {}

  Node parse() {
    Rest = Rest.ltrim();
    const char *Start = Rest.data();
    bool IsList = Rest.consume_front("(");
    StringRef Word = Rest.take_until([](char C) { return C == ' ' || C == ')'; });
    Rest = Rest.drop_front(Word.size());
    Node Result{choose(Word == "ext" ? "zext|sext" : Word)};
    while (IsList && !Rest.consume_front(")"))
      Result.Operands.push_back(parse());
    Result.Text = IsList ? StringRef(Start, Rest.data() - Start) : Result.Word;
    return Result;
  }

private:
  StringRef choose(StringRef Word) {
    auto [Entry, IsNew] = Chosen.try_emplace(Word, Word);
    if (IsNew && Word.contains('|'))
      Entry->second = R.pick(to_vector<8>(split(Word, '|')));
    return Entry->second == "ext" ? R.pick({"zext", "sext"}) : Entry->second;
  }

  StringRef Rest;
  Random &R;
  SmallDenseMap<StringRef, StringRef, 16> Chosen;
};

/// The shuffle of one or two operands in which lane I comes from lane Source(I).
Value *shuffleFrom(Builder &B, Operands V, int Count, function_ref<int(int)> Source) {
  Value *Second = V.size() > 1 ? V[1] : PoisonValue::get(V[0]->getType());
  return B.IR.CreateShuffleVector(V[0], Second, to_vector(map_range(seq(Count), Source)));
}

/// V's bits as a vector with elements of Bits bits, if they divide evenly.
Value *regroup(Builder &B, Value *V, unsigned Bits) {
  unsigned Total = totalBits(V->getType());
  return Total % Bits || Total == Bits ? V : B.IR.CreateBitCast(V, B.intType(Bits, Total / Bits));
}

constexpr VectorOperation VectorOperations[] = {
    {"shuffle",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       return shuffleFrom(B, V, Size,
                          [&](int I) { return int(deriveSeed(Seed, I) % (V.size() * Size)); });
     }},
    {"shuffle2",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       int Group = std::min(Size, 4); // The same within each group of lanes.
       return shuffleFrom(B, V, Size, [&](int I) {
         uint64_t Choice = deriveSeed(~Seed, I % Group);
         return int(I - I % Group + Choice % Group + Choice / Group % V.size() * Size);
       });
     }},
    {"blend",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       return shuffleFrom(B, V, Size, [&](int I) { return int(I + (Seed >> I % 8 & 1) * Size); });
     }},
    {"even",
     [](Builder &B, Operands V, int Size, uint64_t) {
       return shuffleFrom(B, V, Size * V.size() / 2, [](int I) { return 2 * I; });
     }},
    {"odd",
     [](Builder &B, Operands V, int Size, uint64_t) {
       return shuffleFrom(B, V, Size * V.size() / 2, [](int I) { return 2 * I + 1; });
     }},
    {"zip",
     [](Builder &B, Operands V, int Size, uint64_t) {
       return shuffleFrom(B, V, Size, [&](int I) { return I / 2 + I % 2 * Size; });
     }},
    {"reverse",
     [](Builder &B, Operands V, int Size, uint64_t) {
       return shuffleFrom(B, V, Size, [&](int I) { return Size - 1 - I; });
     }},
    {"concat", [](Builder &B, Operands V, int Size,
                  uint64_t) { return shuffleFrom(B, V, 2 * Size, [](int I) { return I; }); }},
    {"low",
     [](Builder &B, Operands V, int Size, uint64_t) { return takeLanes(B, V[0], 0, Size / 2); }},
    {"high", [](Builder &B, Operands V, int Size,
                uint64_t) { return takeLanes(B, V[0], Size / 2, Size / 2); }},
    {"splat",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       return shuffleFrom(B, V, Size, [&](int) { return int(Seed & 1 ? 0 : Seed / 2 % Size); });
     }},
    {"lane",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       return B.IR.CreateExtractElement(
           V[0], V.size() > 1 ? V[1] : B.IR.getInt64(Seed & 1 ? 0 : Seed / 2 % Size));
     }},
    {"lane2",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       return B.IR.CreateExtractElement(V[0], ((Seed & 1 ? 0 : Seed / 2 % Size) + 1) % Size);
     }},
    {"insert",
     [](Builder &B, Operands V, int Size, uint64_t) {
       return B.IR.CreateInsertElement(
           V[0], V[1], V.size() > 2 ? V[2] : B.IR.getInt64(B.R.oneIn(3) ? 0 : B.R.below(Size)));
     }},
    {"movemask", [](Builder &B, Operands V, int, uint64_t) { return asBits(B, V[0]); }},
    {"wider", [](Builder &B, Operands V, int,
                 uint64_t) { return regroup(B, V[0], std::min(2 * elementBits(V[0]), 64U)); }},
    {"narrower", [](Builder &B, Operands V, int,
                    uint64_t) { return regroup(B, V[0], std::max(elementBits(V[0]) / 2, 8U)); }},
};

} // namespace

Node parsePattern(StringRef Pattern, Random &R) { return Parser(Pattern, R).parse(); }

const VectorOperation *findVectorOperation(StringRef Name) {
  const auto *Found = find_if(VectorOperations, [&](auto &Row) { return Row.Name == Name; });
  return Found == std::end(VectorOperations) ? nullptr : Found;
}

bool needsVectors(const Node &Root) {
  return Root.any([](const Node &Each) {
    return findVectorOperation(Each.Word) || Each.Word.starts_with("vector.");
  });
}

std::optional<CmpInst::Predicate> findPredicate(StringRef Name, bool OnFloats) {
  for (CmpInst::Predicate Each : OnFloats ? FCmpInst::predicates() : ICmpInst::predicates())
    if (CmpInst::getPredicateName(Each) == Name)
      return Each;
  return std::nullopt;
}

} // namespace lanefuzz::idiom
