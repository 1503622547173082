#include "sixhop/io/text/heading.hpp"

#include "sixhop/io/text/fields.hpp"

namespace sixhop {

Heading::Heading(const Comm& comm, const Source& source, std::size_t longest_line)
    : rest_{source, shared_file_size(comm, source.path)},
      stream_(ByteStream::open(source)),
      longest_line_(longest_line),
      start_(stream_->peek(std::size_t{1} << 14)) {
  rest_.packed = stream_->packed();
  if (start_.find('\0') < 64) {
    throw bad_input(
        "{}: this is not UTF-8 text; if it is UTF-16 (\"Unicode text\"), save it as UTF-8",
        source.name);
  }
}

bool Heading::read_more() {
  text_.erase(0, std::exchange(used_, 0));
  const std::size_t held = text_.size();
  text_.resize(held + std::max(held, std::size_t{1} << 14));
  text_.resize(held + stream_->read(std::span(text_).subspan(held)));
  return text_.size() > held;
}

std::optional<std::string> Heading::next_line() {
  const Count previous = std::exchange(offset_, rest_.first_byte);
  const auto line_size = [&] {
    const std::string_view rest = std::string_view(text_).substr(used_);
    const auto size =
        static_cast<std::size_t>(std::ranges::find_if(rest, ends_line) - rest.begin());
    if (size > longest_line_) throw error(line_too_long(longest_line_));
    return size;
  };
  // The byte after a CR may belong to it.
  std::size_t size = line_size();
  while (used_ + size + 1 >= text_.size() && read_more()) size = line_size();
  if (used_ == text_.size()) {
    offset_ = previous;
    return std::nullopt;
  }
  std::string line = text_.substr(used_, size);
  const std::size_t end_bytes = text_.compare(used_ + size, 2, "\r\n") == 0 ? 2 : 1;
  const std::size_t taken = std::min(size + end_bytes, text_.size() - used_);
  used_ += taken;
  rest_.first_byte += taken;
  if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
  return line;
}

std::optional<std::string> Heading::next_content(std::string_view comment_marks) {
  while (std::optional<std::string> line = next_line()) {
    const std::size_t first = line->find_first_not_of(" \t");
    if (first != std::string::npos && !comment_marks.contains((*line)[first])) return line;
  }
  return std::nullopt;
}

}  // namespace sixhop
