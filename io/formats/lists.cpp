// Files whose lines list any number of ids: adjacency lists, and groups of members.
#include "sixhop/io/formats/intake.hpp"
#include "sixhop/io/text/table_head.hpp"

namespace sixhop {
namespace {

/// Splits the lines of one file into ids.
class ListSplitter {
 public:
  ListSplitter(const TableHead& head, const LoadOptions& options)
      : delimiter_(head.delimiter),
        has_only_numbers_(
            !options.delimiter && std::ranges::all_of(head.lines, [](const auto& line) {
              return line.text.find_first_not_of("0123456789 \t,;:[]") == std::string::npos;
            })) {}

  /// Returns where the next line starts.
  char* split(char* line, Fields& ids) const {
    // Lists of numbers come as "1: 2 3", "1\t2,3" and "1 [2, 3]".
    for (char* next = line; has_only_numbers_ && !ends_line(*next); ++next) {
      if (*next == ',' || *next == ';' || *next == ':' || *next == '[' || *next == ']') *next = ' ';
    }
    char* const after = split_line(line, has_only_numbers_ ? blanks : delimiter_, ids);
    std::erase(ids, "");
    return after[-1] == '\r' && after[0] == '\n' ? after + 1 : after;
  }

 private:
  char delimiter_;
  bool has_only_numbers_;
};

/// Calls `take(ids, the number of the line, writer)` for each line that has ids.
template <class Take>
void scan_lists(Intake& intake, const ScanOptions& how, Take take) {
  std::vector<TextFile> files;
  std::vector<ListSplitter> splitters;
  for (const Source& part : intake.inputs.parts()) {
    TableHead head(intake.runtime.comm, part, intake.options.delimiter, max_list_bytes);
    if (head.start.starts_with("AdjacencyGraph"))
      throw bad_input("{}: this is Ligra's format, which sixhop does not read", part.name);
    if (intake.options.header == true && !head.lines.empty()) head.drop_lines(1);
    intake.ids_may_have_spaces = head.delimiter != blanks;
    files.push_back(head.file);
    splitters.emplace_back(head, intake.options);
  }
  intake.start_with_own_weights(false);
  intake.scan(files, how, [&](const LineBlock& block) {
    EdgeList::Writer& writer = intake.edges.writer();
    Fields ids;
    Count row = block.before.rows;
    for (char* line = block.text.data(); line < block.text.data() + block.text.size();) {
      row += is_comment_mark(Words(line).peek()) ? 0U : 1U;
      try {
        char* const next = splitters[block.file].split(line, ids);
        if (!ids.empty()) take(ids, row, writer);
        line = next;
      } catch (const BadLine& fault) {
        throw LineFault(block.file, block.offset_of(line), fault.what());
      }
    }
  });
}

}  // namespace

void read_adjacency_lists(Intake& intake) {
  scan_lists(intake, {.longest_line = max_list_bytes},
             [](Fields& ids, Count /*row*/, EdgeList::Writer& writer) {
               // In "ann: bo, cy" the first cell has two ids.
               std::string_view node = ids[0];
               if (const std::size_t colon = node.find(": "); colon != std::string_view::npos) {
                 if (colon + 2 < node.size()) ids.push_back(node.substr(colon + 2));
                 node = node.substr(0, colon);
               } else if (node.size() > 1 && node.ends_with(':')) {
                 node.remove_suffix(1);
               }
               if (ids.size() == 1) writer.add_node(node);
               for (const std::string_view other : std::span(ids).subspan(1))
                 writer.add(node, other);
             });
}

void read_groups(Intake& intake) {
  const bool has_sides = !intake.options.project;
  if (has_sides) intake.name_sides();
  const auto id_on = [&](std::size_t side, auto id) {
    return fmt::format("{}{}", has_sides ? Intake::side_prefixes.at(side) : "", id);
  };
  scan_lists(intake, {.longest_line = max_list_bytes, .survey = count_rows},
             [&](const Fields& members, Count row, EdgeList::Writer& writer) {
               const std::string group = id_on(1, row);
               for (const std::string_view member : members) writer.add(id_on(0, member), group);
             });
}

}  // namespace sixhop
