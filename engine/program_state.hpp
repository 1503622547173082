// A running program's state, in the terms that a checkpoint needs.
#pragma once

#include <array>
#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>
#include <functional>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "sixhop/engine/number_type.hpp"
#include "sixhop/engine/partition.hpp"
#include "sixhop/engine/text_list.hpp"

namespace sixhop {

class Graph;

/// Text archives are Boost's portable kind. They cannot hold infinities or NaN.
template <class T>
std::string to_archive(const T& value) {
  std::ostringstream stream;
  {
    boost::archive::text_oarchive archive(stream, boost::archive::no_header);
    archive << value;
  }
  return std::move(stream).str();
}

template <class T>
void from_archive(const std::string& bytes, T& value) {
  std::istringstream stream(bytes);
  boost::archive::text_iarchive archive(stream, boost::archive::no_header);
  archive >> value;
}

struct KeptArray {
  std::string name;
  NumberType type;
  const Partition* rows;
  /// Copy some of this rank's rows, counted from its first, out of the program and into it.
  std::function<void(Range, void*)> read;
  std::function<void(Range, const void*)> write;
  /// Collective: called before and after all reads (with true) or all writes (with false).
  std::function<void(bool)> prepare = [](bool) {};
  std::function<void(bool)> finish = [](bool) {};

  template <class T, class Read, class Write>
  static KeptArray of(std::string name, const Partition& rows, Read read, Write write) {
    return {
        std::move(name), number_type<T>(), &rows,
        [read](Range range, void* values) { read(range, static_cast<T*>(values)); },
        [write](Range range, const void* values) { write(range, static_cast<const T*>(values)); }};
  }
};

struct KeptValue {
  std::string name;
  std::function<std::string()> save;
  std::function<void(const std::string&)> load;
};

/// Messages in flight, as archives that may go to any rank when they are loaded.
struct KeptMessages {
  std::string name;
  std::function<TextList()> save;
  std::function<void(const TextList&)> load;
};

struct ProgramState {
  std::string name;
  const Graph* graph = nullptr;
  /// How many programs started before this one in the superstep, or the job, that runs it.
  Count ordinal = 0;
  Count inner_started = 0;
  Count supersteps = 0;
  /// Whether each superstep is worth a checkpoint of its own.
  bool has_milestones = false;
  std::vector<KeptArray> arrays;
  std::vector<KeptValue> values;
  std::vector<KeptMessages> messages;
};

}  // namespace sixhop
