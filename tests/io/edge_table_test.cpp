#include "sixhop/engine/fingerprint.hpp"
#include "sixhop/io/load_graph.hpp"
#include "sixhop/tests/support/plain_graph.hpp"
#include "sixhop/tests/support/reading_test.hpp"

namespace sixhop {
namespace {

class EdgeTable : public ReadingTest {
 protected:
  /// The edges as sixhop writes them back.
  static std::string read_back(const std::string& text, const std::string& options = "--directed") {
    write("in.txt", text);
    summary("convert in.txt --to back.txt --overwrite " + options);
    const std::string back = read_text("back.txt");
    return back.substr(back.find('\n', back.find('\n') + 1) + 1);
  }

  static Texts ids(const std::string& text) {
    write("in.txt", text);
    summary("pagerank in.txt --undirected -o out --overwrite");
    return column("out/nodes.tsv", "node");
  }

  static Json facts(const std::string& text, const std::string& options = "") {
    write("in.txt", text);
    return summary("info in.txt " + options)["graph"];
  }
};

TEST_F(EdgeTable, FilesAsPeopleSaveThemGiveTheSameGraph) {
  for (const char* text :
       {"1 2\n2 3", "# note\r\n1\t2\r\n\r\n2\t3\r\n", "1 2\r2 3\r", "  1   2 \n% note\n2\t 3\n",
        "\uFEFF1,2\n2,3\n", "FROM;TO\n1;2\n;\n2;3\n", "\"1\",\"2\"\n\"2\", \"3\"\n",
        "Calls in May\nsource,target\n1,2\n2,3\n", "target\tsource\n2\t1\n3\t2\n"}) {
    EXPECT_EQ(read_back(text), "1\t2\n2\t3\n") << text;
  }
  EXPECT_EQ(read_back("\xef\xbb\xbfSource,Target\r\n\r\na,b\r\n\r\n"), "a\tb\n");
  EXPECT_EQ(read_back("source;target;weight\na;b;0,5\n"), "a\tb\t0.5\n");
  EXPECT_EQ(read_back("t,who,whom\n9,1,2\n", "--directed --columns whom,who"), "2\t1\n");
}

TEST_F(EdgeTable, IdsComeBackAsTypedAndInOrder) {
  EXPECT_EQ(ids("0 9\n9 0\n"), (Texts{"0", "9"}));
  EXPECT_EQ(ids("900000777 900000001\n"), (Texts{"900000001", "900000777"}));
  EXPECT_EQ(ids("18446744073709551615 10\n9 10\n"), (Texts{"9", "10", "18446744073709551615"}));
  EXPECT_EQ(ids("-1 10\n-20 9\n"), (Texts{"-20", "-1", "9", "10"}));
  EXPECT_EQ(ids("7 007\n10 7\n"), (Texts{"007", "10", "7"}));
  EXPECT_EQ(ids("source,target\nZo\xc3\xab Ng,a#b\n"), (Texts{"Zo\xc3\xab Ng", "a#b"}));
}

TEST_F(EdgeTable, WhatItWritesReadsBackTheSame) {
  write("g.csv",
        "source,target,weight\n\"#tag\",\"a,b\",0.1\n\"x\ty\",\"say "
        "\"\"hi\"\"\",1e-7\nsource,node,3\n");
  write("n.csv", "id,age\nlone,4\n\"#tag\",5\n");
  const Json first =
      summary("info g.csv --header --nodes n.csv --directed --weight weight -o first")["graph"];
  EXPECT_EQ(first["nodes"], 7);
  for (const std::string name : {"back.tsv", "back.csv"}) {
    summary("convert g.csv --header --nodes n.csv --directed --to " + name);
    const Json back =
        summary(fmt::format("info {0} --nodes {0}.nodes.tsv --weight weight -o first", name));
    EXPECT_EQ(back["graph"]["fingerprint"], first["fingerprint"]);
  }
}

TEST_F(EdgeTable, DirectionIsDeclaredOrElseShownByTheEdges) {
  EXPECT_EQ(facts("1 2\n2 1\n2 3\n")["directed"], true);
  EXPECT_EQ(facts("1 2\n2 1\n")["directed"], false);
  EXPECT_EQ(facts("# Directed graph\n1 2\n2 1\n")["directed"], false);
  EXPECT_EQ(facts("# Directed graph\n1 2\n")["directed"], true);
  EXPECT_EQ(facts("Source,Target,Type\n1,2,Undirected\n")["directed"], false);
  EXPECT_EQ(facts("1 2 1\n2 1 2\n", "--weight 3")["directed"], true);
  EXPECT_EQ(read_back("1 2 3\n2 1 3\n", ""), "1\t2\t3\n");
  EXPECT_EQ(facts("1 2\n2 3\n")["directed"], nullptr);
  EXPECT_TRUE(refused("bfs in.txt --source 1", "--directed or --undirected"));
}

TEST_F(EdgeTable, RepeatsAreMergedAndCounted) {
  const Json graph = facts("1 2\n1 2\n2 1\n2 3\n3 3\n", "--undirected");
  EXPECT_EQ(graph["edges"], 3);
  EXPECT_EQ(graph["self_loops"], 1);
  EXPECT_EQ(graph["repeats_merged"], 2);
  EXPECT_EQ(read_back("1 2 1\n1 2 0.5\n"), "1\t2\t1.5\n");
}

TEST_F(EdgeTable, SaysWhenItIgnoresWeights) {
  write("g.txt", "1 2 0.5\n");
  EXPECT_TRUE(has_text(summary("pagerank g.txt --directed")["notes"][0], "--weight 3"));
}

TEST_F(EdgeTable, ABadLineGetsOneMessage) {
  std::string text = "# heading\r\n";
  for (int line = 0; line < 100000; ++line) text += fmt::format("{} {}\r\n", line, line + 1);
  write("g.txt", text + "5\r\n6 7\r\n8\r\n");
  EXPECT_TRUE(refused("info g.txt", "g.txt:100002: expected the target"));
  EXPECT_TRUE(refused("info g.txt missing.txt", "missing.txt: No such file"));
  write("empty.txt", "# nothing\n");
  EXPECT_TRUE(refused("info empty.txt", "no edges"));
  write("w.txt", "1 2 1\n2 3 heavy\n");
  EXPECT_TRUE(refused("info w.txt --weight 3", "w.txt:2: "));
}

TEST_F(EdgeTable, AnyCutIntoBlocksAndPartFilesGivesTheSameGraph) {
  for (const char* prefix : {"", "9000000000000", "node"}) {
    const PlainGraph plain = random_graph(15);
    std::array<std::string, 3> parts;
    for (std::size_t node = 0; node < plain.size(); ++node) {
      for (const auto& arc : plain.out[node]) {
        parts.at(node % 2 * 2) += fmt::format("{0}{1} {0}{2}\n", prefix, node, arc.first);
      }
    }
    write("whole.txt", parts[0] + parts[2]);
    write("parts/_SUCCESS", "");
    for (std::size_t at = 0; at < parts.size(); ++at)
      write(fmt::format("parts/part-{}", at), parts.at(at));
    Runtime runtime(world());
    const std::string expected = fingerprint(load_graph(runtime, {"whole.txt"}, {.header = false}));
    for (const std::size_t bytes : {61U, 1000U}) {
      EXPECT_EQ(
          fingerprint(load_graph(runtime, {"parts"}, {.header = false, .block_bytes = bytes})),
          expected);
    }
  }
}

TEST_F(EdgeTable, ANodeTableAddsNodesAndAttributes) {
  write("g.txt", "1 2\n");
  write("n.csv", "id,age\n7,30\n1,40\n");
  summary("convert g.txt --to g.h5");
  for (const std::string graph : {"g.txt", "g.h5"}) {
    const Json info = summary("info " + graph + " --nodes n.csv");
    EXPECT_EQ(info["graph"]["nodes"], 3);
    EXPECT_EQ(info["result"]["isolated"], 1);
    EXPECT_EQ(info["result"]["attributes"], Json::array({"age"}));
  }
  write("n.csv", "id,age\n1.0,30\n");
  EXPECT_TRUE(refused("info g.txt --nodes n.csv", "n.csv:2: expected an id"));
  write("n.csv", "id,age\n1,30\n1,40\n");
  EXPECT_TRUE(refused("info g.txt --nodes n.csv", "n.csv:3: "));
}

}  // namespace
}  // namespace sixhop
