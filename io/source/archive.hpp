// Zip and tar files.
#pragma once

#include "sixhop/io/source/byte_stream.hpp"

namespace sixhop {

/// What an archive holds, or just `file` if it is none. The first source is the graph: the member
/// called `wanted`, or else the one that looks most like a graph. The others may go with it.
[[nodiscard]] std::vector<Source> look_inside(const Source& file,
                                              const std::optional<std::string>& wanted = {});

/// The bytes of `source.member`, given those of its archive.
[[nodiscard]] std::unique_ptr<ByteStream> open_member(std::unique_ptr<ByteStream> archive,
                                                      const Source& source);

}  // namespace sixhop
