#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <utility>

#include "core/project/limits.h"

namespace hone {
namespace {

/// nlohmann-json keeps no positions, so this follows how far its parser has read.
class TreeBuilder : public nlohmann::json::json_sax_t {
public:
    TreeBuilder(std::string_view text, std::string file)
        : m_text(text), m_stream(std::string(text)), m_location{std::move(file), 1} {}

    Node build() {
        m_open.push_back({.kind = Node::Kind::List});
        nlohmann::json::sax_parse(m_stream, this, nlohmann::json::input_format_t::json,
                                  /*strict=*/true, /*ignore_comments=*/true);
        std::vector<Node>& top = m_open.front().children;
        if (top.front().kind != Node::Kind::Table) top.front().fail("expected a JSON object");
        return std::move(top.front());
    }

    bool null() override {
        if (m_open.back().kind == Node::Kind::List) throw InputError(here(), "unexpected null");
        return true;
    }
    bool boolean(bool value) override { return add({value}); }
    bool number_integer(number_integer_t value) override { return add({value}); }
    bool number_unsigned(number_unsigned_t value) override {
        if (!std::in_range<std::int64_t>(value)) return add({static_cast<double>(value)});
        return add({static_cast<std::int64_t>(value)});
    }
    bool number_float(number_float_t value, const string_t& /*text*/) override {
        return add({value});
    }
    bool string(string_t& value) override { return add({std::move(value)}); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Node::Kind::Table); }
    bool end_object() override { return close(); }
    bool start_array(std::size_t /*size*/) override { return open(Node::Kind::List); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        if (!m_keys.back().insert(name).second) {
            throw InputError(here(), "'" + name + "' is given twice");
        }
        m_key = std::move(name);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        // The library's text starts with its own error code and position.
        const std::string text = error.what();
        const std::size_t colon = text.find(": ");
        throw InputError(here(), "not valid JSON" + (colon != std::string::npos ? text.substr(colon)
                                                                                : ": " + text));
    }

private:
    const Location& here() {
        const std::streamoff read = m_stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        // The last character read may be the line end that closed a number.
        for (; m_counted + 1 < read; ++m_counted) {
            if (m_text[m_counted] == '\n') ++m_location.line;
        }
        return m_location;
    }

    Node make(Node::Kind kind) {
        const Node& parent = m_open.back();
        Node node{.kind = kind,
                  .key = parent.kind == Node::Kind::List ? parent.key : m_key,
                  .location = here()};
        limits::requireKeyAndDepth(node, m_open.size() - 1);
        return node;
    }

    bool add(Value value) {
        m_open.back().children.emplace_back(make(Node::Kind::Scalar)).scalar = std::move(value);
        return true;
    }

    bool open(Node::Kind kind) {
        m_open.push_back(make(kind));
        m_keys.emplace_back();
        return true;
    }

    bool close() {
        Node finished = std::move(m_open.back());
        m_open.pop_back();
        m_keys.pop_back();
        m_open.back().children.push_back(std::move(finished));
        return true;
    }

    std::string_view m_text;
    std::istringstream m_stream;
    Location m_location;
    std::streamoff m_counted = 0;
    std::string m_key;
    std::vector<Node> m_open;
    /// For each open list or table, the keys so far.
    std::vector<std::set<std::string>> m_keys;
};

}  // namespace

Node parseJson(std::string_view text, const std::string& file) {
    return TreeBuilder(text, file).build();
}

}  // namespace hone
