/* What a person sees after new, generate and export: the findings, and a line for each problem. */
#include "base/text.h"
#include "report/terminal/terminal.h"

void terminal_setting(const struct screen *screen, const struct results *results)
{
    SCOPED(drop_memory)
    struct finding *others = xcalloc(results->finding_count + 1, sizeof *others);
    struct results about = {.findings = others};
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct finding *finding = &results->findings[i];
        if (finding->kind != FINDING_SUMMARY) {
            others[about.finding_count++] = *finding;
            continue;
        }
        terminal_findings(screen, &about);
        about.finding_count = 0;
        screen_say(screen, TONE_STRONG, "%s", finding->problem ? finding->problem : "");
        screen_line(screen, TONE_PLAIN, ": %s", finding->message ? finding->message : "");
    }
    terminal_findings(screen, &about);
}
