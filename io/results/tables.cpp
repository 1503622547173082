#include "sixhop/io/results/tables.hpp"

#include <list>

#include "sixhop/io/text/text_writer.hpp"

namespace sixhop {
namespace {

constexpr std::size_t block_rows = 32768;

void add_cell(TextBlock& text, const Column& column, std::size_t row, bool starts_line) {
  if (const auto* integers = std::get_if<Column::Integers>(&column.cells)) {
    text.add((*integers)(row));
  } else if (const auto* reals = std::get_if<Column::Reals>(&column.cells)) {
    text.add((*reals)(row));
  } else {
    text.add_field(std::get<Column::Texts>(column.cells)(row), '\t', starts_line);
  }
}

template <class Number>
void write_numbers(SharedWriter& file, const std::string& name, Range rows,
                   const std::function<Number(std::size_t)>& cell) {
  parallel_ranges(rows.size(), 8 * block_rows, [&](Range part) {
    std::vector<Number> values(part.size());
    for (std::size_t at = 0; at < values.size(); ++at) values[at] = cell(part.begin + at);
    file.write_rows(name, rows.begin + part.begin, values.data(), values.size());
  });
}

}  // namespace

void write_tsv(const Comm& comm, const Table& table, const Path& path, const Path& shown,
               std::string_view comment) {
  const auto add_line = [&](TextBlock& text, auto add_one) {
    for (const Column& column : table.columns) {
      add_one(column, &column == &table.columns.front());
      text.add(&column == &table.columns.back() ? '\n' : '\t');
    }
  };
  TextBlock header;
  add_line(header,
           [&](const Column& column, bool first) { header.add_field(column.name, '\t', first); });
  SharedText file(comm, path, shown);
  file.append(fmt::format("{}{}", comment, header.text()));
  file.append(divide_up(table.rows, block_rows), [&](std::size_t block, TextBlock& text) {
    const std::size_t end = std::min(table.rows, (block + 1) * block_rows);
    for (std::size_t row = block * block_rows; row < end; ++row) {
      add_line(text, [&](const Column& column, bool first) { add_cell(text, column, row, first); });
    }
  });
  file.sync();
}

void write_hdf5(const Comm& comm, const Table& table, const Path& path, const Path& shown) {
  const Partition rows = Partition::of_counts(comm, table.rows);
  SharedWriter file(comm, path, shown, table_format);
  std::list<TextList> texts;
  Json names = Json::array();
  for (const Column& column : table.columns) {
    names.push_back(column.name);
    if (const auto* cell = std::get_if<Column::Texts>(&column.cells)) {
      TextList& list = texts.emplace_back();
      for (std::size_t row = 0; row < table.rows; ++row) list.push_back((*cell)(row));
      file.add_texts(column.name, list);
    } else {
      const bool real = std::holds_alternative<Column::Reals>(column.cells);
      file.declare(column.name, real ? number_type<double>() : number_type<Count>(), rows.total());
    }
  }
  file.attributes()["columns"] = to_text(names);
  file.create();
  for (const Column& column : table.columns) {
    if (const auto* integers = std::get_if<Column::Integers>(&column.cells)) {
      write_numbers(file, column.name, rows.range(comm.rank()), *integers);
    } else if (const auto* reals = std::get_if<Column::Reals>(&column.cells)) {
      write_numbers(file, column.name, rows.range(comm.rank()), *reals);
    }
  }
  file.finish();
}

}  // namespace sixhop
