#include <fmt/core.h>
#include <strings.h>

#include <set>

#include "core/base/text.h"
#include "core/exchange/number_text.h"
#include "core/trace/timeline/importers.h"
#include "core/trace/timeline/json_reader.h"

namespace hone {
namespace {

/// From a list with commas. It knows Kineto's categories, new and old, and rocprofv3's.
LaneKind kindOfCategories(std::string_view list) {
    static constexpr std::array<std::pair<std::string_view, LaneKind>, 7> known{
        {{"kernel", LaneKind::Kernel},
         {"kernel_dispatch", LaneKind::Kernel},
         {"gpu_memcpy", LaneKind::Copy},
         {"gpu_memset", LaneKind::Copy},
         {"memcpy", LaneKind::Copy},
         {"memset", LaneKind::Copy},
         {"memory_copy", LaneKind::Copy}}};
    while (!list.empty()) {
        const std::size_t size = std::min(list.find(','), list.size());
        const std::string_view category = trimmed(list.substr(0, size));
        for (const auto& [name, kind] : known) {
            if (name.size() == category.size() &&
                strncasecmp(name.data(), category.data(), name.size()) == 0)
                return kind;
        }
        list.remove_prefix(std::min(size + 1, list.size()));
    }
    return LaneKind::Span;
}

/// In nanoseconds, for the usual spelling: up to 16 digits, and up to 3 more after a point.
std::optional<std::int64_t> plainMicroseconds(std::string_view text) {
    const char* at = text.data();
    const char* const end = at + text.size();
    std::uint64_t time = 0;
    const auto takeDigits = [&] {
        const char* const first = at;
        for (; at != end && *at >= '0' && *at <= '9'; ++at) time = time * 10 + (*at - '0');
        return at - first;
    };
    const std::ptrdiff_t whole = takeDigits();
    if (at != end && *at == '.') ++at;
    std::ptrdiff_t places = takeDigits();
    if (at != end || whole == 0 || whole > 16 || places > 3) return std::nullopt;
    for (; places < 3; ++places) time *= 10;
    return time < latestTime ? std::optional<std::int64_t>(time) : std::nullopt;
}

/// What Hone takes from an event, and from its arguments.
struct ChromeEvent {
    JsonReader::Token phase, name, category, pid, tid, time, duration;
    JsonReader::Token givenName, labels, bytes, launches, busy;

    JsonReader::Token* field(std::string_view key) {
        if (key == "ph") return &phase;
        if (key == "ts") return &time;
        if (key == "cat") return &category;
        if (key == "pid") return &pid;
        if (key == "tid") return &tid;
        if (key == "dur") return &duration;
        return key == "name" ? &name : nullptr;
    }

    JsonReader::Token* argument(std::string_view key) {
        if (key == "name") return &givenName;
        if (key == "labels") return &labels;
        if (key == "bytes") return &bytes;
        if (key == "burst_launches") return &launches;
        return key == "burst_busy_ns" ? &busy : nullptr;
    }
};

class ChromeReader {
public:
    ChromeReader(TraceFile& file, TimelineBuilder& builder) : m_json(file), m_builder(builder) {}

    /// False if it is JSON of another kind.
    bool read() {
        if (m_json.peek() == '[') {
            // The format lets a program that dies leave the bare array open.
            if (!m_json.elements([this] { readEvent(); }, true)) {
                if (!m_isTrace) m_json.refuse("an event");
                m_builder.note(
                    "the list of events is not closed, so the trace may have been cut off");
            }
        } else {
            m_json.members([this](JsonReader::Token key) {
                if (m_json.raw(key) != "traceEvents" || m_json.peek() != '[') return m_json.skip();
                m_isTrace = true;
                m_json.elements([this] { readEvent(); });
            });
        }
        if (!m_json.atEnd()) m_json.refuse("the end of the file");
        return m_isTrace;
    }

private:
    struct KnownLane {
        LaneKind kind = LaneKind::Counter;
        std::string pid;
        std::string tid;
        TimelineBuilder::LaneId lane = 0;
    };

    void readEvent() {
        if (m_json.peek() != '{') return m_json.skip();
        m_json.release();
        m_event = {};
        m_arguments.clear();
        m_json.members([this](JsonReader::Token key) {
            if (JsonReader::Token* field = m_event.field(m_json.raw(key))) {
                *field = m_json.value();
            } else if (m_json.raw(key) == "args" && m_json.peek() == '{') {
                m_json.members([this](JsonReader::Token name) { readArgument(name); });
            } else {
                m_json.value();
            }
        });
        m_isTrace = m_isTrace || m_event.phase.size > 0;
        try {
            addEvent();
        } catch (const InputError& error) {
            throw InputError(m_json.locate(), error.cause());
        }
    }

    void readArgument(JsonReader::Token key) {
        const JsonReader::Token value = m_json.value();
        m_arguments.emplace_back(key, value);
        if (JsonReader::Token* known = m_event.argument(m_json.raw(key))) *known = value;
    }

