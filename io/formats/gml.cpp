// The Graph Modelling Language (Himsolt 1997): keys, each with a number, a string or a list.
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include <boost/locale/utf.hpp>

#include "sixhop/io/formats/document.hpp"

namespace sixhop {
namespace {

/// Replaces XML's entities and numbered characters. Any other `&` stays.
std::string without_entities(const std::string& text) {
  constexpr std::array<std::pair<std::string_view, std::uint32_t>, 5> named{
      {{"amp", '&'}, {"quot", '"'}, {"lt", '<'}, {"gt", '>'}, {"apos", '\''}}};
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t size = text[at] == '&' ? text.substr(at, 12).find(';') : std::string::npos;
    const std::string name = size != std::string::npos ? text.substr(at + 1, size - 1) : "";
    std::uint32_t code = 0;
    const bool is_number = name.starts_with("#x")
                               ? absl::SimpleHexAtoi(name.substr(2), &code)
                               : name.starts_with('#') && absl::SimpleAtoi(name.substr(1), &code);
    if (!is_number) {
      const auto* const found =
          std::ranges::find(named, name, [](const auto& one) { return one.first; });
      code = found != named.end() ? found->second : 0;
    }
    if (code == 0 || !boost::locale::utf::is_valid_codepoint(code)) {
      plain += text[at];
      continue;
    }
    boost::locale::utf::utf_traits<char>::encode(code, std::back_inserter(plain));
    at += size;
  }
  return plain;
}

class GmlTokens {
 public:
  enum class Kind : std::uint8_t { word, string, open, close, end };

  explicit GmlTokens(ByteStream& stream) : stream_(&stream) {
    if (stream.peek(2).contains('\0') || stream.peek(2) == "\xff\xfe")
      throw fault("this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
    if (stream.peek(byte_order_mark.size()) != byte_order_mark) return;
    for (std::size_t at = 0; at < byte_order_mark.size() && has_byte(); ++at) ++used_;
  }

  Kind next() {
    take_while(nullptr, absl::ascii_isspace);
    while (has_byte() && piece_[used_] == '#') {
      take_while(nullptr, std::not_fn(ends_line));
      take_while(nullptr, absl::ascii_isspace);
    }
    if (!has_byte()) return Kind::end;
    offset = piece_offset_ + used_;
    text.clear();
    const char first = piece_[used_];
    if (first != '"' && first != '[' && first != ']') {
      take_while(&text, [](unsigned char byte) {
        return !absl::ascii_isspace(byte) && byte != '[' && byte != ']' && byte != '"';
      });
      return Kind::word;
    }
    ++used_;
    if (first != '"') return first == '[' ? Kind::open : Kind::close;
    take_while(&text, [](unsigned char byte) { return byte != '"'; });
    if (!has_byte()) throw fault("a quote is not closed");
    ++used_;
    if (text.contains('&')) text = without_entities(text);
    return Kind::string;
  }

  [[nodiscard]] LineFault fault(const std::string& cause) const { return {0, offset, cause}; }

  std::string text;
  Count offset = 0;

 private:
  bool has_byte() {
    if (used_ < piece_.size()) return true;
    piece_offset_ += std::exchange(used_, 0);
    piece_.resize(std::size_t{1} << 16);
    piece_.resize(stream_->read(piece_));
    return !piece_.empty();
  }

  template <class Holds>
  void take_while(std::string* kept, Holds holds) {
    while (has_byte()) {
      const std::size_t first = used_;
      while (used_ < piece_.size() && holds(static_cast<unsigned char>(piece_[used_]))) ++used_;
      if (kept != nullptr && kept->append(piece_, first, used_ - first).size() > max_row_bytes)
        throw fault(fmt::format("a value is longer than the limit of {} bytes", max_row_bytes));
      if (used_ < piece_.size()) return;
    }
  }

  ByteStream* stream_;
  std::string piece_;
  std::size_t used_ = 0;
  Count piece_offset_ = 0;
};

class GmlParser {
 public:
  GmlParser(ByteStream& stream, Document& document) : tokens_(stream), document_(&document) {}

  void parse() {
    bool has_graph = false;
    while (next_pair(0)) {
      if (key_ != "graph" || value_ != Kind::open) {
        take_value(1, nullptr, "");
        continue;
      }
      if (std::exchange(has_graph, true)) throw tokens_.fault("the file holds a second graph");
      parse_graph();
    }
    if (!has_graph) throw tokens_.fault("expected GML's 'graph ['");
  }

 private:
  using Kind = GmlTokens::Kind;

  /// Reads a key and the first token of its value. Returns false at the end of the list.
  bool next_pair(std::size_t depth) {
    const Kind kind = tokens_.next();
    if (kind == (depth == 0 ? Kind::end : Kind::close)) return false;
    if (kind == Kind::end) throw tokens_.fault("the file ends inside a list; it may be cut short");
    const auto first = static_cast<unsigned char>(tokens_.text[0]);
    const bool starts_key = absl::ascii_isalpha(first) || first == '_' || first >= 0x80;
    if (kind != Kind::word || !starts_key)
      throw tokens_.fault("expected a key, not " +
                          (kind > Kind::string ? "a bracket" : in_quotes(tokens_.text)));
    key_ = tokens_.text;
    value_ = tokens_.next();
    if (value_ == Kind::close || value_ == Kind::end)
      throw tokens_.fault(
          fmt::format("{} has no value; the file may be cut short", in_quotes(key_)));
    return true;
  }

  /// Adds the value under `name`; or if it is a list, its values under names such as "graphics.x".
  void take_value(std::size_t depth, Document::Values* values, const std::string& name) {
    if (value_ != Kind::open) {
      if (values != nullptr) values->emplace_back(name, tokens_.text);
      return;
    }
    if (depth > Document::max_nesting || name.size() > 1000) {
      throw tokens_.fault(
          fmt::format("lists nest more deeply than the limit of {}", Document::max_nesting));
    }
    while (next_pair(depth)) take_value(depth + 1, values, name.empty() ? key_ : name + "." + key_);
  }

  void parse_graph() {
    while (next_pair(1)) {
      const bool is_node = key_ == "node";
      if (key_ == "directed") {
        if (tokens_.text != "0" && tokens_.text != "1")
          throw tokens_.fault("expected directed 0 or 1");
        document_->is_directed = tokens_.text == "1";
      }
      if (value_ != Kind::open || (!is_node && key_ != "edge")) {
        take_value(2, nullptr, "");
        continue;
      }
      const Count offset = tokens_.offset;
      values_.clear();
      take_value(2, &values_, "");
      if (is_node) {
        const std::string id = extract("id");
        document_->add_node(id, values_, offset);
      } else {
        const std::string source = extract("source");
        const std::string target = extract("target");
        document_->add_edge(source, target, values_, std::nullopt, offset);
      }
    }
  }

  std::string extract(std::string_view name) {
    const auto found = std::ranges::find(values_, name, &Document::Values::value_type::first);
    if (found == values_.end()) return "";
    std::string text = std::move(found->second);
    values_.erase(found);
    return text;
  }

  GmlTokens tokens_;
  Document* document_;
  std::string key_;
  Kind value_ = Kind::end;
  Document::Values values_;
};

}  // namespace

void read_gml(Intake& intake) {
  Document::read(
      intake, [](ByteStream& stream, Document& document) { GmlParser(stream, document).parse(); });
}

}  // namespace sixhop
