// The intrinsics of NEON and SVE that programs call. harness/aarch64 has a model of each.
#include "fuzz/aarch64/Tables.h"
#include "fuzz/gen/DotProducts.h"
#include "fuzz/gen/IntrinsicShapes.h"

namespace lanefuzz {

static constexpr ShapeTable neon(ArrayRef<IntrinsicShape> Rows) {
  return {"llvm.aarch64.", Rows, "neon", "", 64, 128, /*Scalable=*/false};
}

static constexpr ShapeTable sve(ArrayRef<IntrinsicShape> Rows) {
  return {"llvm.aarch64.", Rows, "sve", "", 128, 128, /*Scalable=*/true};
}

static constexpr IntrinsicShape NeonRows[] = {
    {"neon.sqadd neon.uqadd neon.sqsub neon.uqsub neon.addp", 2, "bhsd", "v=vv"},
    {"neon.shadd neon.uhadd neon.srhadd neon.urhadd neon.shsub neon.uhsub neon.sabd neon.uabd "
     "neon.smax neon.umin neon.smaxp neon.umaxp neon.sminp neon.uminp",
     2, "bhs", "v=vv"},
    {"neon.sqdmulh neon.sqrdmulh", 2, "hs", "v=vv"},
    {"neon.sqabs neon.sqneg", 1, "bhsd", "v=v"},
    {"neon.smull neon.umull", 4, "hsd", "v=nn", 128},
    {"neon.sqdmull", 2, "sd", "v=nn", 128},
    {"neon.saddlp neon.uaddlp", 4, "hsd", "v=N"},
    {"neon.sqxtn neon.uqxtn neon.sqxtun", 3, "hsd", "n=v", 128},
    {"neon.raddhn", 2, "hsd", "n=vv", 128},
    {"neon.tbl1", 4, "b", "v=vj", 128},
};

static constexpr IntrinsicShape SVERows[] = {
    {"sve.add sve.sub sve.subr sve.mul sve.and sve.orr sve.eor sve.bic sve.smax sve.umin sve.sabd "
     "sve.uabd sve.smulh sve.umulh sve.shadd sve.urhadd sve.sqadd sve.uqsub sve.add.u sve.sub.u "
     "sve.mul.u sve.smin.u sve.uabd.u",
     1, "bhsd", "v=pvv"},
    {"sve.lsl sve.lsr sve.asr", 1, "bhsd", "v=pvj"},
    {"sve.sqadd.x sve.uqadd.x sve.sqsub.x sve.sqdmulh sve.sqrdmulh", 1, "bhsd", "v=vv"},
    {"sve.mla", 2, "bhsd", "v=pvvv"},
    {"sve.bsl", 1, "bhsd", "v=vvv"},
    {"sve.fadd sve.fsub sve.fmul", 1, "HFD", "v=pvv"},
    {"sve.fmla", 2, "HFD", "v=pvvv"},
    {"sve.ptrue", 6, "bhsd", "p=k"},
    {"sve.whilelo sve.whilelt", 4, "bhsd", "p=ll"},
    {"sve.cmpeq sve.cmpne sve.cmpgt sve.cmpge sve.cmphi sve.cmphs", 2, "bhsd", "p=pvv"},
    {"sve.fcmpeq sve.fcmpgt", 2, "HFD", "p=pvv"},
    {"sve.and.z sve.orr.z sve.eor.z sve.bic.z sve.nand.z sve.nor.z", 2, "b", "p=ppp"},
    {"sve.brka.z sve.brkb.z", 2, "b", "p=pp"},
    {"sve.convert.to.svbool", 6, "hsd", "A=p"},
    {"sve.convert.from.svbool", 6, "hsd", "p=A"},
    {"sve.punpklo sve.punpkhi", 2, "hsd", "p=P"},
    {"sve.cntp", 4, "bhsd", "l=pp"},
    {"sve.ptest.any sve.ptest.first sve.ptest.last", 4, "bhsd", "z=pp"},
    {"sve.saddv sve.uaddv", 1, "bhsd", "l=pv"},
    {"sve.lasta sve.lastb", 2, "bhsdHFD", "e=pv"},
    {"sve.sel sve.splice", 3, "bhsdHFD", "v=pvv"},
    {"sve.compact", 2, "sdFD", "v=pv"},
    {"sve.dup", 3, "bhsdHFD", "v=vpe"},
    {"sve.dup.x", 1, "bhsdHFD", "v=e"},
    {"sve.insr", 1, "bhsdHFD", "v=ve"},
    {"sve.index", 2, "bhsd", "v=ee"},
    {"sve.tbl", 2, "bhsdHFD", "v=vj"},
    {"sve.zip1 sve.zip2 sve.uzp1 sve.uzp2 sve.trn1 sve.trn2", 1, "bhsdHFD", "v=vv"},
    {"sve.sunpklo sve.sunpkhi sve.uunpklo sve.uunpkhi", 1, "hsd", "v=N"},
};

static constexpr IntrinsicShape NeonDotRows[] = {
    {"neon.sdot neon.udot neon.usdot", 5, "s", "v=vQQ"},
    {"neon.smmla neon.ummla neon.usmmla", 2, "s", "v=vQQ", 128},
};

static constexpr IntrinsicShape SVEDotRows[] = {
    {"sve.sdot sve.udot", 5, "sd", "v=vQQ"},
    {"sve.usdot sve.smmla sve.ummla sve.usmmla", 2, "s", "v=vQQ"},
};

static constexpr IntrinsicShape NeonShortFloatRows[] = {
    {"neon.bfdot", 4, "F", "v=vXX"},
    {"neon.bfmmla neon.bfmlalb neon.bfmlalt", 2, "F", "v=vXX", 128},
    {"neon.fmlal neon.fmlal2 neon.fmlsl neon.fmlsl2", 1, "F", "v=vNN"},
};

static constexpr IntrinsicShape SVEShortFloatRows[] = {
    {"sve.bfdot sve.bfmmla sve.bfmlalb sve.bfmlalt", 2, "F", "v=vXX"},
    {"sve.fmlalb sve.fmlalt", 1, "F", "v=vNN"},
};

static constexpr ShapeTable Neon = neon(NeonRows), SVE = sve(SVERows);
static constexpr ShapeTable NeonDots = neon(NeonDotRows), SVEDots = sve(SVEDotRows);
static constexpr ShapeTable NeonShortFloats = neon(NeonShortFloatRows),
                            SVEShortFloats = sve(SVEShortFloatRows);

std::vector<Operation> neonOperations() { return shapedOperations<Neon>(); }
std::vector<Operation> sveOperations() { return shapedOperations<SVE>(); }

std::vector<Operation> aarch64DotOperations() {
  std::vector<Operation> Rows = wideningOperations();
  llvm::append_range(Rows, shapedOperations<NeonDots>());
  llvm::append_range(Rows, shapedOperations<SVEDots>());
  return Rows;
}

std::vector<Operation> aarch64Bf16Operations() {
  std::vector<Operation> Rows = shapedOperations<NeonShortFloats>();
  llvm::append_range(Rows, shapedOperations<SVEShortFloats>());
  return Rows;
}

} // namespace lanefuzz
