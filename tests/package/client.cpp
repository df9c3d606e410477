// Lints one script from several threads that share a context.
#include <sbgen.h>

#include <atomic>
#include <iostream>
#include <iterator>
#include <memory>
#include <string>
#include <thread>
#include <vector>

// The library has a function of this name, which a static link must not expose.
extern "C" int arena_new()
{
    return 42;
}

static std::string rules_in(const sbgen_context *context, const std::string &script)
{
    sbgen_report *raw;
    if (sbgen_lint_text(&raw, context, "job.sh", script.data(), script.size(), nullptr) != SBGEN_OK)
        return "failed";
    std::unique_ptr<sbgen_report, void (*)(sbgen_report *)> report(raw, sbgen_report_free);
    std::string rules;
    for (size_t index = 0; index < sbgen_report_count(raw); index++)
        rules += std::string(sbgen_report_finding(raw, index)->rule) + "\n";
    return rules;
}

int main(int, char **argv)
{
    sbgen_options options = SBGEN_OPTIONS_INIT;
    options.isolated = true;
    options.site = argv[1];
    sbgen_context *context;
    if (arena_new() != 42 || sbgen_context_open(&context, &options, nullptr) != SBGEN_OK)
        return 2;
    const std::string script(std::istreambuf_iterator<char>(std::cin), {});
    const std::string expected = rules_in(context, script);

    std::atomic<int> disagreements(0);
    std::vector<std::thread> threads;
    threads.reserve(4);
    for (int count = 0; count < 4; count++)
        threads.emplace_back([&] {
            for (int round = 0; round < 200; round++)
                disagreements += rules_in(context, script) != expected;
        });
    for (std::thread &thread : threads)
        thread.join();
    sbgen_context_free(context);
    std::cout << expected;
    return disagreements != 0;
}
