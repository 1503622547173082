#include "sixhop/cli/run.hpp"

#include <absl/cleanup/cleanup.h>

#include "sixhop/cli/graph_source.hpp"
#include "sixhop/cli/laps.hpp"
#include "sixhop/cli/slurm.hpp"
#include "sixhop/cli/version.hpp"
#include "sixhop/cli/workspace.hpp"
#include "sixhop/engine/host.hpp"
#include "sixhop/engine/memory.hpp"
#include "sixhop/io/results/identity.hpp"
#include "sixhop/io/results/readable.hpp"

namespace sixhop {
namespace {

void take_share_of_host(const Comm& comm, const Settings& settings, Console& console) {
  HostShare share = find_host_share(comm);
  fit_to_slurm(share);
  set_thread_count(static_cast<int>(settings.threads.value_or(static_cast<Count>(share.threads))));
  set_memory_budget(settings.memory_bytes.value_or(share.memory_bytes));
  const bool bound_by_mpirun = std::getenv("OMPI_MCA_orte_bound_at_launch") != nullptr;
  if (bound_by_mpirun && share.idle_cores > 0 && settings.threads != Count{1} && !settings.quiet) {
    console.say(fmt::format("mpirun's binding leaves {} idle; give it --bind-to none to use all",
                            counted(static_cast<Count>(share.idle_cores), "core")));
  }
}

JobPlan make_plan(const CommandLine& command, const JobContext& context) {
  JobPlan plan{.load = command.settings.load};
  if (plan.load.events.half_life_s && command.settings.rewire)
    throw bad_input("--rewire drops weights, so it excludes --half-life");
  if (plan.load.events.half_life_s && !plan.load.weight) plan.load.weight = "count";
  command.kind->job->plan(context, plan);
  if (plan.load.weight && !plan.takes_weights) {
    throw bad_input("--{}: {} takes no account of weights",
                    command.settings.load.weight ? "weight" : "half-life", command.kind->name);
  }
  plan.load.mention_weights = plan.takes_weights;
  return plan;
}

Json describe_graph(const Graph& graph, const GraphSource& source) {
  const GraphFacts& facts = graph.facts();
  Json described{{"nodes", facts.nodes},
                 {"edges", facts.edges},
                 {"directed", facts.ambiguous() ? Json() : Json(facts.directed)},
                 {"directed_reason", source.direction_reason(graph)},
                 {"weighted", graph.weighted()},
                 {"self_loops", facts.self_loops},
                 {"repeats_merged", facts.repeats_merged},
                 {"reverse_listings", facts.reverse_listings}};
  if (facts.nodes_left_out + facts.edges_left_out > 0) {
    described["left_out"] = {{"nodes", facts.nodes_left_out}, {"edges", facts.edges_left_out}};
  }
  return described;
}

Json describe_run(const Runtime& runtime, const CommandLine& command) {
  return {{"version", version()},
          {"command", command.text},
          {"inputs", command.kind->takes_graph ? Json(command.settings.graphs) : Json::array()},
          {"seed", command.settings.seed},
          {"ranks", runtime.comm.size()},
          {"threads", runtime.comm.max(thread_count())},
          {"supersteps", runtime.supersteps}};
}

Json describe_costs(const Comm& comm, const Laps::Lap& compute) {
  return {{"peak_memory_bytes", comm.sum(peak_resident_bytes())},
          {"bytes_sent", comm.sum(compute.bytes_sent)},
          {"work_s", comm.sum(compute.work_s)},
          {"wait_s", comm.sum(compute.wait_s)},
          {"busiest_rank",
           {{"peak_memory_bytes", comm.max(peak_resident_bytes())},
            {"bytes_sent", comm.max(compute.bytes_sent)},
            {"work_s", comm.max(compute.work_s)}}}};
}

}  // namespace

Outcome run_job(const Comm& comm, const CommandLine& command, Console& console,
                const Stopwatch& job_clock) {
  const Settings& settings = command.settings;
  take_share_of_host(comm, settings, console);
  const absl::Cleanup lift_budget = [] { set_memory_budget(0); };
  Runtime runtime(comm);
  runtime.observer = &console;
  Trace trace(comm);
  if (settings.trace) runtime.trace = &trace;
  Laps laps(comm, trace);

  GraphSource source(runtime, settings);
  JobContext context{comm, settings.seed, settings.overwrite, settings.directory.has_value(),
                     command.options.input_files()};
  for (const Path& input : context.inputs) shared_file_size(comm, input);
  std::ranges::copy(source.files(), std::back_inserter(context.inputs));
  const JobPlan plan = make_plan(command, context);
  std::optional<Workspace> workspace;
  if (settings.directory) {
    workspace.emplace(runtime, command, plan, context.inputs);
    context.growing_file = [&](const std::string& name) {
      return workspace->checkpoints().growing_file(name);
    };
  }

  const Graph graph =
      source.load(plan.load, plan.needs_direction, workspace ? &workspace->checkpoints() : nullptr);
  if (workspace) {
    workspace->begin(graph, source, console, job_clock);
    context.write_part = [&](const std::string& name, const Report& part, const Json& options,
                             double seconds) {
      Json summary{{"job", name},
                   {"graph", describe_graph(graph, source)},
                   {"result", part.result},
                   {"run", describe_run(runtime, command)},
                   {"options", options}};
      summary["run"]["compute_s"] = comm.max(seconds);
      workspace->write_part(name, part, std::move(summary));
    };
  }
  const double load_s = laps.end("load").seconds;

  const Report report = command.kind->job->run(graph, context);
  const Laps::Lap compute = laps.end("compute");
  if (workspace) workspace->stage(report, plan);
  const double compute_s = command.kind->only_writes ? 0 : compute.seconds;
  const double write_s = laps.end("write").seconds + (compute.seconds - compute_s);
  if (!trace.is_whole())
    runtime.note(fmt::format("the trace has only the first {} supersteps", Trace::most_spans));

  Json summary{{"job", command.kind->name},
               {"graph", command.kind->takes_graph ? describe_graph(graph, source) : Json()},
               {"result", report.result},
               {"notes", console.notes()}};
  Json& run = summary["run"] = describe_run(runtime, command);
  run.update(
      {{"resumed", false}, {"load_s", load_s}, {"compute_s", compute_s}, {"write_s", write_s}});
  run.update(describe_costs(comm, compute));
  if (workspace) workspace->commit(summary, report, plan);
  return {std::move(summary), report.status};
}

}  // namespace sixhop
