#include "sixhop/tests/support/reading_test.hpp"

namespace sixhop {
namespace {

class Events : public ReadingTest {
 protected:
  void SetUp() override {
    ReadingTest::SetUp();
    write(
        "calls.csv",
        "caller,callee,time,duration\nann,bo,2020-01-01 00:00,10\nann,bo,2020-01-02T00:00:00Z,0.5\n"
        "bo,cy,2020-01-03T01:00:00+01:00,NA\ncy,cy,2020-01-05,4\n");
  }
};

TEST_F(Events, AWindowTakesItsStartAndNotItsEnd) {
  const std::string window = " --directed --weight count --since 2020-01-02 --until 2020-01-05";
  EXPECT_EQ(edges_of("calls.csv" + window), "directed;ann bo 1;bo cy 1;");
  EXPECT_EQ(edges_in("g", "1 2 1577923199\n2 3 1577923200\n", "--time 3" + window),
            "directed;2 3 1;");
  EXPECT_EQ(edges_in("g", "from;to;date\n1;2;01.01.2020\n2;3;02.01.2020 08:00\n", window),
            "directed;2 3 1;");
  EXPECT_EQ(edges_in("g", "1 2 2020-01-01 08:00\n2 3 2020-01-01 09:00\n",
                     "--directed --time 3 --since 2020-01-01T08:30"),
            "directed;2 3;");
  EXPECT_TRUE(
      refused("info calls.csv --since 2021-01-01", "from 2020-01-01 00:00:00 to 2020-01-05"));
}

TEST_F(Events, TimesThatCouldBeMisreadAreRefused) {
  const std::string since = "--directed --time 3 --since 2020-01-15";
  EXPECT_TRUE(refuses("g", "1,2,01/02/2020\n2,3,02/01/2020\n", "g:1: '01/02/2020'", since));
  EXPECT_EQ(edges_of("g --time-format %d/%m/%Y " + since), "directed;1 2;");
  EXPECT_TRUE(refuses("g", "1,2,1577923199000\n2,3,1597923199000\n", "g:1: the time", since));
  EXPECT_EQ(edges_of("g --time-format ms " + since), "directed;2 3;");
  EXPECT_TRUE(refused("info calls.csv --since 2020", "as dates too"));
  EXPECT_TRUE(refuses("g", "1 2 3\n", "--time", "--since 1"));
}

TEST_F(Events, WeightsHalveWithAge) {
  EXPECT_EQ(edges_of("calls.csv --directed --half-life 1d"),
            "directed;ann bo 0.1875;bo cy 0.25;cy cy 1;");
  EXPECT_EQ(edges_of("calls.csv --directed --half-life 1d --until 2020-01-03 --weight duration"),
            "directed;ann bo 2.75;");
  expect_same_across_resumes(
      "pagerank calls.csv --directed --half-life 1d --iterations 3 --keep-graph always");
}

TEST_F(Events, TotalsOrderARemoval) {
  edges_of("calls.csv --totals duration");
  EXPECT_EQ(attribute("events"), (Texts{"2", "3", "2"}));
  EXPECT_EQ(attribute("duration_total"), (Texts{"10.5", "10.5", "4"}));
  EXPECT_EQ(attribute("duration_mean"), (Texts{"5.25", "5.25", "4"}));
  summary("removal calls.csv --totals events --by column:events --ties id -o out");
  EXPECT_EQ(numbers("out/removal.tsv", "largest"), (std::vector<double>{3, 1, 1, 0}));
}

TEST_F(Events, AProjectionCountsWhatTwoShare) {
  // Film 1 is not actor 1, and a repeated row is one role.
  write("roles.csv", "actor,film\n1,1\n2,1\n2,1\n10,1\n1,x\n2,x\n3,y\n");
  EXPECT_EQ(edges_of("roles.csv --project"), "undirected;1 2 2;1 10 1;2 10 1;");
  EXPECT_EQ(attribute("node"), (Texts{"1", "2", "3", "10"}));
  EXPECT_EQ(edges_of("roles.csv --project --columns film,actor"), "undirected;1 x 2;");
  summary("convert roles.csv --project --to roles.h5");
  EXPECT_EQ(edges_of("roles.h5"), "undirected;1 2 2;1 10 1;2 10 1;");
  EXPECT_EQ(summary("info roles.csv --bipartite")["graph"]["nodes"], 7);
}

TEST_F(Events, AJobCanTakePartOfTheGraph) {
  write("g.txt", "1 2\n2 3\n3 4\n4 1\n4 5\n");
  write("n.csv", "id,land,age\n1,DE,30\n2,DE,17\n3,FR,18.0\n4,FR,50\n5,,\n");
  const std::string graph = "g.txt --directed --nodes n.csv ";
  EXPECT_EQ(edges_of(graph + "--where land=DE"), "directed;1 2;");
  EXPECT_EQ(edges_of(graph + "--where age>=18 --where land!=DE"), "directed;3 4;");
  EXPECT_EQ(edges_of(graph + "--across land"), "directed;2 3;4 1;");
  EXPECT_EQ(edges_of(graph + "--within land"), "directed;1 2;3 4;");
  EXPECT_EQ(summary("info " + graph + "--where age=18")["graph"]["left_out"]["nodes"], 4);
  EXPECT_TRUE(refused("info " + graph + "--where land=UK", "no node matches"));
  EXPECT_TRUE(refused("info " + graph + "--across country", "'land', 'age'"));
  EXPECT_EQ(edges_in("web", "http://a.org/1 https://A.org:443/2\nhttp://a.org/1 b.org/x?a.org\n",
                     "--directed --across host"),
            "directed;http://a.org/1 b.org/x?a.org;");
}

}  // namespace
}  // namespace sixhop
