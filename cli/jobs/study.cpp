#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "sixhop/algorithms/models/comparison.hpp"
#include "sixhop/cli/jobs/estimates.hpp"
#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/engine/supersteps.hpp"
#include "sixhop/io/report/report_page.hpp"
#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

/// One job of a study. Its options point into it, so it stays where it is made.
struct Stage {
  Stage(const JobKind& kind, const std::string& other_name = "")
      : name(other_name.empty() ? kind.name : other_name), job(kind.job) {
    job->declare(options);
  }

  Option& option(std::string_view key) {
    return *std::ranges::find(options.all(), key, &Option::name);
  }
  /// Sets an option that the user has not.
  void prefer(std::string_view key, Count value) {
    if (!option(key).given) option(key).set(std::to_string(value));
  }

  std::string name;
  std::shared_ptr<Job> job;
  Options options;
  bool is_chosen = true;
};

constexpr std::string_view strong_stage = "strong-components";

/// What the options are must not depend on the ranks, or the answer would.
void fit_effort(Stage& stage, const Graph& graph) {
  const Count sweep = graph.arc_count() + 50 * graph.node_count();
  if (stage.name == "clustering" && !affords_triangles(graph) && !stage.option("count-arcs").given)
    stage.prefer("wedges", 10'000'000);
  if (stage.name == "distances" && graph.facts().edges > 300'000'000 &&
      stage.option("method").value() == "bfs")
    stage.prefer("sources", 128);
  if (stage.name == "mixing") {
    const Count sweeps = std::clamp<Count>(40'000'000'000 / sweep, 100, 100'000);
    stage.prefer("max-iterations", sweeps);
    stage.prefer("max-steps", std::min<Count>(sweeps / 2, 10'000));
  }
}

class StudyJob : public Job {
 public:
  /// A checkpoint counts the stages that are done, so a new one goes last.
  StudyJob() {
    stages_.emplace_back(degrees_job());
    stages_.emplace_back(components_job());
    stages_.emplace_back(components_job(), std::string(strong_stage)).option("strong").set("");
    for (const JobKind& kind : {clustering_job(), cores_job(), distances_job(), removal_job(),
                                pagerank_job(), mixing_job(), models_job(), communities_job(true)})
      stages_.emplace_back(kind);
  }

 private:
  void declare(Options& options) override {
    options.add(
        "only", "JOB,...", only_,
        fmt::format("Run only some of: {}", fmt::join(map_list(stages_, &Stage::name), ", ")));
    for (Stage& stage : stages_) {
      options.start_group("Options of " + stage.name);
      for (const Option& own : stage.options.all()) {
        if (std::ranges::count(options.all(), own.name, &Option::name) > 0) continue;
        Option& shared = options.add_custom(
            own.name, own.placeholder, own.help,
            [this, key = own.name](const std::string& text) { pass_on(key, text); });
        shared.value = own.value;
        shared.is_input_file = own.is_input_file;
        shared.excluded = own.excluded;
      }
    }
  }

  /// An option goes to every job that has it.
  void pass_on(const std::string& key, const std::string& text) {
    for (Stage& stage : stages_) {
      if (std::ranges::count(stage.options.all(), key, &Option::name) == 0) continue;
      stage.option(key).set(text);
      stage.option(key).given = true;
    }
  }

  void choose_stages() {
    const std::vector<std::string> names =
        absl::StrSplit(only_.value_or(""), ',', absl::SkipEmpty());
    for (const std::string& name : names) {
      if (std::ranges::count(stages_, name, &Stage::name) > 0) continue;
      throw bad_input("--only: expected some of {}, not {}",
                      fmt::join(map_list(stages_, &Stage::name), ", "), in_quotes(name));
    }
    for (Stage& stage : stages_)
      stage.is_chosen = !only_ || std::ranges::count(names, stage.name) > 0;
    Stage& models = *std::ranges::find(stages_, "models", &Stage::name);
    if (models.option("models").given) models.is_chosen = models.option("models").value() != "none";
    if (stages_[1].is_chosen && stages_[1].option("strong").given) stages_[2].is_chosen = false;
    if (std::ranges::none_of(stages_, &Stage::is_chosen)) throw bad_input("--only: name a job");
  }

  void plan(const JobContext& context, JobPlan& plan) override {
    choose_stages();
    plan.needs_direction = plan.takes_weights = false;
    plan.is_random = true;
    plan.page = "report.html";
    plan.parts = map_list(stages_, &Stage::name);
    for (Stage& stage : stages_) {
      if (!stage.is_chosen) continue;
      JobPlan own{.load = plan.load};
      stage.job->plan(context, own);
      plan.needs_direction |= own.needs_direction;
      plan.takes_weights |= own.takes_weights;
    }
  }

  Report run(const Graph& graph, const JobContext& context) override {
    std::vector<Stage*> chosen;
    for (Stage& stage : stages_) {
      const bool repeats_weak = stage.name == strong_stage && !graph.directed() && !only_;
      if (stage.is_chosen && !repeats_weak) chosen.push_back(&stage);
    }
    std::size_t done = 0;
    // JSON, since it is also the form in which the report takes them.
    std::string findings = R"({"results": {}, "plots": {}, "notes": [], "status": 0})";
    Supersteps steps(graph, "study");
    steps.keep("done", done);
    steps.keep("findings", findings);
    steps.save_each_step();
    steps.run([&] {
      Json all = Json::parse(findings);
      run_stage(*chosen[done], graph, context, all);
      findings = to_text(all);
      steps.set_progress(static_cast<double>(++done) / static_cast<double>(chosen.size()));
      return done < chosen.size();
    });
    const Json all = Json::parse(findings);
    for (const Json& note : all["notes"]) graph.runtime().note(note.get<std::string>());
    const Json input{{"isolated", graph.facts().isolated}, {"records", graph.facts().records}};
    return {.result = all["results"],
            .status = all["status"].get<Status>(),
            .page = [plots = all["plots"], input](const Json& summary) {
              return report_page(summary, input, plots);
            }};
  }

  static void run_stage(Stage& stage, const Graph& graph, const JobContext& context, Json& all) {
    fit_effort(stage, graph);
    try {
      Report report;
      context.comm.together([&] {
        const Stopwatch clock;
        report = stage.job->run(graph, context);
        if (!context.write_part) return;
        const double compute_s = clock.seconds();
        for (Plot& plot : report.plots) {
          if (context.comm.is_root())
            all["plots"][stage.name][plot.name] = plot.svg = draw_svg(plot);
        }
        context.write_part(stage.name, report, stage.options.values(Option::Effect::report),
                           compute_s);
      });
      all["results"][stage.name] = report.result;
      // The study's own limit on effort is no failure, and the report marks the figure.
      const bool was_limited = stage.name == "mixing" && !stage.option("max-iterations").given;
      if (!was_limited && all["status"] == Status::done) all["status"] = report.status;
    } catch (const Error& error) {
      if (error.status() == Status::stopped) throw;
      add_undefined(all["results"], stage.name, fmt::format("it failed: {}", error.what()));
      all["status"] = error.status();
      all["notes"].push_back(fmt::format("{} failed: {}", stage.name, error.what()));
      graph.runtime().note(all["notes"].back().get<std::string>());
    }
  }

  std::deque<Stage> stages_;
  std::optional<std::string> only_;
};

}  // namespace

JobKind study_job() {
  return {"study", "Run the usual jobs, compare with models, and write a report",
          std::make_shared<StudyJob>()};
}

}  // namespace sixhop
