// X86 intrinsics that touch memory: masked moves, gathers, scatters and narrowing stores.
#include "harness/x86/Models.h"

namespace lanefuzz::interp {

using llvm::Instruction;

/// The first Count bits of a mask: the signs of a vector's lanes, or the bits of an integer.
static Lanes maskBits(const Call &C, unsigned Arg, size_t Count) {
  LanesRef Mask = C.Args[Arg];
  if (!C.type(Arg)->isVectorTy())
    return regroup(Mask, 1, Count);
  return generate(Count, [&](size_t I) {
    Lane Sign = Lane::of(Mask[I].width(), Mask[I].width() - 1);
    return integerCast(Instruction::Trunc, integerBinary(Instruction::LShr, Mask[I], Sign), 1);
  });
}

static Lanes zeros(const Call &C) {
  return filled(C.type(), [](unsigned Width) { return Lane::of(Width, 0); });
}

static Lanes maskedLoad(const Call &C) {
  llvm::Type *Element = C.type()->getScalarType();
  size_t Count = laneCount(C.type());
  return loadLanes(C, Element, consecutive(C, C.scalar(0), Element, Count), maskBits(C, 1, Count),
                   zeros(C));
}

static Lanes maskedStore(const Call &C) {
  llvm::Type *Element = C.type(2)->getScalarType();
  size_t Count = C.Args[2].size();
  storeLanes(C, Element, consecutive(C, C.scalar(0), Element, Count), maskBits(C, 1, Count),
             C.Args[2]);
  return {};
}

/// MASKMOVDQU. Unlike the other masked stores, it may fault on a byte that is masked off.
static Lanes maskedByteStore(const Call &C) {
  llvm::Type *Byte = C.type(0)->getScalarType();
  size_t Count = C.Args[0].size();
  C.M.Mem.load(C.scalar(2), C.type(0));
  storeLanes(C, Byte, consecutive(C, C.scalar(2), Byte, Count), maskBits(C, 1, Count), C.Args[0]);
  return {};
}

static Lanes flushLine(const Call &C) {
  C.M.Mem.load(C.scalar(0), llvm::Type::getInt8Ty(C.Site.getContext()));
  return {};
}

/// The default MXCSR, with exception flags that any earlier operation may have set.
static Lanes storeControlRegister(const Call &C) {
  C.M.Mem.store(C.scalar(0), llvm::Type::getInt32Ty(C.Site.getContext()),
                Lane{APInt(32, 0x1f80), APInt(32, 0x3f)});
  return {};
}

/// Argument 2 holds the indices and argument 4 the scale.
static Lanes indexed(const Call &C, unsigned Base, size_t Lanes) {
  return generate(std::min(Lanes, C.Args[2].size()), [&](size_t I) {
    const Lane &Index = C.Args[2][I];
    return Index.known() ? advanced(C.scalar(Base), Index.Bits.getSExtValue() * C.number(4))
                         : Lane::unknown(64);
  });
}

static Lanes gather(const Call &C) {
  Lanes Pointers = indexed(C, 1, C.Args[0].size()), Result = zeros(C);
  llvm::copy(
      loadLanes(C, C.type()->getScalarType(), Pointers, maskBits(C, 3, Pointers.size()), C.Args[0]),
      Result.begin());
  return Result;
}

static Lanes scatter(const Call &C) {
  Lanes Pointers = indexed(C, 0, C.Args[3].size());
  storeLanes(C, C.type(3)->getScalarType(), Pointers, maskBits(C, 1, Pointers.size()), C.Args[3]);
  return {};
}

template <Narrowing How, unsigned Width> static Lanes narrowingStore(const Call &C) {
  llvm::Type *Element = llvm::Type::getIntNTy(C.Site.getContext(), Width);
  size_t Count = C.Args[1].size();
  Lanes Value = generate(Count, [&](size_t I) {
    const Lane &Wide = C.Args[1][I];
    return Wide.known() ? Lane::of(narrowed(Wide.Bits, Width, How))
                        : Lane::unknown(Width, std::min(Wide.Taint, Poison::Maybe));
  });
  storeLanes(C, Element, consecutive(C, C.scalar(0), Element, Count), maskBits(C, 2, Count), Value);
  return {};
}

/// Widens every second 16-bit float in memory from First on or, with a Step of 0, just one.
template <bool Bfloat, unsigned First, unsigned Step> static Lanes loadWidened(const Call &C) {
  llvm::LLVMContext &Context = C.Site.getContext();
  llvm::Type *Element = Bfloat ? llvm::Type::getBFloatTy(Context) : llvm::Type::getHalfTy(Context);
  size_t Count = laneCount(C.type());
  Lanes Narrow =
      C.M.Mem.load(C.scalar(0), llvm::FixedVectorType::get(Element, Step ? Step * Count : 1));
  FloatUnit(BfloatFlush).allowForMoves(Narrow, Element); // A subnormal may be taken for zero.
  return generate(Count, [&](size_t I) {
    return C.M.Floats.convert(Narrow[First + Step * I], formatOf(Element), formatOf(C.type()));
  });
}

ArrayRef<X86Row> x86MemoryModels() {
  using enum Narrowing;
  static constexpr X86Row Table[] = {
      {"maskload.ps maskload.pd maskload.d maskload.q", nullptr, maskedLoad},
      {"maskstore.ps maskstore.pd maskstore.d maskstore.q", nullptr, maskedStore},
      {"ldu.dq", nullptr, [](const Call &C) { return C.M.Mem.load(C.scalar(0), C.type()); }},
      {"gather.d.d gather.d.q gather.d.ps gather.d.pd gather.q.d gather.q.q gather.q.ps "
       "gather.q.pd mask.gather.dpd mask.gather.dpi mask.gather.dpq mask.gather.dps "
       "mask.gather.qpd mask.gather.qpi mask.gather.qpq mask.gather.qps mask.gather3div2.df "
       "mask.gather3div2.di mask.gather3div4.df mask.gather3div4.di mask.gather3div4.sf "
       "mask.gather3div4.si mask.gather3div8.sf mask.gather3div8.si mask.gather3siv2.df "
       "mask.gather3siv2.di mask.gather3siv4.df mask.gather3siv4.di mask.gather3siv4.sf "
       "mask.gather3siv4.si mask.gather3siv8.sf mask.gather3siv8.si",
       nullptr, gather},
      {"mask.scatter.dpd mask.scatter.dpi mask.scatter.dpq mask.scatter.dps mask.scatter.qpd "
       "mask.scatter.qpi mask.scatter.qpq mask.scatter.qps mask.scatterdiv2.df mask.scatterdiv2.di "
       "mask.scatterdiv4.df mask.scatterdiv4.di mask.scatterdiv4.sf mask.scatterdiv4.si "
       "mask.scatterdiv8.sf mask.scatterdiv8.si mask.scattersiv2.df mask.scattersiv2.di "
       "mask.scattersiv4.df mask.scattersiv4.di mask.scattersiv4.sf mask.scattersiv4.si "
       "mask.scattersiv8.sf mask.scattersiv8.si",
       nullptr, scatter},
      // The older forms, whose mask is an integer.
      {"gather.dpd gather.dpi gather.dpq gather.dps gather.qpd gather.qpi gather.qpq gather.qps "
       "gather3div2.df gather3div2.di gather3div4.df gather3div4.di gather3div4.sf gather3div4.si "
       "gather3div8.sf gather3div8.si gather3siv2.df gather3siv2.di gather3siv4.df gather3siv4.di "
       "gather3siv4.sf gather3siv4.si gather3siv8.sf gather3siv8.si",
       nullptr, gather},
      {"scatter.dpd scatter.dpi scatter.dpq scatter.dps scatter.qpd scatter.qpi scatter.qpq "
       "scatter.qps scatterdiv2.df scatterdiv2.di scatterdiv4.df scatterdiv4.di scatterdiv4.sf "
       "scatterdiv4.si scatterdiv8.sf scatterdiv8.si scattersiv2.df scattersiv2.di scattersiv4.df "
       "scattersiv4.di scattersiv4.sf scattersiv4.si scattersiv8.sf scattersiv8.si",
       nullptr, scatter},
      {"maskmov.dqu", nullptr, maskedByteStore},
      {"clflush clflushopt clwb", nullptr, flushLine},
      {"stmxcsr", nullptr, storeControlRegister},
      // A run has one thread, and the compiler keeps its values clear of what these reset.
      {"sfence lfence mfence pause vzeroupper vzeroall mmx.emms", nullptr,
       [](const Call &) { return Lanes(); }},
      {"mask.pmov.qb.mem mask.pmov.db.mem mask.pmov.wb.mem", nullptr, narrowingStore<Truncate, 8>},
      {"mask.pmov.qw.mem mask.pmov.dw.mem", nullptr, narrowingStore<Truncate, 16>},
      {"mask.pmov.qd.mem", nullptr, narrowingStore<Truncate, 32>},
      {"mask.pmovs.qb.mem mask.pmovs.db.mem mask.pmovs.wb.mem", nullptr, narrowingStore<Signed, 8>},
      {"mask.pmovs.qw.mem mask.pmovs.dw.mem", nullptr, narrowingStore<Signed, 16>},
      {"mask.pmovs.qd.mem", nullptr, narrowingStore<Signed, 32>},
      {"mask.pmovus.qb.mem mask.pmovus.db.mem mask.pmovus.wb.mem", nullptr,
       narrowingStore<Unsigned, 8>},
      {"mask.pmovus.qw.mem mask.pmovus.dw.mem", nullptr, narrowingStore<Unsigned, 16>},
      {"mask.pmovus.qd.mem", nullptr, narrowingStore<Unsigned, 32>},
      {"vcvtneebf162ps", nullptr, loadWidened<true, 0, 2>},
      {"vcvtneobf162ps", nullptr, loadWidened<true, 1, 2>},
      {"vbcstnebf162ps", nullptr, loadWidened<true, 0, 0>},
      {"vcvtneeph2ps", nullptr, loadWidened<false, 0, 2>},
      {"vcvtneoph2ps", nullptr, loadWidened<false, 1, 2>},
      {"vbcstnesh2ps", nullptr, loadWidened<false, 0, 0>},
  };
  return Table;
}

} // namespace lanefuzz::interp
