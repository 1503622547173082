#include "sixhop/cli/jobs/jobs.hpp"
#include "sixhop/cli/program.hpp"

namespace sixhop {

std::vector<JobKind> standard_jobs() {
  return {study_job(),         info_job(),        convert_job(),   degrees_job(),
          components_job(),    clustering_job(),  cores_job(),     bfs_job(),
          distances_job(),     removal_job(),     pagerank_job(),  link_features_job(),
          betweenness_job(),   communities_job(), draw_job(),      predict_labels_job(),
          predict_links_job(), recommend_job(),   correlate_job(), models_job(),
          walk_job(),          mixing_job(),      sample_job(),    search_job(),
          attrition_job(),     power_law_job()};
}

}  // namespace sixhop
