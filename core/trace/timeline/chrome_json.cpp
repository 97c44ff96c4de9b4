#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <charconv>
#include <set>
#include <utility>

#include "core/trace/timeline/importers.h"

namespace hone {

/// A TraceFile as RapidJSON reads it: a letter at a time, with NULs after the end.
struct JsonLetters {
    using Ch = char;
    TraceFile* file;
    const char* at;
    const char* end;
    /// Of `end`, from the start of the text.
    std::size_t offset;

    // NOLINTBEGIN(readability-identifier-naming,readability-convert-member-functions-to-static)
    [[nodiscard]] char Peek() const { return *at; }
    [[nodiscard]] std::size_t Tell() const { return offset - (end - at); }
    char Take() {
        const char letter = *at++;
        if (at >= end) [[unlikely]] {
            const std::string_view block = file->nextBlock();
            at = block.data();
            end = at + block.size();
            offset += block.size();
        }
        return letter;
    }
    // Only parsing in place would call these.
    char* PutBegin() { return nullptr; }
    void Put(char /*letter*/) {}
    std::size_t PutEnd(char* /*begin*/) { return 0; }
    // NOLINTEND(readability-identifier-naming,readability-convert-member-functions-to-static)
};

}  // namespace hone

/// Lets the parser keep its place in registers.
template <>
struct rapidjson::StreamTraits<hone::JsonLetters> {
    static constexpr int copyOptimization = 1;
};

