#include "views/common/background_job.h"

#include <QThreadPool>
#include <future>

#include "tests/qt/driving.h"

using namespace hone;
using namespace hone::test;

TEST_CASE("a job runs only the newest of the work that waits") {
    std::promise<void> release;
    std::vector<int> delivered;
    const auto collect = [&](int number) { delivered.push_back(number); };
    auto job = std::make_unique<BackgroundJob>([](const QString& why) { FAIL(why.toStdString()); });
    job->start(
        [gate = release.get_future().share()] {
            gate.wait();
            return 1;
        },
        collect);
    job->start([] { return 2; }, collect);

    std::vector<int> expected{1, 3};
    SECTION("and hands back what was running") {}
    SECTION("and drops what was cancelled") {
        job->cancel();
        expected = {3};
    }
    job->start([] { return 3; }, collect);
    release.set_value();
    REQUIRE(eventually([&] { return !delivered.empty() && delivered.back() == 3; }));
    CHECK(delivered == expected);

    job->start([] { return 4; }, collect);
    job.reset();
    QThreadPool::globalInstance()->waitForDone();
    QCoreApplication::processEvents();
    CHECK(delivered == expected);
}

TEST_CASE("a job reports an exception's text") {
    QString reported;
    BackgroundJob job([&](const QString& why) { reported = why; });
    job.start([]() -> int { throw std::runtime_error("no luck"); }, [](int) { FAIL(); });
    REQUIRE(eventually([&] { return !reported.isEmpty(); }));
    CHECK(reported == "no luck");
}