    void addEvent() {
        const char phase = m_event.phase.size == 1 ? m_json.raw(m_event.phase).front() : ' ';
        if (phase == 'M') return addName();
        if (phase != 'X' && phase != 'B' && phase != 'E' && phase != 'C') return;
        const std::int64_t time = timeOf(m_event.time, "ts");
        if (phase == 'C') return addSamples(time);
        if (phase == 'E') return m_builder.addEnd(laneOf(LaneKind::Span), time);
        if (const std::string_view list = m_json.raw(m_event.category); list != m_categories) {
            m_categories = list;
            m_kind = kindOfCategories(list);
        }
        const auto lane = laneOf(m_kind);
        const std::string_view name = m_json.text(m_event.name);
        if (phase == 'B') return m_builder.addBegin(laneOf(LaneKind::Span), lane, name, time);
        if (m_event.duration.size == 0) return m_builder.addUnfinished();
        m_builder.add(
            lane, name,
            {time, time + timeOf(m_event.duration, "dur"), countOf<std::uint64_t>(m_event.bytes),
             countOf<std::int64_t>(m_event.launches), countOf<std::int64_t>(m_event.busy)});
    }

    template <class Number>
    [[nodiscard]] Number countOf(JsonReader::Token token) const {
        return token.size == 0 ? 0 : numberFromText<Number>(m_json.raw(token)).value_or(0);
    }

    [[nodiscard]] std::int64_t timeOf(JsonReader::Token token, const char* key) const {
        const std::string_view text = m_json.raw(token);
        if (const auto time = parseMicroseconds(text)) return *time;
        if (text.empty()) throw InputError(fmt::format("an event has no '{}'", key));
        throw InputError(fmt::format("an event's '{}' is '{}', which is not a time in microseconds",
                                     key, shortName(text, 40)));
    }

    std::string process() { return fmt::format("process {}", m_json.text(m_event.pid)); }
    std::string thread() { return fmt::format("thread {}", m_json.text(m_event.tid)); }

    TimelineBuilder::LaneId laneOf(LaneKind kind) {
        const std::string_view pid = m_json.raw(m_event.pid);
        const std::string_view tid = m_json.raw(m_event.tid);
        auto slot = static_cast<std::size_t>(kind);
        for (const std::string_view part : {pid, tid}) {
            for (const char letter : part) slot = slot * 11 + static_cast<unsigned char>(letter);
        }
        KnownLane& known = m_knownLanes[slot % m_knownLanes.size()];
        if (known.kind != kind || known.pid != pid || known.tid != tid)
            known = {kind, std::string(pid), std::string(tid),
                     m_builder.lane(kind, process(), thread())};
        return known.lane;
    }

    void addName() {
        const std::string_view what = m_json.raw(m_event.name);
        const std::string_view name = m_json.text(m_event.givenName);
        if (what == "thread_name") m_builder.renameThread(process(), thread(), name);
        // Kineto names every process after the program, and tells them apart by their labels.
        if (what == "process_labels" && m_event.labels.size > 0 && m_labelled.size() < mostLanes) {
            m_labelled.insert(process());
            m_builder.renameProcess(process(), m_json.text(m_event.labels));
        }
        if (what == "process_name" && !m_labelled.contains(process()))
            m_builder.renameProcess(process(), name);
    }

    void addSamples(std::int64_t time) {
        const std::string_view counter = m_json.text(m_event.name);
        for (const auto& [key, number] : m_arguments) {
            const auto value = numberFromText<double>(m_json.raw(number));
            if (!value) continue;
            const std::string_view series = m_json.text(key);
            const std::string name = series == "value" || series == counter
                                         ? std::string(counter)
                                         : fmt::format("{} {}", counter, series);
            m_builder.addSample(m_builder.lane(LaneKind::Counter, process(), name), time, *value);
        }
    }

    JsonReader m_json;
    TimelineBuilder& m_builder;
    ChromeEvent m_event;
    std::vector<std::pair<JsonReader::Token, JsonReader::Token>> m_arguments;
    /// Spares most events the spelling out of their lane.
    std::array<KnownLane, 512> m_knownLanes;
    /// Of the last event that had any use for them.
    std::string m_categories;
    LaneKind m_kind = LaneKind::Span;
    std::set<std::string> m_labelled;
    bool m_isTrace = false;
};

}  // namespace

std::optional<std::int64_t> parseMicroseconds(std::string_view text) {
    if (const std::optional<std::int64_t> time = plainMicroseconds(text)) return time;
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
        exponent =
            numberFromText<std::int8_t>(text.substr(text.substr(1).starts_with('+') ? 2 : 1));
        text = {};
    }
    if (whole.empty() || !text.empty() || !exponent) return std::nullopt;

    // The digits down to a nanosecond count, and the one after them rounds.
    std::ptrdiff_t places = std::ssize(whole) + 3 + *exponent;
    std::int64_t time = 0;
    for (const std::string_view digits : {whole, fraction}) {
        for (const char digit : digits) {
            if (places > 0 && time >= latestTime / 10) return std::nullopt;
            if (places > 0) time = time * 10 + (digit - '0');
            if (places-- == 0 && digit >= '5') ++time;
        }
    }
    for (; places > 0; --places) {
        if (time >= latestTime / 10) return std::nullopt;
        time *= 10;
    }
    return negative ? -time : time;
}

void readChromeJson(TraceFile& file, TimelineBuilder& builder) {
    if (!ChromeReader(file, builder).read()) {
        throw InputError({file.path()},
                         "this JSON is not a Chrome or Kineto trace: it has no 'traceEvents', and "
                         "is no list of events");
    }
}

}  // namespace hone
