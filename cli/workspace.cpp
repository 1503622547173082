#include "sixhop/cli/workspace.hpp"

#include "sixhop/cli/slurm.hpp"
#include "sixhop/io/results/identity.hpp"
#include "sixhop/io/results/readable.hpp"
#include "sixhop/io/results/tables.hpp"
#include "sixhop/io/results/trace_file.hpp"

namespace sixhop {
namespace {

constexpr const char* trace_name = "trace.json";

Json job_identity(const CommandLine& command, const JobPlan& plan, Option::Effect effect) {
  Json options = command.options.values(effect);
  if (plan.is_random) options["seed"] = command.settings.seed;
  return {{"job", command.kind->name}, {"options", options}};
}

}  // namespace

Workspace::Workspace(Runtime& runtime, const CommandLine& command, const JobPlan& plan,
                     const std::vector<Path>& inputs)
    : runtime_(&runtime),
      settings_(&command.settings),
      takes_graph_(command.kind->takes_graph),
      inputs_(inputs),
      parts_(plan.parts),
      directory_(runtime.comm, settings_->directory.value_or("."), inputs),
      folder_(runtime, directory_.path() / "checkpoint", inputs),
      answer_identity_(job_identity(command, plan, Option::Effect::answer)),
      report_identity_(job_identity(command, plan, Option::Effect::report)),
      saved_(folder_.newest_state()) {
  std::vector<std::string> files = plan.tables;
  for (std::string& file : files) file = file_of(file);
  for (const std::string& plot : plan.plots) files.push_back(plot + ".svg");
  files.append_range(plan.files);
  if (plan.page) files.push_back(*plan.page);
  if (settings_->trace) files.emplace_back(trace_name);
  directory_.require_free(files);
  require_same_job();
}

std::string Workspace::file_of(const std::string& table) const {
  return table + "." + settings_->tables;
}

void Workspace::require_same_job() {
  const std::string change = saved_ ? difference(saved_->identity(), answer_identity_) : "";
  if (settings_->overwrite) {
    if (!change.empty()) saved_.reset();
    return;
  }
  if (!change.empty()) {
    throw bad_input(
        "{} holds a checkpoint of {}; run that job to finish it, or give --overwrite to "
        "drop it, or another -o",
        folder_.path().string(), change);
  }
  directory_.require_same(report_identity_);
  for (const std::string& part : parts_) {
    if (!saved_) directory_.require_same(report_identity_, part);
  }
}

void Workspace::clear_parts() {
  if (!parts_.empty()) directory_.clear();
  for (const std::string& part : parts_) {
    const Path folder = directory_.path() / part;
    if (!runtime_->comm.any(runtime_->comm.is_root() && exists(folder / ".sixhop"))) continue;
    OutputDirectory(runtime_->comm, folder, inputs_).clear();
    runtime_->comm.on_root([&] { OutputDirectory::remove_if_unused(folder); });
  }
}

void Workspace::begin(const Graph& graph, const GraphSource& source, Console& console,
                      const Stopwatch& job_clock) {
  if (takes_graph_) report_identity_["graph"] = answer_identity_["graph"] = graph_identity(graph);
  require_same_job();
  resumed_ = saved_.has_value();
  if (saved_) {
    console.say(fmt::format("resuming after superstep {}", with_commas(saved_->supersteps())));
  } else {
    folder_.remove_states();
    if (settings_->overwrite) clear_parts();
  }
  Checkpointer::Setup setup{answer_identity_, std::exchange(saved_, std::nullopt),
                            settings_->schedule, job_clock};
  if (!settings_->has_time_limit)
    setup.schedule.time_limit_s = job_clock.seconds() + slurm_seconds_left(runtime_->comm);
  if (source.worth_keeping()) {
    setup.keep_graph = [this, &graph, &source] { folder_.keep_graph(graph, source.origin()); };
    setup.keep_graph_s = source.load_s() / 2;
  }
  checkpointer_.emplace(*runtime_, folder_, std::move(setup));
}

void Workspace::stage(const Report& report, const JobPlan& plan) {
  for (const std::string& name : plan.files) {
    const Path staged = directory_.stage(name);
    // The checkpoints need their copy until the results are in.
    runtime_->comm.on_root([&] { duplicate(folder_.growing_file(name), staged); });
  }
  stage_in(directory_, report);
}

void Workspace::write_part(const std::string& name, const Report& report, Json summary) {
  OutputDirectory folder(runtime_->comm, directory_.path() / name, inputs_);
  stage_in(folder, report);
  summary["graph"]["fingerprint"] = report_identity_["graph"]["fingerprint"];
  summary["part_of"] = report_identity_;
  folder.commit(summary);
}

void Workspace::stage_in(OutputDirectory& directory, const Report& report) const {
  for (const Table& table : report.tables) {
    runtime_->progress("writing", std::nullopt);
    const std::string name = file_of(table.name);
    if (settings_->tables == "h5") {
      write_hdf5(runtime_->comm, table, directory.stage(name), directory.path() / name);
    } else {
      write_tsv(runtime_->comm, table, directory.stage(name), directory.path() / name);
    }
  }
  for (const Plot& plot : report.plots) {
    const std::string name = plot.name + ".svg";
    const Path staged = directory.stage(name);
    runtime_->comm.on_root([&] { write_text(staged, draw_svg(plot), directory.path() / name); });
  }
}

void Workspace::commit(Json& summary, const Report& report, const JobPlan& plan) {
  summary["options"] = report_identity_["options"];
  if (takes_graph_) summary["graph"]["fingerprint"] = report_identity_["graph"]["fingerprint"];
  summary["run"]["resumed"] = resumed_;
  if (checkpointer_) {
    summary["run"]["checkpoints"] = checkpointer_->taken();
    summary["run"]["checkpoint_s"] = checkpointer_->seconds();
  }
  if (const Trace* const trace = runtime_->trace)
    write_trace(runtime_->comm, *trace, directory_.stage(trace_name),
                directory_.path() / trace_name);
  if (plan.page) {
    const Path staged = directory_.stage(*plan.page);
    runtime_->comm.on_root(
        [&] { write_text(staged, report.page(summary), directory_.path() / *plan.page); });
  }
  directory_.commit(summary);
  folder_.remove_all();
}

}  // namespace sixhop
