#include "sixhop/io/source/archive.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <archive.h>
#include <archive_entry.h>

#include "sixhop/io/text/fields.hpp"

namespace sixhop {
namespace {

bool is_zip(ByteStream& stream) { return stream.peek(4) == "PK\3\4"; }

bool is_tar(ByteStream& stream) {
  const std::string_view header = stream.peek(263);
  return header.size() == 263 && header.substr(257, 5) == "ustar" && header[99] == '\0';
}

/// Goes through the regular files of an archive.
class ArchiveReader {
 public:
  ArchiveReader(std::unique_ptr<ByteStream> stream, const Source& source)
      : stream_(std::move(stream)), source_(source) {
    // Read from its directory, which is at its end, a zip file cannot be cut unnoticed.
    (is_zip(*stream_) ? archive_read_support_format_zip_seekable
                      : archive_read_support_format_tar)(reader_.get());
    check(stream_->packed()
              ? archive_read_open(reader_.get(), this, nullptr, supply, nullptr)
              : archive_read_open_filename(reader_.get(), source.path.c_str(), buffer_.size()));
  }

  /// Moves on to the next file, and returns it.
  std::optional<Source> next() {
    for (archive_entry* entry = nullptr;;) {
      const int status = archive_read_next_header(reader_.get(), &entry);
      if (status == ARCHIVE_EOF) return std::nullopt;
      if (status != ARCHIVE_WARN) check(status);  // such as of a name's character set
      if (archive_entry_filetype(entry) != AE_IFREG) continue;
      const char* const name = archive_entry_pathname(entry);
      Source member(source_.path);
      member.member = {files_++, name != nullptr ? name : "member"};
      member.name = fmt::format("{}({})", source_.name, printable(member.member->name));
      bytes_ = static_cast<Count>(archive_entry_size(entry));
      return member;
    }
  }

  /// The size of the file that `next` gave.
  [[nodiscard]] Count bytes() const { return bytes_; }
  [[nodiscard]] ByteStream& stream() const { return *stream_; }
  [[nodiscard]] Count consumed() const {
    return stream_->packed() ? stream_->consumed()
                             : static_cast<Count>(archive_filter_bytes(reader_.get(), -1));
  }

  std::size_t read(std::span<char> bytes) {
    const la_ssize_t got = archive_read_data(reader_.get(), bytes.data(), bytes.size());
    check(got);
    return static_cast<std::size_t>(got);
  }

 private:
  static la_ssize_t supply(archive* /*reader*/, void* self, const void** bytes) {
    auto& reader = *static_cast<ArchiveReader*>(self);
    try {
      *bytes = reader.buffer_.data();
      return static_cast<la_ssize_t>(reader.stream_->read(reader.buffer_));
    } catch (...) {  // it must not pass through C
      reader.error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  void check(la_ssize_t status) const {
    if (status >= 0) return;
    if (error_) std::rethrow_exception(error_);
    const char* const cause = archive_error_string(reader_.get());
    throw bad_input("{}: the archive is damaged, cut short or locked ({})", source_.name,
                    printable(absl::StripAsciiWhitespace(cause != nullptr ? cause : "").data()));
  }

  std::unique_ptr<ByteStream> stream_;
  Source source_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 18);
  std::unique_ptr<archive, decltype(&archive_read_free)> reader_{archive_read_new(),
                                                                 archive_read_free};
  std::exception_ptr error_;
  std::size_t files_ = 0;
  Count bytes_ = 0;
};

/// How much a member's name says that it is the graph.
enum class Likeness : std::uint8_t { none, any_file, graph_file, title_matrix };

Likeness likeness(const Source& source) {
  const Path path = source.member->name;
  const std::string name = lower_case(source.inner_name().string());
  const std::string extension = source.extension();
  constexpr std::array others{".html", ".md", ".pdf", ".png", ".json", ".properties", ".offsets"};
  constexpr std::array graphs{".mtx",   ".gml", ".graphml", ".net", ".gr",  ".graph",
                              ".metis", ".e",   ".edges",   ".el",  ".adj", ".adjlist"};
  if (is_paperwork(path) || std::ranges::count(others, extension) > 0 ||
      name.starts_with("meta.") || name.starts_with("ent.") || name.starts_with("rel.")) {
    return Likeness::none;
  }
  // SuiteSparse keeps a matrix in a folder of its name, beside others such as its coordinates.
  if (extension == ".mtx" && path.stem() == path.parent_path().filename())
    return Likeness::title_matrix;
  return std::ranges::count(graphs, extension) > 0 || name.starts_with("out.") ||
                 name.contains("edges")
             ? Likeness::graph_file
             : Likeness::any_file;
}

std::string list_names(std::span<const Source> members) {
  constexpr std::size_t most = 8;
  return absl::StrJoin(
             members.first(std::min(most, members.size())), ", ",
             [](std::string* text, const Source& one) { *text += in_quotes(one.member->name); }) +
         (members.size() > most ? ", ..." : "");
}

Error several_graphs(const Path& archive, std::span<const Source> members) {
  return bad_input("{}: the archive holds {}; name the graph with --member, or unpack it",
                   archive.string(), list_names(members));
}

class MemberStream : public ByteStream {
 public:
  MemberStream(std::unique_ptr<ByteStream> archive, const Source& source)
      : reader_(std::move(archive), source), source_(source) {
    for (std::size_t file = 0; file <= source.member->number; ++file) {
      if (!reader_.next()) throw failure("{}: the archive changed while being read", source.name);
    }
  }

