#pragma once

#include <QObject>
#include <future>
#include <list>

#include "core/measure/device_info.h"
#include "core/schedule/control.h"

namespace hone {

/// The devices of this machine, then of those in the user's settings and of a Slurm allocation's
/// nodes. Each machine is asked in the background, and none waits for another's answer.
class Devices : public QObject {
    Q_OBJECT

public:
    struct Place {
        /// As DeviceName::place.
        std::string name;
        bool isBeingAsked = false;
        /// Why it gave no answer.
        QString fault;
        /// Its last answer, which stands while it is asked again.
        Inventory inventory;
    };

    Devices();
    ~Devices() override;

    /// Every machine's devices so far, and what this one is missing.
    [[nodiscard]] const Inventory& inventory() const { return m_inventory; }
    /// This machine comes first.
    [[nodiscard]] const std::vector<Place>& places() const { return m_places; }
    /// "cuda:0  NVIDIA H100"
    static QString titleOf(const DeviceInfo& device);
    /// Also reads the settings again.
    void lookAgain();

signals:
    void changed();
    /// Another machine gave no answer, or the list of them cannot be read.
    void noted(const QString& fault);

private:
    using Delivery = std::function<void()>;

    /// What `work` returns is called on the GUI thread.
    void inBackground(std::function<Delivery()> work);
    void ask(Place& place);
    void findOthers();
    void adoptOthers(const std::vector<std::string>& names, std::vector<std::string> faults);
    void adopt(const Place& answer);
    void publish();

    std::vector<Place> m_places{Place()};
    std::vector<std::string> m_listFaults;
    Inventory m_inventory;
    Control m_control;
    /// A thread each, since silent machines could use up a pool.
    std::list<std::future<void>> m_work;
};

/// The device on another machine that Automatic stands for: the first GPU that runs the language,
/// or else the first such device. Empty where that is one of this machine's, or there is none.
std::string automaticElsewhere(const Inventory& inventory, Language language);

}  // namespace hone
