#pragma once

#include <algorithm>
#include <list>

#include "core/base/hash.h"

namespace hone {

/// The few most recently used items, by key. References stay valid until an item drops out.
template <class Item>
class Recent {
public:
    explicit Recent(std::size_t capacity) : m_capacity(capacity) {}

    /// Calls `make` if the item is not there.
    template <class Make>
    Item& get(const Hash& key, const Make& make) {
        const auto found = std::ranges::find(m_items, key, &Entry::first);
        if (found != m_items.end()) {
            m_items.splice(m_items.begin(), m_items, found);
        } else {
            m_items.emplace_front(key, make());
            if (m_items.size() > m_capacity) m_items.pop_back();
        }
        return m_items.front().second;
    }

private:
    using Entry = std::pair<Hash, Item>;
    std::size_t m_capacity;
    std::list<Entry> m_items;
};

}  // namespace hone
