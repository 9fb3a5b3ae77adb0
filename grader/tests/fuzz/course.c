/* The parsers of a teacher's shell commands and of VPL's cases. */
#include "base/text.h"
#include "syntax/shell.h"
#include "syntax/vpl_cases.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED(arena_free) struct arena arena = {0};
    SCOPED(drop_text) char *text = xstrndup((const char *)data, size);
    struct shell_script script;
    struct vpl_cases cases;
    struct error err;
    if (shell_parse(text, &arena, &script, &err)) {
        for (size_t i = 0, last_end = 0; i < script.count; last_end = script.parts[i++].end) {
            const struct shell_part *part = &script.parts[i];
            REQUIRE(last_end <= part->start && part->start < part->end &&
                    part->end <= strlen(text));
            REQUIRE(shell_program(part));
        }
    }
    if (vpl_cases_parse(&(struct lines){.rest = text}, &arena, &cases, &err)) {
        for (size_t i = 0; i < cases.count; i++)
            REQUIRE(cases.items[i].input && cases.items[i].line);
    }
    return 0;
}
