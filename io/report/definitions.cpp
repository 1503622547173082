#include "sixhop/io/report/definitions.hpp"

#include <array>

namespace sixhop {
namespace {

constexpr auto all_definitions = std::to_array<Definition>({
    {"nodes", "Nodes", "The distinct ids of the input, with those that it declares without edges."},
    {"edges", "Edges",
     "The distinct pairs that are joined, loops included. In a directed graph they are arcs, and "
     "an arc and its reverse are two."},
    {"records", "Records",
     "The edges as the input lists them, before repeats and reverse listings are merged."},
    {"repeats_merged", "Repeats merged", "Records that list an edge once more."},
    {"reverse_listings", "Reverse listings",
     "Records that only list an undirected edge from its other end."},
    {"self_loops", "Loops",
     "Edges from a node to itself. A loop adds 2 to a degree and is a way out for walks. "
     "Distances, clustering and cores ignore it."},
    {"isolated", "Isolated nodes", "Nodes without any edge."},
    {"left_out", "Left out", "What the options cut from the input before the study began."},
    {"communities", "Communities",
     "Groups of nodes with many edges among them, found by the Louvain method (Blondel et al. "
     "2008) "
     "without direction. Another seed may give other groups that are as good."},
    {"modularity", "Modularity",
     "The share of the weight of the edges that lies within communities, less what the degrees "
     "alone would lead one to expect (Newman and Girvan 2004). Sparse random graphs reach 0.3 and "
     "more, so it does not prove that the groups are real."},
    {"mean_degree", "Mean degree",
     "A node's degree is the number of ends of edges at it, in and out. The mean is twice the "
     "edges over the nodes."},
    {"max_degree", "Greatest degree", "The most ends of edges at one node."},
    {"max_in_degree", "Greatest in-degree", "The most arcs into one node."},
    {"max_out_degree", "Greatest out-degree", "The most arcs out of one node."},
    {"mean_strength", "Mean strength",
     "A node's strength is the total weight of its edges, in and out."},
    {"assortativity", "Assortativity",
     "The correlation of the degrees at the two ends of an edge (Newman 2002); with direction, of "
     "the source's out-degree and the target's in-degree. Below zero, hubs link to small nodes."},
    {"s_metric", "s-metric",
     "The sum over the edges of the product of their ends' degrees (Li et al. 2005)."},
    {"s_metric_normalised", "s-metric, normalised",
     "The s-metric over half the sum of the cubed degrees, a bound that is met only if every edge "
     "joins equal degrees."},
    {"alpha", "Power-law exponent α",
     "The maximum-likelihood fit of a discrete law p(k) ∝ k<sup>−α</sup> to the degrees from "
     "k<sub>min</sub> on (Clauset, Shalizi and Newman 2009). Any data have a fit; the verdict says "
     "whether it means anything. A law is plausible if its tail has 50 nodes and spans a factor of "
     "ten, it clearly beats an exponential, its p is 0.1 or more, and a lognormal is not clearly "
     "better."},
    {"xmin", "Start of the tail",
     "The k<sub>min</sub> whose fit is closest to the data by the Kolmogorov-Smirnov distance."},
    {"tail_size", "Nodes in the tail", "Those of degree k<sub>min</sub> or more."},
    {"p_value", "Goodness of fit p",
     "The share of samples from the fitted law that are as far from their own fits as the data are "
     "from theirs. Under 0.1, the law is rejected."},
    {"count", "Components",
     "Sets of nodes that paths connect. Weak components ignore direction; in a strong one, each "
     "node has a directed path to every other."},
    {"largest", "Largest component", "The nodes in the largest component."},
    {"largest_share", "Share in the largest", "The largest component over all nodes."},
    {"second_largest", "Second largest", "The nodes in the next component by size."},
    {"bow_tie", "Bow-tie",
     "Around the largest strong component: the nodes that reach it, those that it reaches, and the "
     "rest."},
    {"triangles", "Triangles",
     "Sets of three nodes that are all joined, without regard to direction."},
    {"average_clustering", "Average clustering",
     "The mean over all nodes of the share of a node's pairs of neighbours that are joined. A node "
     "with under two neighbours counts as zero."},
    {"transitivity", "Transitivity",
     "Three times the triangles over the paths of two edges. Hubs weigh more in it than in the "
     "average."},
    {"max_core", "Deepest core",
     "The k-core is the largest subgraph in which each node has k neighbours or more. This is the "
     "greatest k that has one."},
    {"max_core_nodes", "Nodes in the deepest core", "The size of that core."},
    {"mean_distance", "Mean distance",
     "The mean number of hops on a shortest path, over the ordered pairs of different nodes in "
     "which the first reaches the second. It follows direction, except in the comparison with "
     "models."},
    {"effective_diameter", "Effective diameter",
     "The 90th percentile of those distances, interpolated linearly."},
    {"diameter", "Diameter",
     "The greatest of those distances. From a sample of sources it is a lower bound."},
    {"reachable_fraction", "Pairs with a path",
     "The share of all ordered pairs in which the first reaches the second."},
    {"sources", "Sources searched", "The nodes from which distances were measured."},
    {"robustness", "Robustness R",
     "The largest component's share of the nodes, averaged over removing them all one by one, "
     "highest first. It is about 0.5 at best, and near 0 if a few nodes hold the graph together. "
     "It is exact for the order drawn from the seed."},
    {"pagerank", "PageRank",
     "The share of its time that a walk spends at a node, if at each step it follows an arc with "
     "the chance <code>--damping</code> and otherwise jumps. It is exact to within the tolerance "
     "of the iteration."},
    {"lambda_star", "λ*",
     "The largest modulus among the eigenvalues other than 1 of the random walk on the largest "
     "strong component. Near 1, the walk is slow to forget its start."},
    {"mixing_time_estimate", "Mixing time",
     "log ε / log λ*: the steps in which the walk's slowest mode fades to ε (0.01 by default). The "
     "formula is computed exactly, but is a guide to the time from any one start."},
    {"steps_from_start", "Steps to mix from one node",
     "The steps until a walk from the component's first node, or <code>--start</code>, is within ε "
     "of its stationary distribution in total variation."},
    {"period", "Period",
     "The greatest common divisor of the lengths of all cycles. Above 1, the walk never mixes."},
    {"component_share", "Share that the walk covers",
     "The largest strong component over all nodes."},
    {"models", "Models",
     "Random graphs with as many nodes and about as many edges, measured as the graph is, without "
     "direction and loops. Their figures are means over replicates, with the 95% interval of the "
     "mean and the standard deviation (sd). For n linked nodes of mean degree d, a graph has "
     "<b>heavy tails</b> if its greatest degree exceeds d ln 20n, which exponential degrees would "
     "do once in 20; <b>high clustering</b> if its average is at least 0.01 and three times a "
     "random graph's; and <b>short paths</b> if its mean distance is within three times ln n / ln "
     "d. A model reproduces a trait if it meets the same bar, and for clustering has at least half "
     "of the graph's."},
});

}  // namespace

std::span<const Definition> definitions() { return all_definitions; }

}  // namespace sixhop
