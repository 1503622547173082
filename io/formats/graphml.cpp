// GraphML. Nested graphs are flattened, and ports are ignored.
#include <absl/strings/ascii.h>
#include <expat.h>

#include "sixhop/io/formats/document.hpp"

namespace sixhop {
namespace {

class GraphmlParser {
 public:
  explicit GraphmlParser(Document& document) : document_(&document) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          guard(self, [&](GraphmlParser& parser) { parser.open(local_name(name), attributes); });
        },
        [](void* self, const char* /*name*/) { guard(self, &GraphmlParser::close); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      guard(self, [&](GraphmlParser& parser) {
        parser.add_text({text, static_cast<std::size_t>(size)});
      });
    });
  }

  void parse(ByteStream& stream) {
    std::string piece(std::size_t{1} << 18, '\0');
    for (Count fed = 0, got = 1; got > 0; fed += got) {
      got = stream.read(piece);
      const XML_Status status =
          XML_Parse(parser_.get(), piece.data(), static_cast<int>(got), got == 0 ? 1 : 0);
      if (error_) std::rethrow_exception(error_);
      if (status != XML_STATUS_OK) {
        throw fault(fmt::format("the XML is {} ({})", got == 0 ? "cut short" : "not valid",
                                XML_ErrorString(XML_GetErrorCode(parser_.get()))));
      }
      // Expat starts an unfinished tag again with each piece.
      if (fed > offset() + 16 * max_row_bytes) throw too_long();
    }
    if (graphs_ == 0) throw fault("the file has no <graph>");
  }

 private:
  enum class Tag : std::uint8_t { other, graphml, key, preset, graph, node, edge, data, label };

  struct Key {
    std::string name;
    std::string domain;
    std::optional<std::string> preset;
  };

  /// A node or an edge that is open.
  struct Element {
    std::string id;  ///< or an edge's source
    std::string target;
    std::optional<bool> directed;
    Count offset = 0;
    Document::Values values;
  };

  /// An exception must not pass through Expat, which is C.
  template <class Work>
  static void guard(void* self, Work work) {
    auto& parser = *static_cast<GraphmlParser*>(self);
    try {
      if (!parser.error_) std::invoke(work, parser);
    } catch (...) {
      parser.error_ = std::current_exception();
      XML_StopParser(parser.parser_.get(), XML_FALSE);
    }
  }

  static std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
  }

  static std::string value_of(const char** attributes, std::string_view name) {
    for (; *attributes != nullptr; attributes += 2) {
      if (name == attributes[0]) return attributes[1];
    }
    return "";
  }

  [[nodiscard]] Count offset() const {
    return static_cast<Count>(std::max<XML_Index>(0, XML_GetCurrentByteIndex(parser_.get())));
  }
  [[nodiscard]] LineFault fault(const std::string& cause) const { return {0, offset(), cause}; }
  [[nodiscard]] LineFault too_long() const {
    return fault(fmt::format("a value is longer than the limit of {} bytes", max_row_bytes));
  }

  void open(std::string_view name, const char** attributes) {
    if (open_.size() == Document::max_nesting)
      throw fault(
          fmt::format("elements nest more deeply than the limit of {}", Document::max_nesting));
    if (open_.empty() && name != "graphml")
      throw fault(fmt::format("expected <graphml>, not <{}>; of XML, sixhop reads only GraphML",
                              printable(name)));
    const Tag parent = open_.empty() ? Tag::other : open_.back();
    const bool in_element = parent == Tag::node || parent == Tag::edge;
    Tag tag = open_.empty() ? Tag::graphml : Tag::other;
    if (parent == Tag::graphml && name == "key") {
      tag = open_key(attributes);
    } else if (parent == Tag::key && name == "default") {
      tag = Tag::preset;
    } else if ((parent == Tag::graphml || in_element) && name == "graph") {
      tag = open_graph(attributes, in_element);
    } else if (parent == Tag::graph && name == "hyperedge") {
      throw fault("sixhop does not read hyperedges");
    } else if (parent == Tag::graph && name == "node") {
      tag = Tag::node;
      elements_.push_back({.id = value_of(attributes, "id"), .offset = offset()});
    } else if (parent == Tag::graph && name == "edge") {
      tag = open_edge(attributes);
    } else if (in_element && name == "data") {
      tag = Tag::data;
      data_key_ = value_of(attributes, "key");
      data_is_markup_ = false;
    } else if (!elements_.empty() && name == "NodeLabel") {  // yEd's
      tag = Tag::label;
    }
    data_is_markup_ |= parent == Tag::data;
    if (tag != Tag::other) text_.clear();
    open_.push_back(tag);
  }

  Tag open_key(const char** attributes) {
    const std::string id = value_of(attributes, "id");
    const std::string name = value_of(attributes, "attr.name");
    if (keys_.size() > Document::max_attributes)
      throw fault(fmt::format("the file has more than {} keys", Document::max_attributes));
    key_numbers_[id].push_back(keys_.size());
    keys_.push_back({name.empty() ? id : name, value_of(attributes, "for"), {}});
    return Tag::key;
  }

  Tag open_graph(const char** attributes, bool is_nested) {
    const bool directed = value_of(attributes, "edgedefault") == "directed";
    if (!is_nested && ++graphs_ > 1) throw fault("the file holds a second graph");
    if (!is_nested) document_->is_directed = directed;
    directed_.push_back(directed);
    return Tag::graph;
  }

  Tag open_edge(const char** attributes) {
    const std::string own = lower_case(value_of(attributes, "directed"));
    elements_.push_back({value_of(attributes, "source"),
                         value_of(attributes, "target"),
                         own.empty() ? directed_.back() : own == "true" || own == "1",
                         offset(),
                         {}});
    return Tag::edge;
  }

  void add_text(std::string_view text) {
    const Tag tag = open_.back();
    if (tag != Tag::data && tag != Tag::preset && tag != Tag::label) return;
    if (text_.append(text).size() > max_row_bytes) throw too_long();
  }

  void close() {
    const Tag tag = open_.back();
    open_.pop_back();
    if (tag == Tag::graph) directed_.pop_back();
    if (tag == Tag::preset) keys_.back().preset = trimmed_text();
    if (tag == Tag::label) elements_.back().values.emplace_back("label", trimmed_text());
    if (tag == Tag::data && !data_is_markup_)
      elements_.back().values.emplace_back(name_of(data_key_, open_.back()), trimmed_text());
    if (tag == Tag::node || tag == Tag::edge) close_element(tag);
  }

  [[nodiscard]] std::string trimmed_text() const {
    return std::string(absl::StripAsciiWhitespace(text_));
  }

  static bool applies(const Key& key, Tag tag) {
    return key.domain.empty() || key.domain == "all" ||
           key.domain == (tag == Tag::node ? "node" : "edge");
  }

  /// igraph gives keys for nodes and for edges one id.
  [[nodiscard]] std::string name_of(const std::string& id, Tag tag) const {
    if (const auto found = key_numbers_.find(id); found != key_numbers_.end()) {
      for (const std::size_t number : found->second) {
        if (applies(keys_[number], tag)) return keys_[number].name;
      }
    }
    return id;
  }

  void close_element(Tag tag) {
    Element& element = elements_.back();
    for (const Key& key : keys_) {
      if (key.preset && applies(key, tag) &&
          std::ranges::count(element.values, key.name, &Document::Values::value_type::first) == 0) {
        element.values.emplace_back(key.name, *key.preset);
      }
    }
    if (tag == Tag::node) {
      document_->add_node(element.id, element.values, element.offset);
    } else {
      document_->add_edge(element.id, element.target, element.values, element.directed,
                          element.offset);
    }
    elements_.pop_back();
  }

  Document* document_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr),
                                                                       XML_ParserFree};
  std::exception_ptr error_;
  std::vector<Tag> open_;
  std::vector<bool> directed_;  ///< of the graphs that are open
  std::vector<Element> elements_;
  std::vector<Key> keys_;
  absl::flat_hash_map<std::string, std::vector<std::size_t>> key_numbers_;
  std::string data_key_;
  bool data_is_markup_ = false;
  std::string text_;
  std::size_t graphs_ = 0;
};

}  // namespace

void read_graphml(Intake& intake) {
  Document::read(intake, [](ByteStream& stream, Document& document) {
    GraphmlParser(document).parse(stream);
  });
}

}  // namespace sixhop
