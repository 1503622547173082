#pragma once

#include "sixhop/cli/job.hpp"

namespace sixhop {

[[nodiscard]] JobKind attrition_job();
[[nodiscard]] JobKind betweenness_job();
[[nodiscard]] JobKind bfs_job();
[[nodiscard]] JobKind clustering_job();
[[nodiscard]] JobKind communities_job(bool is_in_study = false);
[[nodiscard]] JobKind components_job();
[[nodiscard]] JobKind convert_job();
[[nodiscard]] JobKind cores_job();
[[nodiscard]] JobKind correlate_job();
[[nodiscard]] JobKind degrees_job();
[[nodiscard]] JobKind distances_job();
[[nodiscard]] JobKind draw_job();
[[nodiscard]] JobKind info_job();
[[nodiscard]] JobKind link_features_job();
[[nodiscard]] JobKind mixing_job();
[[nodiscard]] JobKind models_job();
[[nodiscard]] JobKind pagerank_job();
[[nodiscard]] JobKind power_law_job();
[[nodiscard]] JobKind predict_labels_job();
[[nodiscard]] JobKind predict_links_job();
[[nodiscard]] JobKind recommend_job();
[[nodiscard]] JobKind removal_job();
[[nodiscard]] JobKind sample_job();
[[nodiscard]] JobKind search_job();
[[nodiscard]] JobKind study_job();
[[nodiscard]] JobKind walk_job();

}  // namespace sixhop
