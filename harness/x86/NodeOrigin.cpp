#include "harness/x86/Intrinsics.h"
#include "harness/x86/X86.h"

namespace lanefuzz {
namespace {

/// The starts of the names of nodes that only an intrinsic leads to.
constexpr StringRef NodesOfIntrinsics[] = {
    "AADD",         "AAND",      "AES",       "AOR",        "AXOR",
    "CMPCCXADD",    "CMPMM",     "CONFLICT",  "CVTP2IBS",   "CVTP2IUBS",
    "CVTP2UI",      "CVTS2UI",   "CVTTP2IBS", "CVTTP2IUBS", "DBPSADBW",
    "DPBF16PS",     "DPFP16PS",  "ENQCMD",    "FGETEXP",    "GF2P8AFFINEINVQB",
    "KADD",         "LWPINS",    "MCVT",      "MPSADBW",    "MULTISHIFT",
    "PCMPESTR",     "PCMPISTR",  "RDRAND",    "RDSEED",     "TESTUI",
    "TPAUSE",       "UMWAIT",    "VCVT",      "VFCMULC",    "VFIXUPIMM",
    "VFMULC",       "VFPCLASS",  "VGETMANT",  "VMCVT",      "VP2INTERSECT",
    "VPDPBSSDS",    "VPDPBSUDS", "VPDPBUSDS", "VPDPBUUDS",  "VPDPW",
    "VPSHUFBITQMB", "VRANGE",    "VREDUCE",   "XTEST"};

/// Nodes that the probe cannot see, because without the feature their types are illegal too, with
/// the starts of the names of their intrinsics.
constexpr std::pair<StringRef, StringRef> Unprobed[] = {
    {"CVTNE2PS2BF16", "avx512bf16.cvtne2ps2bf16"},
    {"CVTNEPS2BF16", "avx512bf16.cvtneps2bf16"},
    {"MCVTNEPS2BF16", "avx512bf16.mask.cvtneps2bf16"},
    {"DPBF16PS", "avx512bf16.dpbf16ps"},
    {"VPTERNLOG", "avx512.pternlog"},
};

/// The bits of a type such as "v16i32". Zero for a scalar.
unsigned bitsOf(StringRef Type) {
  unsigned Lanes = 0, Bits = 0;
  if (Type.consume_front("v") && !Type.consumeInteger(10, Lanes))
    Type.ltrim("bif").getAsInteger(10, Bits);
  return Lanes * Bits;
}

/// Zero if Row does not lead to the node; else higher the better its type fits.
unsigned fit(const X86Intrinsic &Row, StringRef Name, StringRef Type) {
  auto [RowType, RowNode] = Row.Node.split(" X86ISD::");
  if (RowNode != Name && llvm::none_of(Unprobed, [&](const auto &Pair) {
        return Pair.first == Name && Row.Name.starts_with(Pair.second);
      }))
    return 0;
  return !Type.empty() && RowType == Type ? 3 : Row.Width == bitsOf(Type) ? 2 : 1;
}

NodeOrigin originIn(const X86Intrinsic &Row, bool FromPlainIR) {
  StringRef Rounding = Row.Operands.contains('r')   ? "4, or 8 to 11"
                       : Row.Operands.contains('e') ? "4 or 8"
                                                    : "";
  return {Row.fullName(), Row.Needs, Row.Node.split(' ').first, Rounding, FromPlainIR};
}

} // namespace

std::optional<NodeOrigin> findX86NodeOrigin(StringRef Node, StringRef Type) {
  if (Node.starts_with("llvm.")) {
    const X86Intrinsic *Row = findX86Intrinsic(Node.split(' ').first.rtrim());
    return Row ? std::optional(originIn(*Row, false)) : std::nullopt;
  }
  if (!Node.consume_front("X86ISD::"))
    return std::nullopt;
  if (!Node.consume_back("_RND"))
    Node.consume_back("_SAE");

  auto Fit = [&](const X86Intrinsic &Row) { return fit(Row, Node, Type); };
  const X86Intrinsic &Best =
      *llvm::max_element(x86Intrinsics(), [&](auto &A, auto &B) { return Fit(A) < Fit(B); });
  if (!Fit(Best))
    return std::nullopt;
  return originIn(Best, llvm::none_of(NodesOfIntrinsics,
                                      [&](StringRef Start) { return Node.starts_with(Start); }));
}

} // namespace lanefuzz
