#include "sixhop/io/checkpoint/state_file.hpp"

#include <list>

#include "sixhop/engine/buffer.hpp"

namespace sixhop {
namespace {

std::string dataset(std::size_t level, std::string_view group, const std::string& name) {
  return fmt::format("programs/{}/{}/{}", level, group, name);
}

void write_array(SharedWriter& file, const std::string& name, Range mine, const KeptArray& array) {
  array.prepare(true);
  PerThread<Buffer<std::byte>> scratch;
  const std::size_t row_bytes = array.type.bytes();
  parallel_ranges(mine.size(), divide_up(huge_page_bytes / 2, row_bytes), [&](Range positions) {
    Buffer<std::byte>& rows = scratch.mine();
    rows.fit(positions.size() * row_bytes);
    array.read(positions, rows.data());
    file.write(name, mine.begin + positions.begin, {rows.data(), positions.size() * row_bytes});
  });
  array.finish(true);
}

}  // namespace

void write_state(const Runtime& runtime, const Json& identity, const Path& path,
                 const Path& shown) {
  const std::vector<ProgramState*>& programs = runtime.programs;
  SharedWriter file(runtime.comm, path, shown, checkpoint_format);
  Json running = Json::array();
  std::list<TextList> archives;
  for (std::size_t level = 0; level < programs.size(); ++level) {
    const ProgramState& program = *programs[level];
    running.push_back(
        {{"name", program.name}, {"ordinal", program.ordinal}, {"supersteps", program.supersteps}});
    for (const KeptArray& array : program.arrays) {
      file.declare(dataset(level, "arrays", array.name), array.type, array.rows->total());
    }
    for (const KeptValue& value : program.values) {
      TextList& archive = archives.emplace_back();
      if (runtime.comm.is_root()) archive.push_back(value.save());
      file.add_texts(dataset(level, "values", value.name), archive);
    }
    for (const KeptMessages& messages : program.messages) {
      file.add_texts(dataset(level, "messages", messages.name),
                     archives.emplace_back(messages.save()));
    }
  }
  file.attributes()["identity"] = to_text(identity);
  file.attributes()["running"] = to_text(running);
  file.attributes()["supersteps"] = runtime.supersteps;
  file.create();
  for (std::size_t level = 0; level < programs.size(); ++level) {
    for (const KeptArray& array : programs[level]->arrays) {
      write_array(file, dataset(level, "arrays", array.name),
                  array.rows->range(runtime.comm.rank()), array);
    }
  }
  file.finish();
}

SavedState::SavedState(const Comm& comm, const Path& path)
    : comm_(&comm),
      file_(comm, path, checkpoint_format),
      programs_(Json::parse(file_.text("running"))) {
  file_.verify();
}

bool SavedState::holds(std::size_t level, const ProgramState& program) const {
  const Json& saved = programs_.at(level);
  if (saved["ordinal"] != program.ordinal) return false;
  if (saved["name"] == program.name) return true;
  throw bad_input(
      "the checkpoint was taken in {}, but the job is now in {}; "
      "remove it to start again",
      to_text(saved["name"]), program.name);
}

void SavedState::restore(std::size_t level, ProgramState& program) const {
  program.supersteps = programs_.at(level)["supersteps"];
  const auto read_share = [&](const std::string& name) {
    return file_.read_texts(name,
                            even_part(file_.rows(name + "/ends"), comm_->rank(), comm_->size()));
  };
  for (const KeptValue& value : program.values) {
    value.load(comm_->concatenate(read_share(dataset(level, "values", value.name)).bytes()));
  }
  for (const KeptMessages& messages : program.messages) {
    messages.load(read_share(dataset(level, "messages", messages.name)));
  }
  for (const KeptArray& array : program.arrays) {
    array.prepare(false);
    file_.read(dataset(level, "arrays", array.name), array.type, array.rows->range(comm_->rank()),
               nullptr, array.write);
    array.finish(false);
  }
}

}  // namespace sixhop
