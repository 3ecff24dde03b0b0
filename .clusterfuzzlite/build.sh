#!/bin/bash
# Builds the in-process libFuzzer target under the OSS-Fuzz contract: $CC, $CXX, $CFLAGS, $CXXFLAGS
# and $LIB_FUZZING_ENGINE say how, and the result goes to $OUT. See docs/libfuzzer-target.md.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# The image runs a copy of this script, from outside the project.
[ -d "$root/fuzz/libfuzzer" ] || root=$SRC/lanefuzz
: "${OUT:?set OUT to the folder for the fuzzer}"
work=${WORK:-$root/build/oss-fuzz}
export CC=${CC:-clang-22} CXX=${CXX:-clang++-22}
# The "undefined" configuration asks for -fsanitize=vptr, which needs RTTI. LLVM is built without.
export CXXFLAGS="${CXXFLAGS:--O1 -fsanitize=fuzzer-no-link} -fno-sanitize=vptr"

# With LLVM's sources at hand, LLVM gets the same instrumentation, and its assertions.
if [ -z "${LLVM_CONFIG:-}" ] && [ -d "${SRC:-}/llvm-project/llvm" ]; then
  cmake -G Ninja -S "$SRC/llvm-project/llvm" -B "$work/llvm" -DCMAKE_BUILD_TYPE=Release \
    -DLLVM_TARGETS_TO_BUILD=X86 -DLLVM_ENABLE_ASSERTIONS=ON -DLLVM_NO_DEAD_STRIP=ON \
    -DLLVM_ENABLE_{ZLIB,ZSTD,LIBXML2,LIBEDIT}=OFF -DLLVM_INCLUDE_{TESTS,BENCHMARKS,EXAMPLES}=OFF
  # TableGen is instrumented too, and does not free what it allocates.
  export ASAN_OPTIONS=detect_leaks=0
  ninja -C "$work/llvm" llvm-config llvm-libraries
  LLVM_CONFIG=$work/llvm/bin/llvm-config
fi

cmake -G Ninja -S "$root/fuzz/libfuzzer/target" -B "$work/target" \
  -DLLVM_CONFIG="${LLVM_CONFIG:-llvm-config-22}" -DCMAKE_CXX_FLAGS="$CXXFLAGS" \
  -DLIB_FUZZING_ENGINE="${LIB_FUZZING_ENGINE:--fsanitize=fuzzer}"
cmake --build "$work/target"

mkdir -p "$OUT"
out=$(cd "$OUT" && pwd)
cp "$work/target/isel-fuzzer" "$root/fuzz/libfuzzer/target/isel-fuzzer.options" "$out"
if [ -d "$root/corpus" ]; then
  (cd "$root/corpus" && cmake -E tar cf "$out/isel-fuzzer_seed_corpus.zip" --format=zip -- *)
fi
