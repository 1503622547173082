#include "sixhop/engine/fingerprint.hpp"
#include "sixhop/io/load_graph.hpp"
#include "sixhop/io/save_graph.hpp"
#include "sixhop/tests/support/plain_graph.hpp"
#include "sixhop/tests/support/reading_test.hpp"

namespace sixhop {
namespace {

using Formats = ReadingTest;

TEST_F(Formats, MatrixMarket) {
  const std::string banner = "%%MatrixMarket matrix coordinate ";
  const std::string half = banner + "real symmetric\r\n% note\r\n4 4 2\r\n2 1 0.5\r\n3 3 2\r\n";
  EXPECT_EQ(edges_in("g.txt", half), "undirected;1 2 0.5;3 3 2;");
  EXPECT_EQ(attribute("node"), (Texts{"1", "2", "3", "4"}));
  EXPECT_EQ(edges_of("g.txt --directed"), "directed;1 2 0.5;2 1 0.5;3 3 2;");
  EXPECT_EQ(edges_in("g", banner + "integer skew-symmetric\n2 2 1\n2 1 3"),
            "directed;1 2 -3;2 1 3;");
  EXPECT_EQ(edges_in("g", banner + "pattern general\n2 1 2\n1 1\n2 1\n"),
            "undirected;L:1 R:1;L:2 R:1;");
  EXPECT_EQ(edges_of("g --project"), "undirected;1 2 1;");
  EXPECT_TRUE(
      refuses("g", banner + "pattern general\n2 2 2\n1 2\n", "declares 2 entries but has 1"));
  EXPECT_TRUE(refuses("g", banner + "pattern general\n2 2 1\n0 1\n", "g:3: there is no node 0"));
  EXPECT_TRUE(
      refuses("g", banner + "pattern general\n5000000000 5000000000 0\n", "g:2: the graph has"));
  EXPECT_TRUE(refuses("g", "%%MatrixMarket matrix array real general\n1 1\n1\n", "g:1: "));
}

TEST_F(Formats, Konect) {
  EXPECT_EQ(edges_in("out.g", "% bip unweighted\n% 2 2 2\n1 1\n2 1\n"),
            "undirected;L:1 R:1;L:2 R:1;");
  EXPECT_EQ(attribute("side"), (Texts{"left", "left", "right", "right"}));
  EXPECT_EQ(edges_in("out.g", "% asym positive\n% 1 3 3\n1 2 5 99\n"), "directed;1 2 5;");
  EXPECT_EQ(attribute("node"), (Texts{"1", "2", "3"}));
  EXPECT_TRUE(
      refuses("out.g", "% sym unweighted\n% 2 3 3\n1 2\n", "declares 2 edges but it has 1"));
  EXPECT_TRUE(refuses("out.g", "% sym unweighted\n% 1 3 3\n1 4\n", "declares 3 nodes"));
  EXPECT_TRUE(refuses("snap.txt", "# Nodes: 3 Edges: 2\n1 2\n", "may be cut short"));
}

TEST_F(Formats, Metis) {
  for (const char* text :
       {"4 1\n3\n\n1\n\n", "% note\r\n4 1 0\r\n3\r\n\r\n% note\r\n1\r\n", "4 1\r3\r\r1"}) {
    EXPECT_EQ(edges_in("g.graph", text), "undirected;1 3;") << text;
    EXPECT_EQ(attribute("node").size(), 4);
  }
  EXPECT_EQ(edges_in("g.metis", "2 1 011 2\n5 6 2 9\n7 8 1 9\n"), "undirected;1 2 9;");
  EXPECT_EQ(attribute("weight_2"), (Texts{"6", "8"}));
  EXPECT_EQ(summary("info g.metis")["graph"]["edges"], 1);
  EXPECT_TRUE(refuses("g.graph", "3 2\n2\n1\n", "declares 4 ends of edges but has 2"));
  EXPECT_TRUE(refuses("g.graph", "3 1\n2\n\n1\n", "from both its ends"));
  EXPECT_TRUE(refuses("g.graph", "2 1\n2\n\n1\n", "g.graph:4: "));
}

TEST_F(Formats, Dimacs) {
  EXPECT_EQ(edges_in("g", "c roads\np sp 3 2\nc arcs\na 1 2 7\na 2 1 7\n"),
            "directed;1 2 7;2 1 7;");
  EXPECT_EQ(edges_in("g", "p edge 3 1\ne 3 1\n"), "undirected;1 3;");
  EXPECT_TRUE(refuses("g", "p sp 3 2\na 1 2 7\n", "declares 2 edges but has 1"));
  EXPECT_TRUE(refuses("g", "p sp 3 1\na 1 4 7\n", "g:2: there is no node 4"));
}

TEST_F(Formats, Graphalytics) {
  write("g.v", "1\n2\n7\n");
  write("g.properties",
        "graph.g.meta.vertices = 3\ngraph.g.meta.edges = 1\ngraph.g.directed = false\n");
  write("g.e", "2 1 0.5\n");
  for (const char* names : {"g.e", "g.v g.e", "g.properties"}) {
    EXPECT_EQ(edges_of(names), "undirected;1 2 0.5;");
    EXPECT_EQ(attribute("node"), (Texts{"1", "2", "7"}));
  }
  EXPECT_TRUE(refuses("g.e", "2 3 0.5\n", "it lists 3 nodes"));
  EXPECT_TRUE(refuses("g.e", "2 1 1\n1 7 1\n", "declares 1 edges but has 2"));
}

TEST_F(Formats, Pajek) {
  const std::string head =
      "% note\n*Network n\n*VERTICES 3\n1 \"Ann \"A\"Lee\" 0.5 0.25 box\n2 bo\n";
  EXPECT_EQ(edges_in("g.net", head + "*Arcs\n*Edges\n1 2 0.5 c Red\n2 3\n"),
            "undirected;1 2 0.5;2 3 1;");
  EXPECT_EQ(attribute("label"), (Texts{"Ann \"A\"Lee", "bo", ""}));
  EXPECT_EQ(attribute("y"), (Texts{"0.25", "", ""}));
  EXPECT_EQ(edges_in("g.net", head + "*Arcslist\n1 2 3\n*Edgeslist\n2 3\n"),
            "directed;1 2;1 3;2 3;3 2;");
  EXPECT_EQ(edges_in("g.net", head + "*Matrix\n0 2 0\n0 0 0\n1 0 0\n"), "directed;1 2 2;3 1 1;");
  EXPECT_EQ(edges_in("g.net", "*Vertices 3 2\n*Edges\n1 3\n2 3\n"), "undirected;1 3;2 3;");
  EXPECT_EQ(attribute("side"), (Texts{"left", "left", "right"}));
  EXPECT_TRUE(refuses("g.net", head, "cut short"));
  EXPECT_TRUE(refuses("g.net", head + "*Arcs\n1 4\n", "g.net:7: there is no node 4"));
}

TEST_F(Formats, Gml) {
  const std::string nodes =
      "Creator \"x\"\ngraph [\n# note\nnode [ id 1 label \"Zo&#235; &amp; co\" graphics [ x 1.5 ] "
      "]\nnode [ id 2 ] node [id 3]\n";
  EXPECT_EQ(edges_in("g", nodes + "edge [ source 2 target 1 value 4 cost 7 ] ]"),
            "undirected;1 2 4;");
  EXPECT_EQ(attribute("label"), (Texts{"Zo\u00eb & co", "", ""}));
  EXPECT_EQ(attribute("graphics.x"), (Texts{"1.5", "", ""}));
  EXPECT_EQ(edges_of("g --weight cost"), "undirected;1 2 7;");
  EXPECT_EQ(summary("pagerank g")["result"]["top"][0]["label"], "Zo\u00eb & co");
  EXPECT_EQ(edges_in("g", nodes + "edge [ source 2 target 1 ] directed 1 ]"), "directed;2 1;");
  EXPECT_TRUE(refuses("g", nodes + "edge [ source 2 target 1 ]", "cut short"));
  EXPECT_TRUE(refuses("g", nodes + "edge [ source 2 target 9 ] ]", "g:6: the edge names '9'"));
  EXPECT_TRUE(refuses("g", nodes + "node [ id 2 ] ]", "g:6: node '2' is declared twice"));
  std::string deep = nodes;
  for (int level = 0; level < 100000; ++level) deep += "a [ ";
  EXPECT_TRUE(refuses("g", deep, "limit of 64"));
}

TEST_F(Formats, Graphml) {
  const std::string head = R"(<?xml version="1.0"?><graphml>
    <key id="k" for="node" attr.name="colour"><default>red</default></key>
    <key id="k" for="edge" attr.name="weight"/>
    <graph edgedefault="undirected"><node id="a&amp;b"><data key="k">blue</data></node>
    <node id="c"><graph edgedefault="undirected"><node id="d"/></graph></node>
    <edge source="c" target="a&amp;b"><data key="k"> 2 </data></edge>
  )";
  EXPECT_EQ(edges_in("g", head + "</graph></graphml>"), "undirected;a&b c 2;");
  EXPECT_EQ(attribute("colour"), (Texts{"blue", "red", "red"}));
  EXPECT_EQ(
      edges_in("g", head + R"(<edge source="d" target="c" directed="true"/></graph></graphml>)"),
      "directed;a&b c 2;c a&b 2;d c 1;");
  EXPECT_TRUE(refuses("g", head, "g:7: the XML is cut short"));
  EXPECT_TRUE(refuses("g", head + "<hyperedge/></graph></graphml>", "g:7: "));
  EXPECT_TRUE(refuses("g", "<?xml version=\"1.0\"?><gexf/>", "not <gexf>"));
}

TEST_F(Formats, Lists) {
  for (const char* text : {"1 2 3\n2 3\n4\n", "1: 2, 3\r\n2: 3\r\n4:\r\n", "1\t2,3\n2\t3\n4\n",
                           "1;2;3\n2;3;\n4;;\n"}) {
    EXPECT_EQ(edges_in("g.adj", text, "--directed"), "directed;1 2;1 3;2 3;") << text;
    EXPECT_EQ(attribute("node").size(), 4);
  }
  EXPECT_EQ(edges_in("g", "ann b: bo, cy d\nbo: cy d, ed\n", "--format adjacency --directed"),
            "directed;ann b bo;ann b cy d;bo cy d;bo ed;");
  EXPECT_EQ(edges_in("g.graph-txt", "3\n1 2\n\n0\n"), "directed;0 1;0 2;2 0;");
  EXPECT_EQ(edges_in("films", "1 2 3\n4\n1 2\n", "--format groups --project"),
            "undirected;1 2 2;1 3 1;2 3 1;");
  EXPECT_EQ(edges_in("films", "1 2\n\n1\n", "--format groups"),
            "undirected;L:1 R:1;L:1 R:3;L:2 R:1;");
  EXPECT_TRUE(refused("info films", "--format adjacency or groups"));
}

TEST_F(Formats, WhatIsNoEdgeTableIsNotMisread) {
  EXPECT_TRUE(refuses("g", "digraph G {\na -> b\n}\n", "Graphviz"));
  EXPECT_TRUE(refuses("g", "{\"nodes\": [], \"links\": []}", "JSON"));
  EXPECT_TRUE(refuses("g", "0,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0\n", "adjacency matrix"));
  EXPECT_TRUE(
      refuses("g", "from,to\n#N/A,c\na,b\n", "g:2: the first cell holds the spreadsheet error"));
  EXPECT_TRUE(
      refuses("g", "1 2\n" + std::string(2 << 20, '7') + " 1\n", "g:2: the line is longer"));
  EXPECT_TRUE(refuses("g", "time,caller,callee\n5,1,2\n", "name the two ends"));
  EXPECT_EQ(edges_in("g", "a -> b\nb -> c\n", "--directed"), "directed;a b;b c;");
  EXPECT_EQ(edges_in("g", "Calls in May\n1 2\n2 3\n", "--directed"), "directed;1 2;2 3;");
  EXPECT_EQ(edges_in("g", "sep=;\nCalls in May;\nann;bo\n", "--directed"), "directed;ann bo;");
}

TEST_F(Formats, AHubsListMayBeLongerThanARow) {
  constexpr int leaves = 200000;
  std::string text = fmt::format("{} {}\n", leaves + 1, leaves);
  for (int leaf = 2; leaf <= leaves + 1; ++leaf) text += fmt::format("{} ", leaf);
  for (int leaf = 0; leaf < leaves; ++leaf) text += "\r\n1";
  write("star.graph", text);
  EXPECT_EQ(summary("info star.graph")["graph"]["edges"], leaves);
}

/// Nodes 1 to n, with whole weights, or else awkward names and weights of any size.
Graph saved_graph(Runtime& runtime, unsigned seed, bool is_plain) {
  const PlainGraph plain = is_plain ? random_graph(seed, 60).simple() : random_graph(seed, 60);
  constexpr std::array stems{"#a",       "b c", "\"d\"", "<e&f>", "g,h;",
                             "\u00e9\t", " ",   "%",     "-",     "00"};
  const auto id = [&](std::size_t node) {
    return is_plain ? std::to_string(node + 1)
                    : fmt::format("{}{}", stems.at(node % stems.size()), node);
  };
  const bool weighted = seed % 3 != 0;
  EdgeList edges(weighted);
  for (std::size_t node = 0; node < plain.size() && runtime.comm.is_root(); ++node) {
    edges.writer().add_node(id(node));
    for (const auto& [other, weight] : plain.out[node]) {
      if (!plain.directed && other < node) continue;
      const auto size = static_cast<double>(node + other + 1);
      edges.writer().add(id(node), id(other), is_plain ? size : -std::pow(weight / 3, size));
    }
  }
  return build_graph(runtime, std::move(edges),
                     {plain.directed ? Direction::directed : Direction::undirected,
                      weighted ? WeightRules::only(WeightRule::total) : WeightRules{}});
}

TEST_F(Formats, EachWriterGivesItsGraphBack) {
  Runtime runtime(world());
  for (unsigned seed = 0; seed < 24; ++seed) {
    const bool is_plain = seed % 2 == 0;
    const Graph graph = saved_graph(runtime, seed / 2 + 1, is_plain);
    if (graph.facts().edges == 0) continue;
    for (const std::string name : {"g.tsv", "g.csv", "g.graphml", "g.h5", "g.mtx", "g.metis"}) {
      if (!is_plain && name.starts_with("g.m")) continue;
      const std::optional<Remainder> rest = save_graph(graph, name, {.overwrite = true});
      LoadOptions how{
          .keep_own_weights = true, .allow_negative_weights = true, .block_bytes = 50 + 7 * seed};
      if (rest) how.nodes = rest->node_table;
      EXPECT_EQ(fingerprint(load_graph(runtime, {name}, how)), fingerprint(graph)) << name << seed;
    }
  }
}

TEST_F(Formats, AWriterSaysWhatItsFormatCannotHold) {
  write("g.txt", "ann bo 0.5\nbo bo 1\nbo cy 2\n");
  EXPECT_TRUE(refused("convert g.txt --to g.mtx", "--directed or --undirected"));
  EXPECT_TRUE(
      has_text(summary("convert g.txt --directed --to g.mtx")["notes"][0], "no place for the ids"));
  EXPECT_EQ(edges_of("g.mtx --nodes g.mtx.nodes.tsv"), "directed;1 2 0.5;2 2 1;2 3 2;");
  EXPECT_EQ(attribute("id"), (Texts{"ann", "bo", "cy"}));
  EXPECT_TRUE(refused("convert g.txt --directed --to g.metis", "--undirected"));
  EXPECT_TRUE(refused("convert g.txt --undirected --to g.metis", "--no-loops"));
  EXPECT_TRUE(refused("convert g.txt --undirected --no-loops --to g.metis", "--unweighted"));
  summary("convert g.txt --undirected --no-loops --unweighted --to g.metis");
  EXPECT_EQ(edges_of("g.metis"), "undirected;1 2;2 3;");
  write("latin.txt", "Zo\xeb bo\n");
  EXPECT_TRUE(refused("convert latin.txt --directed --to g.graphml", "not UTF-8"));
  EXPECT_FALSE(exists(Path("g.graphml")));
}

}  // namespace
}  // namespace sixhop
