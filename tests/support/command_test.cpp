#include "sixhop/tests/support/command_test.hpp"

#include <absl/strings/str_split.h>

#include <sstream>

#include "sixhop/cli/program.hpp"

namespace sixhop {

namespace fs = std::filesystem;

void CommandTest::SetUp() {
  home_ = fs::current_path();
  scratch_ = fs::temp_directory_path() / ("sixhop-test-" + unique_word(world()));
  world().on_root([&] { make_directory(scratch_); });
  fs::current_path(scratch_);
}

void CommandTest::TearDown() {
  fs::current_path(home_);
  world().barrier();
  world().on_root([&] { discard(scratch_); });
}

void CommandTest::write(const Path& file, const std::string& text) {
  world().barrier();
  world().on_root([&] {
    make_directory(absolute(file).parent_path());
    write_text(file, text);
  });
}

void CommandTest::flip_bit(const Path& file, Count offset) {
  std::string bytes = read_text(file);
  bytes.at(offset) ^= 4;
  write(file, bytes);
}

void CommandTest::bring(const Path& from_source) {
  const char* const source = std::getenv("SIXHOP_SOURCE");
  world().on_root([&] {
    fs::copy((source != nullptr ? source : Path(__FILE__).parent_path() / "../..") / from_source,
             from_source.filename(), fs::copy_options::recursive);
  });
}

Reply CommandTest::sixhop(const std::string& command, std::size_t ranks) {
  const std::vector<std::string> words =
      absl::StrSplit("sixhop " + command, ' ', absl::SkipEmpty());
  std::ostringstream output;
  std::ostringstream errors;
  Status status = Status::done;
  world().barrier();
  on_first_ranks(ranks, [&](const Comm& comm) {
    status = run_command(comm, standard_jobs(), words, output, errors);
    EXPECT_EQ(comm.min(status), comm.max(status));
  });
  return {static_cast<int>(world().max(status)), world().concatenate(output.str()),
          world().concatenate(errors.str())};
}

Json CommandTest::summary(const std::string& command) {
  const Reply reply = sixhop(command + " --json");
  EXPECT_EQ(reply.status, 0) << command << "\n" << reply.errors;
  return Json::parse(reply.output);
}

Json CommandTest::stepwise_summary(const std::string& command) {
  for (std::size_t run = 0; run < 1000; ++run) {
    const Reply reply =
        sixhop(command + " --time-limit 0s --json", 1 + (run * 5 + 1) % world().size());
    if (reply.status == 75) continue;
    EXPECT_EQ(reply.status, 0) << command << "\n" << reply.errors;
    Json result = Json::parse(reply.output);
    // One rank can finish some jobs in one superstep.
    EXPECT_EQ(result["run"]["resumed"], run > 0 || world().size() > 1);
    return result;
  }
  throw std::runtime_error("the job makes no progress: " + command);
}

void CommandTest::expect_same_across_resumes(const std::string& command) {
  const Reply whole = sixhop(command + " --overwrite -o whole --json", 1);
  ASSERT_EQ(whole.status, 0) << whole.errors;
  EXPECT_EQ(Json::parse(whole.output)["result"],
            stepwise_summary(command + " --overwrite -o parts")["result"])
      << command;
  for (const Path& file : fs::directory_iterator("whole")) {
    if (file.extension() != ".tsv" && file.extension() != ".txt") continue;
    EXPECT_EQ(read_text(file), read_text("parts" / file.filename())) << command;
  }
}

testing::AssertionResult CommandTest::refused(const std::string& command, const std::string& text,
                                              int status) {
  const Reply reply = sixhop(command);
  if (reply.status != status || reply.errors.find("error: ") != reply.errors.rfind("error: ")) {
    return testing::AssertionFailure() << "status " << reply.status << ": " << reply.errors;
  }
  return has_text(reply.errors, text);
}

std::vector<std::string> CommandTest::column(const Path& table, const std::string& name) {
  const std::vector<std::string> lines = absl::StrSplit(read_text(table), '\n', absl::SkipEmpty());
  const std::vector<std::string> names = absl::StrSplit(lines.at(0), '\t');
  const auto at = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  std::vector<std::string> cells;
  for (const std::string& line : std::span(lines).subspan(1)) {
    const std::vector<std::string> row = absl::StrSplit(line, '\t');
    cells.push_back(row.at(at));
  }
  return cells;
}

std::vector<double> CommandTest::numbers(const Path& table, const std::string& name) {
  std::vector<double> values;
  for (const std::string& cell : column(table, name)) values.push_back(std::stod(cell));
  return values;
}

testing::AssertionResult near(const std::vector<double>& got, const std::vector<double>& expected,
                              double tolerance) {
  if (std::ranges::equal(got, expected, [&](double left, double right) {
        return left == right || std::abs(left - right) <= tolerance;
      })) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << testing::PrintToString(got) << " is not near " << testing::PrintToString(expected);
}

testing::AssertionResult has_text(const std::string& text, const std::string& part) {
  if (text.contains(part)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << part << "' is not in: " << text;
}

}  // namespace sixhop
