/* Saved results: whatever opens can be shown in every format, and saved so that it opens again. */
#include "base/file.h"
#include "base/places.h"
#include "report/report.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char *folder;
    struct error err;
    REQUIRE(folder || place_scratch(&folder, &err));
    SCOPED(drop_text) char *saved = xformat("%s/report.json", folder);
    REQUIRE(file_write(saved, data, size, &err));
    SCOPED(results_free) struct results results = {0};
    if (!report_load(saved, &results, &err))
        return 0;

    SCOPED(drop_text) char *screen = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&screen, &length);
    report_terminal(&results, (struct terminal_style){.width = 20 + (int)(size % 100)}, out);
    fclose(out);
    REQUIRE(!memchr(screen, '\033', length));
    static const char *const endings[] = {"html", "csv", "xml", "md", "json"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        SCOPED(drop_text) char *path = xformat("%s/report.%s", folder, endings[i]);
        REQUIRE(report_save(&results, path, &err));
    }
    SCOPED(results_free) struct results again = {0};
    REQUIRE(report_load(saved, &again, &err) && again.grading_count == results.grading_count);
    return 0;
}
