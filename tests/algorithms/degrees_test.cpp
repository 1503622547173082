#include "sixhop/algorithms/structure/degrees.hpp"

#include <random>

#include "sixhop/algorithms/statistics/power_law.hpp"
#include "sixhop/tests/support/command_test.hpp"
#include "sixhop/tests/support/plain_graph.hpp"

namespace sixhop {
namespace {

using DegreesJob = CommandTest;

TEST(Degrees, MixingEqualsSumsOverTheArcs) {
  Runtime runtime(world());
  for (unsigned seed = 0; seed < 24; ++seed) {
    const PlainGraph plain = random_graph(seed);
    const PlainGraph back = plain.reversed();
    const auto size = [&](const PlainGraph& side, std::size_t node) {
      return static_cast<double>(side.out[node].size() +
                                 (plain.directed ? 0 : plain.out[node].count(node)));
    };
    const auto total = [&](std::size_t node) {
      return size(plain, node) + (plain.directed ? size(back, node) : 0);
    };
    double s_metric = 0;
    std::vector<double> neighbours(plain.size());
    std::array<double, 6> sums{};
    for (std::size_t node = 0; node < plain.size(); ++node) {
      for (const auto& [other, weight] : plain.out[node]) {
        if (plain.directed || node <= other) s_metric += total(node) * total(other);
        neighbours[node] += size(plain, other) / size(plain, node);
        const double x = size(plain, node);
        const double y = size(back, other);
        std::ranges::transform(sums, std::array{1.0, x, y, x * x, y * y, x * y}, sums.begin(),
                               std::plus());
      }
    }
    const auto [n, x, y, xx, yy, xy] = sums;
    const double correlation = (n * xy - x * y) / std::sqrt((n * xx - x * x) * (n * yy - y * y));

    const Graph graph = plain.build(runtime);
    const DegreeMixing found = degree_mixing(graph, total_degrees(graph));
    EXPECT_EQ(static_cast<double>(found.s_metric), s_metric) << seed;
    EXPECT_LE(s_metric, found.s_bound);
    EXPECT_TRUE(near(gather(graph, found.neighbour_degree), neighbours, 1e-9)) << seed;
    EXPECT_NEAR(found.assortativity.value_or(9), std::isnan(correlation) ? 9 : correlation, 1e-9)
        << seed;
  }
}

TEST_F(DegreesJob, KnownFigures) {
  bring("examples/karate.tsv");
  const Json karate = summary("degrees karate.tsv")["result"];
  EXPECT_NEAR(karate["assortativity"], -0.475613, 1e-6);
  EXPECT_EQ(karate["s_metric"], 3640);
  EXPECT_EQ(karate["max_degree"], 17);

  write("g.txt", "1 2 0.5\n1 3 2\n3 3 4\n");
  EXPECT_EQ(summary("degrees g.txt --directed --weight 3 -o out")["result"]["max_in_degree"], 2);
  EXPECT_EQ(numbers("out/nodes.tsv", "degree"), (std::vector<double>{2, 1, 3}));
  EXPECT_EQ(numbers("out/nodes.tsv", "strength"), (std::vector<double>{2.5, 0.5, 10}));
  EXPECT_EQ(numbers("out/strengths.tsv", "below"), (std::vector<double>{0.625, 3, 12}));
  EXPECT_EQ(numbers("out/out-degrees.tsv", "nodes"), (std::vector<double>{1, 1, 1}));
  const Json ring = summary("degrees gen:ws,n=9,k=2,p=0")["result"];
  EXPECT_EQ(ring["assortativity"], nullptr);
  EXPECT_EQ(ring["power_law"], nullptr);
  EXPECT_EQ(ring["s_metric_normalised"], 1);
}

TEST_F(DegreesJob, ARandomGraphIsNoPowerLaw) {
  for (const std::string seed : {"1", "2", "3"})
    EXPECT_EQ(summary("degrees gen:gnp,n=20000,p=4e-4 --seed " +
                      seed)["result"]["power_law"]["plausible"],
              false);
}

TEST(PowerLawFit, ScaledZetaEqualsItsSum) {
  EXPECT_NEAR(scaled_zeta(2, 1), std::numbers::pi * std::numbers::pi / 6, 1e-9);
  for (const auto& [alpha, from] :
       {std::pair(4.0, 3.0), std::pair(5.5, 40.0), std::pair(900.0, 2000.0)}) {
    double sum = 0;
    for (double x = 30000; x >= from; --x) sum += std::pow(x / from, -alpha);
    EXPECT_NEAR(scaled_zeta(alpha, from), sum, 1e-8);
  }
}

template <class Chance>
Histogram sample_with(Chance chance, unsigned seed, int size) {
  std::vector<double> weights(100000);
  for (std::size_t value = 1; value < weights.size(); ++value)
    weights[value] = chance(static_cast<double>(value));
  std::discrete_distribution<Count> values(weights.begin(), weights.end());
  std::mt19937 random(seed);
  Histogram sample;
  for (int draw = 0; draw < size; ++draw) ++sample[values(random)];
  return sample;
}

TEST(PowerLawFit, TellsALawFromItsRivals) {
  int plausible = 0;
  int held = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    const auto flat_below_five = [](double x) { return std::pow(std::max(x, 5.0), -2.5); };
    const PowerLaw law =
        *test_power_law(world(), sample_with(flat_below_five, seed, 5000), 60, seed);
    plausible += law.verdict == PowerLaw::Verdict::plausible ? 1 : 0;
    held += law.alpha.low <= 2.5 && 2.5 <= law.alpha.high ? 1 : 0;
    EXPECT_GE(law.fit.xmin, 5);
  }
  EXPECT_GE(plausible, 14);
  EXPECT_GE(held, 16);

  const auto lognormal = [](double x) { return std::exp(-std::pow(std::log(x), 2) / 8) / x; };
  const PowerLaw bent = *test_power_law(world(), sample_with(lognormal, 1, 100000), 60, 1);
  EXPECT_NE(bent.verdict, PowerLaw::Verdict::plausible);
  EXPECT_LT(bent.lognormal.log_ratio, 0);
  const auto exponential = [](double x) { return std::exp(-x / 30); };
  EXPECT_LT(
      test_power_law(world(), sample_with(exponential, 1, 100000), 60, 1)->exponential.log_ratio,
      0);
}

}  // namespace
}  // namespace sixhop
