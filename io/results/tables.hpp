// Writes tables from all ranks at once. Each call is collective, and syncs. Errors name `shown`.
#pragma once

#include "sixhop/io/hdf5/shared_file.hpp"
#include "sixhop/io/results/report.hpp"

namespace sixhop {

inline constexpr Format table_format{"sixhop table", 1};

/// `comment` is a line, with its end, to put above the header.
void write_tsv(const Comm& comm, const Table& table, const Path& path, const Path& shown,
               std::string_view comment = "");
/// One dataset for each column.
void write_hdf5(const Comm& comm, const Table& table, const Path& path, const Path& shown);

}  // namespace sixhop
