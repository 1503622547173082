#pragma once

#include "sixhop/io/source/byte_stream.hpp"

namespace sixhop {

/// What gzip, zstd, xz or bzip2 has packed into `stream`, or `stream` itself if none has. Files
/// that were joined with cat are read as one. Errors name `name`.
[[nodiscard]] std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> stream,
                                                     const std::string& name);

}  // namespace sixhop
