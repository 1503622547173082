#include "sixhop/io/hdf5/graph_store.hpp"

#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {
namespace {

using GraphStore = CommandTest;

TEST_F(GraphStore, GivesWhatTheTextGivesUnderEveryOption) {
  write("n.txt", "id\tage\n5\t30\n");
  for (const char* text :
       {"1 2 1\n1 2 2\n2 1 4\n2 3 1\n3 3 1\n", "a b 1\nb a 1\nb b 2\n", "-1 2 3\n"}) {
    write("g.txt", text);
    EXPECT_EQ(sixhop("convert g.txt --nodes n.txt --no-header --to g.h5 --overwrite", 2).status, 0);
    for (const std::string direction : {"", " --directed", " --undirected"}) {
      for (const std::string weight : {"", " --weight weight", " --weight count"}) {
        const std::string options = fmt::format("{}{} -o out --overwrite", direction, weight);
        Json stored = summary("info g.h5" + options)["graph"];
        const Json parsed = summary("info g.txt --nodes n.txt --no-header" + options)["graph"];
        EXPECT_EQ(stored, parsed) << text << options;
      }
    }
  }
}

TEST_F(GraphStore, DamageGivesAnErrorOrChangesNothing) {
  summary("convert gen:gnm,n=200,edges=600 --to g.h5");
  const std::string whole = read_text("g.h5");
  const Json expected = summary("pagerank g.h5 --iterations 2")["result"];
  int refusals = 0;
  for (std::size_t offset = 0; offset < whole.size(); offset += 83) {
    write("bad.h5", whole);
    flip_bit("bad.h5", offset);
    const Reply reply = sixhop("pagerank bad.h5 --iterations 2 --json");
    if (reply.status == 0) {
      EXPECT_EQ(Json::parse(reply.output)["result"], expected) << offset;
    } else {
      EXPECT_TRUE(has_text(reply.errors, "bad.h5")) << offset;
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 80);
  for (const std::size_t size : {std::size_t{9}, whole.size() / 2, whole.size() - 1}) {
    write("cut.h5", whole.substr(0, size));
    EXPECT_TRUE(refused("info cut.h5", "cut short"));
  }
}

TEST_F(GraphStore, NeverReplacesAnInputOrAForeignFile) {
  write("g.txt", "1 2\n");
  write("mine.h5", "notes");
  EXPECT_TRUE(refused("convert g.txt --to g.txt --overwrite", "is an input"));
  EXPECT_TRUE(refused("convert g.txt --to mine.h5 --overwrite", "sixhop did not write it"));
  summary("convert g.txt --to g.h5");
  EXPECT_TRUE(refused("convert g.txt --to g.h5", "give --overwrite"));
  EXPECT_EQ(read_text("g.txt") + read_text("mine.h5"), "1 2\nnotes");
}

TEST_F(GraphStore, ALaterVersionIsRefusedAsSuch) {
  SharedWriter file(world(), "new.h5", "new.h5", {graph_store_format.name, 1000});
  file.create();
  file.finish();
  EXPECT_TRUE(refused("info new.h5", "a later release wrote this"));
}

TEST_F(GraphStore, RowsPast4GiBLandInPlace) {
  constexpr Count rows = (Count{1} << 32) + 100;
  const Count row = rows - 1 - world().rank();
  const auto value = static_cast<std::uint8_t>(world().rank() + 1);
  SharedWriter file(world(), "sparse.h5", "sparse.h5", graph_store_format);
  file.declare("bytes", number_type<std::uint8_t>(), rows);
  file.create();
  file.write_rows("bytes", row, &value, 1);
  file.finish();
  std::uint8_t back = 0;
  SharedReader(world(), "sparse.h5", graph_store_format).read_rows("bytes", {row, row + 1}, &back);
  EXPECT_EQ(back, value);
}

TEST_F(GraphStore, Version1OpensWhole) {
  bring("tests/formats/store-1");
  for (const std::string name : {"names", "numbers"}) {
    for (const std::string job :
         {"info --weight weight", "info --weight count", "bfs --source 2 --weight weight"}) {
      const Json stored = summary(fmt::format("{} store-1/{}.h5 -o a --overwrite", job, name));
      const Json parsed = summary(
          fmt::format("{} store-1/{}.csv --nodes store-1/nodes.csv -o b --overwrite", job, name));
      EXPECT_EQ(stored["graph"], parsed["graph"]);
      EXPECT_EQ(stored["result"], parsed["result"]);
    }
  }
}

}  // namespace
}  // namespace sixhop
