// An idiom's pattern as a tree, and the words in it that LLVM has no instruction for. Idiom.h
// describes the notation.
#pragma once

#include "fuzz/gen/Builder.h"

namespace lanefuzz::idiom {

struct Node {
  /// The first word, and the whole text.
  StringRef Word, Text;
  std::vector<Node> Operands;

  bool any(llvm::function_ref<bool(const Node &)> Test) const {
    return Test(*this) || llvm::any_of(Operands, [&](const Node &Each) { return Each.any(Test); });
  }
  bool mentions(std::initializer_list<StringRef> Words) const {
    return any(
        [&](const Node &Each) { return llvm::is_contained(Words, Each.Word.split(':').first); });
  }
  bool isVariable() const {
    return Operands.empty() && Word.size() == 1 && StringRef("xyzwXYmnpqfghklstudi").contains(Word);
  }
  bool isConstant() const {
    return !any([](const Node &Each) { return Each.isVariable(); });
  }
};

/// Reads a pattern, and decides each choice such as "add|sub" once.
Node parsePattern(StringRef Pattern, Random &R);

using Operands = ArrayRef<Value *>;

struct VectorOperation {
  StringRef Name;
  /// Size is the number of lanes of the first operand. Seed is the same throughout a pattern, so
  /// two shuffles with one name have one mask.
  Value *(*Build)(Builder &B, Operands V, int Size, uint64_t Seed);
};

const VectorOperation *findVectorOperation(StringRef Name);
bool needsVectors(const Node &Root);
std::optional<llvm::CmpInst::Predicate> findPredicate(StringRef Name, bool OnFloats);

} // namespace lanefuzz::idiom
