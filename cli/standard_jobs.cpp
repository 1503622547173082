#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/program.hpp"

namespace sixhop {

std::vector<JobKind> standard_jobs() {
  return {info_job(),       convert_job(), pagerank_job(), bfs_job(),  distances_job(),
          components_job(), cores_job(),   removal_job(),  walk_job(), mixing_job(),
          sample_job(),     search_job(),  attrition_job()};
}

}  // namespace sixhop
