// Builds IR from a pattern such as "(sub (or x y) (xor x y))", the notation in which LLVM's
// combines are described. One pattern gives scalar and vector code of every width.
//
// Values       x y z w    integers of the pattern's type T     X Y   of twice the width
//              m n        newly loaded integers of type T      p q   conditions (i1 or masks)
//              f g h      floats as wide as T                  k l   scalars of T's element type
//              s t        shift amounts below the width        u     any shift amount
//              d          a positive divisor                   i     a lane index, maybe too large
// Constants take the type of the operand beside them, and operations on them are folded:
//              12 -1 0.5  literals                             C D   any constant
//              S R        shift amounts                        K     a divisor other than 0 and -1
//              P Q        powers of two                        M N   masks of low bits
//              BW         the width in bits                    min max   the signed limits
//              hmin hmax humax   the limits of half the width  nan inf poison
// Operations   LLVM's binary operators and intrinsics by name: add, fmul, smin, uadd.sat, fma
//              predicates by name (ult, oeq), and icmp and fcmp for a random one
//              not, neg, fneg, select, freeze, and the conversions to and from floats
//              zext, sext: to twice the width, or from a condition to T; ext: one of the two
//              trunc: to half the width; bit: to i1; bits, float: bitcast to integers or floats
//              value, flag: the results of uadd.with.overflow and the like
//              both: its second operand, with the first as another result
//              the vector operations in Idiom.cpp's table, which make the pattern a vector one
// "add|sub" is one of the two, the same one wherever it is repeated. "add:nsw" has a flag, and
// "fadd:finite" has most of nnan, ninf and nsz. Equal subexpressions are one value.
#pragma once

#include "fuzz/gen/Builder.h"

namespace lanefuzz {

/// Builds Pattern and returns its value, or null if it does not apply here. Half of the time, a
/// part of it is changed slightly: a combine goes wrong when it accepts such a near miss.
/// First, if given, is the pattern's x, and decides its type.
Value *buildIdiom(Builder &B, StringRef Pattern, Value *First = nullptr);

/// One of the idiom family's patterns whose x is First, or null if the one drawn cannot have it.
Value *buildIdiomOn(Builder &B, Value *First);

/// One of the idiom family's patterns that has no vector operation, on scalars if B makes those.
Value *buildLanewiseIdiom(Builder &B);

/// The patterns of the idiom family.
std::vector<StringRef> idiomPatterns();

} // namespace lanefuzz
