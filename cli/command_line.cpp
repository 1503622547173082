#include "sixhop/cli/command_line.hpp"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <CLI/CLI.hpp>

#include "sixhop/cli/manual.hpp"
#include "sixhop/cli/version.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

std::string shell_text(const std::vector<std::string>& words) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view("_-+=/.,:@%").contains(static_cast<char>(byte));
  };
  return absl::StrJoin(words, " ", [&](std::string* text, const std::string& word) {
    *text += !word.empty() && std::ranges::all_of(word, is_plain)
                 ? word
                 : "'" + absl::StrReplaceAll(word, {{"'", "'\\''"}}) + "'";
  });
}

std::string overview(const std::string& program, std::span<const JobKind> kinds) {
  std::string text = fmt::format(
      "Measures graphs, on one host or many.\n\nUsage: [mpirun -np N] {} JOB GRAPH... "
      "[options]\n\nJobs:\n",
      program);
  for (const JobKind& kind : kinds)
    text += fmt::format("  {:<16}{}\n", kind.name, kind.description);
  return text + fmt::format("\n'{} JOB --help' lists the options of a job.\n", program);
}

void add_to_parser(CLI::App& parser, Option& option) {
  const std::string names = option.spelling() + (option.replaces_graph ? ",FILE" : "");
  // A job's own option keeps its name when a later release gives that to every job.
  if (parser.get_option_no_throw("--" + option.name) != nullptr) return;
  const auto set = [&option](const std::string& text) {
    try {
      option.set(text);
      option.given = true;
    } catch (const Error& error) {
      throw bad_input("--{}: {}", option.name, error.what());
    }
  };
  CLI::Option* const added =
      option.placeholder.empty()
          ? parser.add_flag_callback(
                names, [set] { set(""); }, option.help)
          : parser.add_option_function<std::string>(names, set, option.full_help());
  added->option_text(option.placeholder.empty() ? " " : option.placeholder);
  added->required(option.is_required)->group(option.group);
  if (option.is_repeatable) added->trigger_on_parse();
  for (const std::string& other : option.excluded) added->excludes("--" + other);
}

}  // namespace

CommandLine::CommandLine(std::span<const JobKind> kinds, const std::vector<std::string>& words)
    : text(shell_text(words)) {
  std::string program = Path(words[0]).filename().string();
  std::span<const std::string> rest = std::span(words).subspan(1);
  if (!rest.empty() && rest[0] == "--version") {
    reply = fmt::format("sixhop {}\n", version());
    return;
  }
  if (rest.size() == 1 && rest[0] == "--manual" && kinds.size() > 1) {
    reply = manual_page(program, kinds);
    return;
  }
  const JobKind* chosen = kinds.data();
  if (kinds.size() > 1) {
    if (rest.empty()) throw bad_input("name a job\n\n{}", overview(program, kinds));
    if (rest[0] == "--help" || rest[0] == "-h" || rest[0] == "help") {
      reply = overview(program, kinds);
      return;
    }
    const auto found = std::ranges::find(kinds, rest[0], &JobKind::name);
    if (found == kinds.end()) {
      throw bad_input("there is no job {}\n\n{}", in_quotes(rest[0]), overview(program, kinds));
    }
    chosen = &*found;
    program += " " + chosen->name;
    rest = rest.subspan(1);
  }

  parse(*chosen, program, rest);
}

void CommandLine::parse(const JobKind& chosen, const std::string& program,
                        std::span<const std::string> rest) {
  CLI::App parser(chosen.description, program);
  parser.get_formatter()->column_width(32);
  if (chosen.takes_graph) {
    parser
        .add_option(
            "GRAPH", settings.graphs,
            "Files, a directory of part files, - for standard input, or such as gen:kron,scale=20")
        ->required()
        ->option_text("...");
  } else {
    settings.graphs = {"gen:grid,side=1"};
  }
  chosen.job->declare(options);
  settings.declare(options, chosen.takes_graph);
  for (Option& option : options.all()) add_to_parser(parser, option);
  try {
    parser.parse(std::vector(rest.rbegin(), rest.rend()));
  } catch (const CLI::CallForHelp&) {
    reply = parser.help();
    return;
  } catch (const CLI::ParseError& error) {
    throw bad_input("{}; see '{} --help'", printable(error.what()), program);
  }
  if (settings.directory == "") throw bad_input("-o needs the name of a directory");
  for (const Option& option : options.all()) {
    if (option.given && option.is_for_directory && !settings.directory) {
      throw bad_input("--{} needs a directory to write to; give -o DIR", option.name);
    }
  }
  kind = &chosen;
}

}  // namespace sixhop
