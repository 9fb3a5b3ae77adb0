// Runs the tests that the grader asks for with GoogleTest. See judge/unit/channel.h.
#include <gtest/gtest.h>

#include <cstdio>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <unistd.h>

namespace
{

enum { REPORTS = 20, ANSWERS = 21, LONGEST_MESSAGE = 2000 };

class Channel
{
  public:
    std::set<std::string> files, listed; // tests are SUITE.NAME
    std::map<std::string, int> wanted;

    Channel() : token(read_some(ANSWERS))
    {
        std::string text;
        for (std::string more; !(more = read_some(STDIN_FILENO)).empty();)
            text += more;
        std::istringstream lines(text);
        std::string action, file, suite, name;
        std::set<int> all;
        for (int number = 0; getline(lines, action, '\t'); number++) {
            getline(getline(getline(lines, file, '\t'), suite, '\t'), name);
            std::string key = suite.append(".").append(name);
            files.insert(file);
            listed.insert(key);
            if (action == "run")
                all.insert(wanted[key] = number);
        }
        announce("load", all);
    }

    void send(const char *event, const std::set<int> &numbers, const std::string &text = "") const
    {
        std::string record = token + event + "\t";
        for (int number : numbers)
            record += std::to_string(number) + " ";
        record += "\t" + text.substr(0, std::min<size_t>(text.find('\0'), LONGEST_MESSAGE));
        std::fflush(nullptr);
        if (write(REPORTS, record.c_str(), record.size() + 1) < 0)
            _exit(1);
    }

    void announce(const char *event, const std::set<int> &numbers) const
    {
        send(event, numbers);
        read_some(ANSWERS);
    }

  private:
    std::string token;

    static std::string read_some(int fd)
    {
        char bytes[4096];
        return {bytes, static_cast<size_t>(std::max<ssize_t>(read(fd, bytes, sizeof bytes), 0))};
    }
};

// Made before the submission's own objects, whose constructors may crash or loop.
__attribute__((init_priority(101))) Channel channel; // NOLINT(cert-err58-cpp): it ends the run

class Reporter : public testing::EmptyTestEventListener
{
  public:
    // Notes the cases of the wanted tests, and returns a filter that picks them.
    std::string choose()
    {
        const testing::UnitTest &all = *testing::UnitTest::GetInstance();
        std::string filter = "none";
        for (int s = 0; s < all.total_test_suite_count(); s++) {
            const testing::TestSuite &suite = *all.GetTestSuite(s);
            for (int t = 0; t < suite.total_test_count(); t++) {
                const testing::TestInfo &test = *suite.GetTestInfo(t);
                auto found = channel.wanted.find(key_of(test));
                if (found == channel.wanted.end())
                    continue;
                numbers[&test] = found->second;
                cases_left[found->second]++;
                filter += ":" + full_name(test);
            }
        }
        return filter;
    }

  private:
    std::map<const testing::TestInfo *, int> numbers;
    std::map<int, int> cases_left;
    const testing::TestSuite *current_suite = nullptr;

    static std::string full_name(const testing::TestInfo &test)
    {
        return std::string(test.test_suite_name()) + "." + test.name();
    }

    // A case is called PREFIX/SUITE/TYPE.NAME/VALUE, or some part of that.
    static std::string key_of(const testing::TestInfo &test)
    {
        std::string name = test.name();
        if (!channel.files.count(test.file()) || name.find("Uninstantiated") == 0)
            return "";
        std::istringstream parts(test.test_suite_name());
        for (std::string part; getline(parts, part, '/');) {
            std::string key = part + "." + name.substr(0, name.find('/'));
            if (channel.listed.count(key))
                return key;
        }
        channel.send("unlisted", {}, full_name(test));
        _exit(1);
    }

    static void report(const testing::TestResult &result, int number, std::string text)
    {
        const char *event = result.Failed() ? "fail" : result.Skipped() ? "skip" : "pass";
        for (int i = 0; i < result.total_part_count(); i++) {
            const testing::TestPartResult &part = result.GetTestPartResult(i);
            if (part.passed())
                continue;
            text += part.summary();
            if (part.file_name())
                text += "\n" + (part.file_name() + (":" + std::to_string(part.line_number())));
            else if (part.failed()) // an exception that nobody caught
                event = text.find("std::bad_alloc") == std::string::npos ? "error" : "memory";
            break;
        }
        channel.send(event, {number}, text);
    }

    void OnTestSuiteStart(const testing::TestSuite &suite) override
    {
        std::set<int> held;
        for (int t = 0; t < suite.total_test_count(); t++) {
            if (numbers.count(suite.GetTestInfo(t)))
                held.insert(numbers[suite.GetTestInfo(t)]);
        }
        current_suite = &suite;
        channel.announce("load", held);
    }

    void OnTestStart(const testing::TestInfo &test) override
    {
        channel.announce("start", {numbers[&test]});
    }

    void OnTestEnd(const testing::TestInfo &test) override
    {
        int number = numbers[&test];
        const char *value = test.value_param() ? test.value_param() : test.type_param();
        const testing::TestResult &set_up = current_suite->ad_hoc_test_result();
        report(set_up.Failed() ? set_up : *test.result(), number,
               value ? std::string("with ") + value + ": " : "");
        if (--cases_left[number] == 0)
            channel.send("end", {number});
    }
};

} // namespace

// Any other main is weak, and so gives way to this one.
int main(int argc, char **argv)
{
    testing::InitGoogleTest(&argc, argv);
    testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    auto *reporter = new Reporter;
    listeners.Append(reporter);
    testing::GTEST_FLAG(filter) = reporter->choose();
    int status = RUN_ALL_TESTS();
    channel.send("done", {});
    _exit(status);
}
