#include "sixhop/io/results/trace_file.hpp"

#include <cmath>

#include "sixhop/io/json.hpp"
#include "sixhop/io/text/text_writer.hpp"

namespace sixhop {

void write_trace(const Comm& comm, const Trace& trace, const Path& path, const Path& shown) {
  SharedText file(comm, path, shown);
  file.append(R"({"traceEvents": [)");
  file.append(1, [&](std::size_t /*block*/, TextBlock& text) {
    const auto add = [&](Json event, bool is_first = false) {
      event["pid"] = event["tid"] = comm.rank() + 1;
      text.add(is_first ? "\n" : ",\n", to_text(event));
    };
    add({{"ph", "M"},
         {"name", "process_name"},
         {"args", {{"name", fmt::format("rank {}", comm.rank())}}}},
        comm.is_root());
    const auto microseconds = [](double seconds) { return std::llround(1e6 * seconds); };
    for (const auto& [name, step, begin, end] : trace.spans()) {
      const double wait_s = end.costs.wait_s - begin.costs.wait_s;
      Json costs{{"compute_s", end.time_s - begin.time_s - wait_s},
                 {"wait_s", wait_s},
                 {"bytes_sent", end.costs.bytes_sent - begin.costs.bytes_sent}};
      if (step > 0) costs["superstep"] = step;
      add({{"ph", "X"},
           {"name", name},
           {"ts", microseconds(begin.time_s)},
           {"dur", microseconds(end.time_s) - microseconds(begin.time_s)},
           {"args", costs}});
    }
  });
  file.append("\n]}\n");
  file.sync();
}

}  // namespace sixhop