namespace hone {
namespace {

/// The parser recurses.
constexpr int deepestJson = 200;

template <class Number>
std::optional<Number> wholeText(std::string_view text) {
    Number number{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    return fault == std::errc{} && end == text.data() + text.size() ? std::optional(number)
                                                                    : std::nullopt;
}

/// Kineto's categories, new and old, and rocprofv3's.
LaneKind kindOfCategory(std::string_view category) {
    if (category == "kernel" || category == "Kernel" || category == "kernel_dispatch")
        return LaneKind::Kernel;
    const bool copies = category == "gpu_memcpy" || category == "gpu_memset" ||
                        category == "Memcpy" || category == "Memset" || category == "memory_copy";
    return copies ? LaneKind::Copy : LaneKind::Span;
}

/// The fields of an event, as they are written.
struct ChromeEvent {
    std::string phase, name, category, pid, tid, time, duration;
    std::string givenName, labels, bytes, launches, busy;
    /// The arguments, where it may be a counter.
    std::vector<std::pair<std::string, std::string>> series;

    void clear() {
        for (std::string* text : {&phase, &name, &category, &pid, &tid, &time, &duration,
                                  &givenName, &labels, &bytes, &launches, &busy})
            text->clear();
        series.clear();
    }

    std::string* field(std::string_view key) {
        if (key == "ph") return &phase;
        if (key == "name") return &name;
        if (key == "cat") return &category;
        if (key == "pid") return &pid;
        if (key == "tid") return &tid;
        if (key == "ts") return &time;
        return key == "dur" ? &duration : nullptr;
    }

    std::string* argument(std::string_view key) {
        const bool mayCount = phase.empty() || phase.front() == 'C';
        if (key == "name") return &givenName;
        if (key == "labels") return &labels;
        if (key == "bytes") return &bytes;
        if (key == "burst_launches") return &launches;
        if (key == "burst_busy_ns") return &busy;
        return mayCount && series.size() < mostLanes ? &series.emplace_back(key, "").second
                                                     : nullptr;
    }
};

/// Hands whole events to the builder.
class ChromeEvents {
public:
    explicit ChromeEvents(TimelineBuilder& builder) : m_builder(builder) {}

    void add(ChromeEvent& event) {
        const char phase = event.phase.size() == 1 ? event.phase.front() : ' ';
        if (std::string_view("XBECM").find(phase) == std::string_view::npos) return;
        m_process.assign("process ").append(event.pid);
        m_thread.assign("thread ").append(event.tid);
        if (phase == 'M') return addName(event);
        const std::int64_t time = timeOf(event.time, "ts");
        if (phase == 'C') return addSamples(event, time);
        if (phase == 'E') return m_builder.addEnd(laneOf(LaneKind::Span), time);
        const auto lane = laneOf(kindOfCategory(event.category));
        if (phase == 'B') return m_builder.addBegin(laneOf(LaneKind::Span), lane, event.name, time);
        if (event.duration.empty()) return m_builder.addUnfinished();
        m_builder.add(lane, event.name,
                      {time, time + timeOf(event.duration, "dur"),
                       wholeText<std::uint64_t>(event.bytes).value_or(0),
                       wholeText<std::int64_t>(event.launches).value_or(0),
                       wholeText<std::int64_t>(event.busy).value_or(0)});
    }

private:
    static std::int64_t timeOf(std::string_view text, const char* key) {
        if (const auto time = parseMicroseconds(text)) return *time;
        if (text.empty()) throw InputError(fmt::format("an event has no '{}'", key));
        throw InputError(fmt::format("an event's '{}' is '{}', which is not a time in microseconds",
                                     key, shortName(text, 40)));
    }

    TimelineBuilder::LaneId laneOf(LaneKind kind) {
        return m_builder.lane(kind, m_process, m_thread);
    }

    void addName(const ChromeEvent& event) {
        if (event.name == "thread_name")
            m_builder.renameThread(m_process, m_thread, event.givenName);
        // Kineto names every process after the program, and tells them apart by their labels.
        if (event.name == "process_labels" && !event.labels.empty() &&
            m_labelled.size() < mostLanes) {
            m_labelled.insert(m_process);
            m_builder.renameProcess(m_process, event.labels);
        }
        if (event.name == "process_name" && !m_labelled.contains(m_process))
            m_builder.renameProcess(m_process, event.givenName);
    }

    void addSamples(ChromeEvent& event, std::int64_t time) {
        if (!event.bytes.empty()) event.series.emplace_back("bytes", event.bytes);
        for (const auto& [key, text] : event.series) {
            const auto value = wholeText<double>(text);
            if (!value) continue;
            const bool plain = key == "value" || key == event.name;
            const std::string name = plain ? event.name : event.name + " " + key;
            m_builder.addSample(m_builder.lane(LaneKind::Counter, m_process, name), time, *value);
        }
    }

    TimelineBuilder& m_builder;
    std::string m_process;
    std::string m_thread;
    std::set<std::string> m_labelled;
};

/// Picks the events out of the parser's tokens: those in the outermost array, or in `traceEvents`.
class ChromeTokens : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ChromeTokens> {
public:
    explicit ChromeTokens(TimelineBuilder& builder) : m_events(builder) {}

    [[nodiscard]] bool isTrace() const { return m_isTrace; }
    [[nodiscard]] bool isBetweenBareEvents() const { return m_depth == 1 && m_eventDepth == 2; }

    // NOLINTBEGIN(readability-identifier-naming)
    bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        const std::string_view key(text, size);
        m_value = nullptr;
        if (m_depth == m_eventDepth) {
            m_value = m_event.field(key);
            m_inArguments = key == "args";
        } else if (m_depth == 1) {
            m_eventsFollow = key == "traceEvents";
        } else if (m_inArguments && m_depth == m_eventDepth + 1) {
            m_value = m_event.argument(key);
        }
        return true;
    }

    /// Numbers come here too.
    bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        if (m_value != nullptr) std::exchange(m_value, nullptr)->assign(text, size);
        return true;
    }

    bool StartObject() {
        descend();
        if (m_depth == m_eventDepth) m_event.clear();
        return true;
    }

    bool EndObject(rapidjson::SizeType /*members*/) {
        m_value = nullptr;
        if (m_depth-- != m_eventDepth) return true;
        m_inArguments = false;
        m_isTrace = m_isTrace || !m_event.phase.empty();
        m_events.add(m_event);
        return true;
    }

