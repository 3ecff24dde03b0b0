// Other ways to get the effect of instructions that Bochs gets wrong, written from Intel's manuals.
// KnownFaults.cpp says which instructions each is for.
#pragma once

#include "harness/bochs/Rewriter.h"

namespace lanefuzz::bochs {

/// The same instruction, with a 32-bit displacement.
void widenDisplacement(Rewriter &R);
void shiftMaskInTwoSteps(Rewriter &R);
void convertEachHalf(Rewriter &R);
void convertToBfloatThenMerge(Rewriter &R);
void convertWithTruncation(Rewriter &R);
void fuseBfloatsAsFloats(Rewriter &R);
void broadcastThenWiden(Rewriter &R);
void compareAtOtherPrecision(Rewriter &R);
void multiplyWordsAsQuadwords(Rewriter &R);
void indexWithLowRegister(Rewriter &R);
void loadThenExpand(Rewriter &R);
void clampShiftCounts(Rewriter &R);
void shiftEachLane(Rewriter &R);
void convertNumbersToBytes(Rewriter &R);
void moveIfMaskIsFull(Rewriter &R);
void broadcastQuadword(Rewriter &R);

} // namespace lanefuzz::bochs
