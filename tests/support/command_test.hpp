#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "sixhop/io/file.hpp"
#include "sixhop/io/json.hpp"
#include "sixhop/tests/support/ranks.hpp"

namespace sixhop {

struct Reply {
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs sixhop's command line on all ranks, in a scratch directory. Every call is collective, and
/// gives all ranks the same answer. A command's words are parted by spaces.
class CommandTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  static void write(const Path& file, const std::string& text);
  static void flip_bit(const Path& file, Count offset);
  static Reply sixhop(const std::string& command, std::size_t ranks = world().size());
  /// The summary of a command that must succeed.
  static Json summary(const std::string& command);
  /// The same, but stopped after every superstep and resumed on another number of ranks.
  static Json stepwise_summary(const std::string& command);
  /// Expects the same result and tables from one run as from one that is resumed at every step.
  static void expect_same_across_resumes(const std::string& command);
  /// Whether the command ends with `status` and one message that has `text` in it.
  static testing::AssertionResult refused(const std::string& command, const std::string& text,
                                          int status = 2);

  static std::vector<std::string> column(const Path& table, const std::string& name);
  static std::vector<double> numbers(const Path& table, const std::string& name);
  /// Copies a file or folder of the project here, under its own name.
  static void bring(const Path& from_source);

 private:
  Path home_;
  Path scratch_;
};

testing::AssertionResult near(const std::vector<double>& got, const std::vector<double>& expected,
                              double tolerance);
testing::AssertionResult has_text(const std::string& text, const std::string& part);

}  // namespace sixhop
