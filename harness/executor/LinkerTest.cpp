#include "harness/executor/ProcessExecutor.h"

#include "harness/runner/Compiler.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

using namespace protocol;
using testing::HasSubstr;

std::string compile(StringRef IR) {
  Compiler Tested(must(findToolchain("22")), {});
  ProcessResult Compiled = must(Tested.compile({IR.str(), {DefaultTriple}}));
  EXPECT_TRUE(Compiled.succeeded()) << Compiled.Err;
  return Compiled.Out;
}

TEST(Linker, ResolvesLocalSymbolsBetweenObjectsInBothDirections) {
  LinkedImage Image = must(linkObjects({compile(R"(
    declare i64 @base()
    define internal i64 @hidden(i64 %x) {
      %b = call i64 @base()
      %r = add i64 %x, %b
      ret i64 %r
    })"),
                                        compile(R"(
    declare i64 @hidden(i64)
    define i64 @base() { ret i64 40 }
    define i64 @caller() {
      %r = call i64 @hidden(i64 2)
      ret i64 %r
    })")}));
  EXPECT_EQ(must(makeNativeExecutor()->run(Image, {{{Image.addressOf("caller")}}}))[0].End.Value,
            42U);
}

TEST(Linker, SaysWhatItCannotRun) {
  EXPECT_THAT(errorOf(linkObjects({compile("@t = thread_local global i32 1")})),
              HasSubstr("thread-local"));
  EXPECT_THAT(errorOf(linkObjects({compile("@big = global [1000000000 x i8] zeroinitializer")})),
              HasSubstr("too large"));
  std::string Whole = compile("define void @f() { ret void }");
  for (size_t Size = 0; Size < Whole.size(); Size += 37)
    EXPECT_NE(errorOf(linkObjects({StringRef(Whole).take_front(Size)})), "") << Size;
}

} // namespace
} // namespace lanefuzz
