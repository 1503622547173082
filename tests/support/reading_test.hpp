#pragma once

#include "sixhop/tests/support/command_test.hpp"

namespace sixhop {

class ReadingTest : public CommandTest {
 protected:
  /// The direction and then the edges of a graph, as sixhop writes them back, on one line.
  static std::string edges_of(const std::string& graph_and_options) {
    summary("convert " + graph_and_options + " --to back.txt --overwrite");
    std::string text = read_text("back.txt");
    const std::size_t heading = text.find('\n');
    text.erase(heading + 1, text.find('\n', heading + 1) - heading);
    std::ranges::replace(text, '\t', ' ');
    std::ranges::replace(text, '\n', ';');
    return text.substr(text.find(": ") + 2);
  }

  static std::string edges_in(const std::string& file, const std::string& text,
                              const std::string& options = "") {
    write(file, text);
    return edges_of(file + " " + options);
  }

  /// A column of the node table of the graph that was last written back.
  static std::vector<std::string> attribute(const std::string& name) {
    const std::string text = read_text("back.txt.nodes.tsv");
    write("attributes.tsv", text.substr(text.find('\n') + 1));
    return column("attributes.tsv", name);
  }

  static testing::AssertionResult refuses(const std::string& file, const std::string& text,
                                          const std::string& message,
                                          const std::string& options = "") {
    write(file, text);
    return refused("info " + file + " " + options, message);
  }
};

using Texts = std::vector<std::string>;

}  // namespace sixhop