    bool StartArray() {
        descend();
        if (m_depth == 1 || (m_depth == 2 && m_eventsFollow)) m_eventDepth = m_depth + 1;
        m_isTrace = m_isTrace || m_eventsFollow;
        return true;
    }

    bool EndArray(rapidjson::SizeType /*elements*/) {
        if (--m_depth == m_eventDepth - 2) m_eventDepth = -1;
        return true;
    }
    // NOLINTEND(readability-identifier-naming)

private:
    void descend() {
        m_value = nullptr;
        if (++m_depth > deepestJson)
            throw InputError(fmt::format("its JSON is nested more than {} deep", deepestJson));
    }

    ChromeEvents m_events;
    ChromeEvent m_event;
    /// Where the next string or number goes, if anywhere.
    std::string* m_value = nullptr;
    int m_depth = 0;
    /// The depth of an event's own keys, while in the array of events.
    int m_eventDepth = -1;
    bool m_eventsFollow = false;
    bool m_inArguments = false;
    bool m_isTrace = false;
};

}  // namespace

std::optional<std::int64_t> parseMicroseconds(std::string_view text) {
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    const auto takeDigits = [&] {
        const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
        text.remove_prefix(digits.size());
        return digits;
    };
    const std::string_view whole = takeDigits();
    std::string_view fraction;
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        fraction = takeDigits();
    }
    std::optional<std::int8_t> exponent = 0;
    if (text.starts_with('e') || text.starts_with('E')) {
        exponent = wholeText<std::int8_t>(text.substr(text.substr(1).starts_with('+') ? 2 : 1));
        text = {};
    }
    if (whole.empty() || !text.empty() || !exponent) return std::nullopt;

    const auto digitAt = [&](std::ptrdiff_t place) {
        const std::ptrdiff_t decimal = place - std::ssize(whole);
        if (place < 0 || decimal >= std::ssize(fraction)) return 0;
        return (decimal < 0 ? whole[place] : fraction[decimal]) - '0';
    };
    const std::ptrdiff_t places = std::ssize(whole) + 3 + *exponent;
    std::int64_t time = 0;
    for (std::ptrdiff_t place = 0; place < places; ++place) {
        if (time >= latestTime / 10) return std::nullopt;
        time = time * 10 + digitAt(place);
    }
    if (digitAt(places) >= 5) ++time;
    return negative ? -time : time;
}

void readChromeJson(TraceFile& file, TimelineBuilder& builder) {
    const std::string_view first = file.block();
    JsonLetters letters{&file, first.data(), first.data() + first.size(), first.size()};
    ChromeTokens tokens(builder);
    rapidjson::ParseResult result;
    try {
        result = rapidjson::Reader()
                     .Parse<rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseNanAndInfFlag |
                            rapidjson::kParseTrailingCommasFlag>(letters, tokens);
    } catch (const InputError& error) {
        if (!error.location().file.empty()) throw;
        throw InputError(file.locate(letters.at), error.cause());
    }
    const bool atEnd = file.block().empty();
    // The format lets a program that dies leave the bare array open.
    if (result.IsError() && atEnd && tokens.isBetweenBareEvents() && tokens.isTrace()) {
        builder.note("the list of events is not closed, so the trace may have been cut off");
    } else if (result.IsError() && atEnd) {
        throw InputError(file.locate(letters.at), "it is cut off: the JSON ends early");
    } else if (result.IsError()) {
        throw InputError(file.locate(letters.at),
                         fmt::format("this is not valid JSON, at byte {}: {}", result.Offset() + 1,
                                     rapidjson::GetParseError_En(result.Code())));
    }
    if (!tokens.isTrace()) {
        throw InputError({file.path()},
                         "this JSON is not a Chrome or Kineto trace: it has no 'traceEvents', and "
                         "is no list of events");
    }
}

}  // namespace hone
