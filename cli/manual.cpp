#include "sixhop/cli/manual.hpp"

#include <absl/strings/str_replace.h>

#include "sixhop/cli/settings.hpp"
#include "sixhop/cli/version.hpp"

namespace sixhop {
namespace {

std::string roff(const std::string& text) {
  return "\\&" + absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}});
}

std::string list_options(const Options& options, bool with_headings) {
  std::string text;
  std::string heading;
  for (const Option& option : options.all()) {
    if (with_headings && option.group != heading)
      text += ".SS " + roff(heading = option.group) + '\n';
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.spelling()),
                        roff(option.placeholder), roff(option.full_help()));
  }
  return text;
}

}  // namespace

std::string manual_page(const std::string& program, std::span<const JobKind> kinds) {
  std::string text = fmt::format(R"(.TH {0} 1 "" "sixhop {1}"
.SH NAME
{0} \- measure graphs, on one host or many
.SH SYNOPSIS
[mpirun \-np \fIN\fR] \fB{0}\fR \fIJOB GRAPH\fR... [\fIoptions\fR]
.SH DESCRIPTION
\fIGRAPH\fR is files, a directory of part files, \- for standard input, a graph store,
or a generated graph such as gen:kron,scale=20.
With \fB\-o\fR a job takes checkpoints, and running the same command again resumes it.
.SH JOBS
)",
                                 program, version());
  for (const JobKind& kind : kinds) {
    Options options;
    kind.job->declare(options);
    text += fmt::format(".SS {}\n{}.\n{}", roff(kind.name), roff(kind.description),
                        list_options(options, false));
  }
  Settings settings;
  Options common;
  settings.declare(common);
  return text + ".SH OPTIONS OF EVERY JOB\n" + list_options(common, true) + R"(.SH EXIT STATUS
0 done; 1 failed (I/O or memory); 2 bad usage or input; 3 did not converge; 75 stopped with a checkpoint.
.SH SEE ALSO
The pages in share/doc/sixhop/docs define every figure and format.
)";
}

}  // namespace sixhop
