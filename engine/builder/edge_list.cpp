#include "sixhop/engine/builder/edge_list.hpp"

#include "sixhop/engine/node_ids.hpp"

namespace sixhop {

using Form = EdgeChunk::Form;

EdgeChunk& EdgeList::Writer::append(Form form, bool lone, double weight) {
  // Chunks grow to one huge page, so that a small graph takes little memory.
  constexpr std::size_t least_records = 1024;
  constexpr std::size_t most_records = huge_page_bytes / (2 * sizeof(std::uint32_t));
  EdgeChunk& chunk = open_[lone ? 1 : 0][static_cast<std::size_t>(form)];
  if (chunk.size == chunk.capacity) {
    const std::size_t capacity = std::clamp(chunk.capacity * 4, least_records, most_records);
    close(chunk);
    chunk.form = form;
    chunk.lone = lone;
    chunk.capacity = capacity;
    chunk.words = Buffer<std::uint32_t>(capacity * (form == Form::wide ? 4 : 2));
    if (weighted_ && !lone) chunk.weights = Buffer<double>(capacity);
  }
  if (!chunk.weights.empty()) chunk.weights[chunk.size] = weight;
  ++chunk.size;
  return chunk;
}

void EdgeList::Writer::add_numbers(std::uint64_t source, std::uint64_t target, double weight,
                                   bool lone) {
  const bool wide = (source | target) >> 32 != 0;
  EdgeChunk& chunk = append(wide ? Form::wide : Form::narrow, lone, weight);
  std::uint32_t* word = &chunk.words[(chunk.size - 1) * (wide ? 4 : 2)];
  for (const std::uint64_t id : {source, target}) {
    if (wide) *word++ = static_cast<std::uint32_t>(id >> 32);
    *word++ = static_cast<std::uint32_t>(id);
  }
}

void EdgeList::Writer::add_texts(std::string_view source, std::string_view target, double weight,
                                 bool lone) {
  constexpr std::size_t batch_ends = 16384;
  const bool may_be_number = !source.empty() && source[0] <= '9';
  if (const auto from = may_be_number ? plain_number(source) : std::nullopt) {
    if (const auto to = plain_number(target)) {
      add_numbers(*from, *to, weight, lone);
      return;
    }
  }
  append(Form::interned, lone, weight);
  TextList& pending = pending_[lone ? 1 : 0];
  pending.push_back(source);
  pending.push_back(target);
  if (pending.size() >= batch_ends) intern_pending(lone);
}

void EdgeList::Writer::intern_pending(bool lone) {
  EdgeChunk& chunk = open_[lone ? 1 : 0][static_cast<std::size_t>(Form::interned)];
  TextList& pending = pending_[lone ? 1 : 0];
  names_->intern(pending, &chunk.words[2 * chunk.size - pending.size()]);
  pending.clear();
}

void EdgeList::Writer::close(EdgeChunk& chunk) {
  if (chunk.size == 0) return;
  if (chunk.form == Form::interned) intern_pending(chunk.lone);
  full_.push_back(std::exchange(chunk, {}));
}

EdgeList::Writer& EdgeList::writer() {
  Writer& writer = writers_.mine();
  writer.names_ = names_.get();
  writer.weighted_ = weighted_;
  return writer;
}

Count EdgeList::size() {
  Count records = 0;
  writers_.each([&](const Writer& writer) {
    for (const auto& chunks : writer.open_) {
      for (const EdgeChunk& chunk : chunks) records += chunk.size;
    }
    for (const EdgeChunk& chunk : writer.full_) records += chunk.size;
  });
  return records;
}

bool EdgeList::has_names() {
  bool found = names_->bound() > 0;
  writers_.each([&](const Writer& writer) {
    found |= writer.pending_[0].size() + writer.pending_[1].size() > 0;
  });
  return found;
}

std::vector<EdgeChunk> EdgeList::take_chunks() {
  std::vector<EdgeChunk> taken;
  writers_.each([&](Writer& writer) {
    for (auto& chunks : writer.open_) {
      for (EdgeChunk& chunk : chunks) writer.close(chunk);
    }
    std::ranges::move(writer.full_, std::back_inserter(taken));
    writer.full_.clear();
  });
  return taken;
}

}  // namespace sixhop
