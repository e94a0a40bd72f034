#include "tests/cli/command.h"

namespace cli {
namespace {

class Comparing : public Mocked {
 protected:
  std::string measure(const std::string& out, const std::string& top = "", Names flags = {},
                      int status = 0) {
    ftgc(trial(top + "\n[[sweep]]\nworkload = 'steady'", out, std::move(flags)), status);
    return scratch / out;
  }
};

TEST_F(Comparing, FailsOnlyOnAChangeForTheWorseBeyondNoiseAndTolerance) {
  const std::string before = measure("before");
  const std::string jittered = measure("jittered", "seed = 20");
  put("slowdown", "2");
  const std::string slow = measure("slow");

  EXPECT_THAT(ftgc({"compare", before, before, "--tolerance", "0"}),
              HasSubstr("0 worse, 0 better"));
  EXPECT_THAT(ftgc({"compare", before, jittered}), HasSubstr("0 worse, 0 better, 2 within noise"));
  ftgc({"compare", before, jittered, "--tolerance", "1"}, 3);
  EXPECT_THAT(ftgc({"compare", before, slow}, 3),
              ContainsRegex("Worse.*ns_per_op +1003 +2003 +2.00×"));
  EXPECT_THAT(ftgc({"compare", slow, before}), HasSubstr("0 worse, 1 better"));
  EXPECT_THAT(ftgc({"compare", "--measure", "throughput", before, slow}, 3), HasSubstr("1 worse"));
}

TEST_F(Comparing, FailsOnANewCrash) {
  const std::string before = measure("before");
  put("behaviour", "crash");
  EXPECT_THAT(ftgc({"compare", before, measure("after", "", {}, 3)}, 3),
              HasSubstr("Newly failing\n- steady, biased"));
}

TEST_F(Comparing, DoesNotPassForWantOfAnythingToCompare) {
  const std::string before = measure("before");
  EXPECT_THAT(refusal({"compare", before, measure("quick", "", {"--quick"})}),
              HasSubstr("same sizes"));
  EXPECT_THAT(refusal({"compare", before, measure("short", "rounds = 2")}), HasSubstr("3 rounds"));
  EXPECT_THAT(refusal({"compare", before, before, "--measure", "speed"}),
              HasSubstr("unknown measure"));
  EXPECT_THAT(refusal({"compare", before, before, "--tolerance", "nan"}), HasSubstr("tolerance"));
}

}  // namespace
}  // namespace cli
