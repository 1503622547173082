#include "sixhop/algorithms/distances/searches.hpp"
#include "sixhop/engine/news.hpp"

namespace sixhop {
namespace {

/// One rank's part of one search.
struct alignas(128) Search {
  void start(const Graph& graph, Index source) {
    if (seen.word_count() == 0) seen = Bitmap(graph.visible());
    seen.clear();
    frontier.clear();
    if (const std::optional<Node> node = graph.find(source)) visit(*node);
  }

  void visit(Node node) {
    if (seen.claim<Access::exclusive>(node)) frontier.push_back(node);
  }

  /// Moves the frontier on by one hop. The ghosts that it finds go to `ghosts`.
  void advance(const Graph& graph) {
    const Adjacency& lists = graph.adjacency(Side::out);
    const Node owned = graph.owned();
    std::uint64_t* const words = seen.words();
    behind.swap(frontier);
    frontier.clear();
    ghosts.clear();
    const std::span<const Node> nodes = behind;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      lists.prefetch_ahead(nodes, at);
      for (const Node next : lists.neighbours(nodes[at])) {
        const std::uint64_t bit = std::uint64_t{1} << (next % 64);
        if ((words[next / 64] & bit) != 0) continue;
        words[next / 64] |= bit;
        (next < owned ? frontier : ghosts).push_back(next);
      }
    }
  }

  Bitmap seen;
  std::vector<Node> frontier;
  std::vector<Node> behind;
  std::vector<Node> ghosts;
};

/// With no exchange to wait for, each thread takes a search to its end, while it is in the cache.
class SearchesOnOneRank : public Searches {
 public:
  explicit SearchesOnOneRank(const Graph& graph) : graph_(&graph) {}

  [[nodiscard]] std::size_t batch_size() const override { return 16 * thread_count(); }

  std::vector<Profile> run(std::span<const Index> sources) override {
    std::vector<Profile> profiles(sources.size());
    parallel_tasks(sources.size(), [&](std::size_t at) {
      Search& search = searches_.mine();
      Profile profile;
      for (search.start(*graph_, sources[at]); !search.frontier.empty(); search.advance(*graph_)) {
        profile.push_back(search.frontier.size());
      }
      profiles[at] = std::move(profile);
    });
    return profiles;
  }

 private:
  const Graph* graph_;
  PerThread<Search> searches_;
};

class SearchesInStep : public Searches {
 public:
  explicit SearchesInStep(const Graph& graph) : graph_(&graph), finders_(graph.visible()) {}

  [[nodiscard]] std::size_t batch_size() const override { return searches_.size(); }

  std::vector<Profile> run(std::span<const Index> sources) override {
    const std::span going = std::span(searches_).first(sources.size());
    for (std::size_t at = 0; at < sources.size(); ++at) going[at].start(*graph_, sources[at]);
    std::vector<Count> counts;  // hop by hop, for each search
    while (true) {
      Count nodes = 0;
      for (const Search& search : going) nodes += counts.emplace_back(search.frontier.size());
      if (!graph_->comm().any(nodes > 0)) break;
      parallel_ranges(going.size(), nodes < 4096 ? going.size() : 1, [&](Range range) {
        for (Search& search : going.subspan(range.begin, range.size())) search.advance(*graph_);
      });
      exchange(going);
    }
    graph_->comm().sum_each(counts);
    std::vector<Profile> profiles(sources.size());
    for (std::size_t at = 0; at < counts.size(); ++at) {
      if (counts[at] > 0) profiles[at % sources.size()].push_back(counts[at]);
    }
    return profiles;
  }

 private:
  void exchange(std::span<Search> going) {
    std::vector<Node> ghosts;
    for (std::size_t at = 0; at < going.size(); ++at) {
      for (const Node ghost : going[at].ghosts) {
        if (finders_[ghost] == 0) ghosts.push_back(ghost);
        finders_[ghost] |= 1U << at;
      }
    }
    send_to_owners<std::uint32_t>(
        *graph_, Side::out, ghosts, [&](Node ghost) { return std::exchange(finders_[ghost], 0); },
        [&](Node node, std::uint32_t finders) {
          for_each_bit(finders, 0, [&](std::size_t at) { going[at].visit(node); });
        });
  }

  const Graph* graph_;
  std::array<Search, 32> searches_;
  Buffer<std::uint32_t> finders_;  ///< for each ghost, a bit for each search that has just found it
};

}  // namespace

std::unique_ptr<Searches> separate_searches(const Graph& graph) {
  graph.require_memory("the searches", 8, 8);
  if (graph.comm().size() == 1) return std::make_unique<SearchesOnOneRank>(graph);
  return std::make_unique<SearchesInStep>(graph);
}

}  // namespace sixhop