  [[nodiscard]] Count consumed() const override { return reader_.consumed(); }

 private:
  std::size_t produce(std::span<char> bytes) override {
    std::size_t filled = 0;
    while (!ended_ && filled < bytes.size()) {
      const std::size_t got = reader_.read(bytes.subspan(filled));
      filled += got;
      if (got == 0) finish();
    }
    return filled;
  }

  void finish() {
    ended_ = true;
    if (!reader_.stream().packed()) return;
    while (const std::optional<Source> later = reader_.next()) {
      if (source_.member->rivals_unknown && likeness(*later) >= likeness(source_))
        throw several_graphs(source_.path, std::array{source_, *later});
    }
    reader_.stream().drain();
  }

  ArchiveReader reader_;
  Source source_;
  bool ended_ = false;
};

bool is_called(const Source& source, const std::string& name) {
  return source.member->name == name || source.member->name.ends_with("/" + name);
}

std::vector<Source> list_members(ArchiveReader& reader, const std::optional<std::string>& wanted) {
  std::vector<Source> members;
  while (std::optional<Source> member = reader.next()) {
    Source& last = members.emplace_back(std::move(*member));
    if (last.member->name == "xl/workbook.xml" || last.member->name == "META-INF/manifest.xml") {
      throw bad_input("{}: this is a spreadsheet; save the sheet as CSV", last.path.string());
    }
    // To list past a large member of a compressed tar file would unpack it twice.
    const Count large = Count{likeness(last) >= Likeness::graph_file ? 1U : 64U} << 20;
    const bool stands_alone = last.extension() != ".e" && last.extension() != ".v";
    if (reader.stream().packed() && stands_alone && reader.bytes() > large &&
        (wanted ? is_called(last, *wanted) : likeness(last) > Likeness::none)) {
      last.member->rivals_unknown = !wanted;
      break;
    }
  }
  return members;
}

}  // namespace

std::vector<Source> look_inside(const Source& file, const std::optional<std::string>& wanted) {
  std::unique_ptr<ByteStream> stream = ByteStream::open(file);
  if (!is_zip(*stream) && !is_tar(*stream)) {
    if (wanted) throw bad_input("{}: --member is for zip and tar files", file.name);
    return {file};
  }
  ArchiveReader reader(std::move(stream), file);
  std::vector<Source> members = list_members(reader, wanted);
  if (members.empty()) throw bad_input("{}: the archive is empty", file.name);
  const Likeness best = likeness(std::ranges::max(members, {}, likeness));
  const auto rest = std::ranges::stable_partition(members, [&](const Source& one) {
    return wanted ? is_called(one, *wanted) : likeness(one) == best && best != Likeness::none;
  });
  if (rest.size() == members.size()) {
    throw bad_input("{}: the archive has no {}; it holds {}", file.name,
                    wanted ? in_quotes(*wanted) : "graph", list_names(members));
  }
  if (rest.size() + 1 < members.size())
    throw several_graphs(file.name, {members.begin(), rest.begin()});
  return members;
}

std::unique_ptr<ByteStream> open_member(std::unique_ptr<ByteStream> archive, const Source& source) {
  return std::make_unique<MemberStream>(std::move(archive), source);
}

}  // namespace sixhop
