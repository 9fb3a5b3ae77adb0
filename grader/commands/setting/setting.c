/* What `new`, `generate` and `export` share. */
#include "commands/setting/setting.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"

void setting_report(struct results *results, const struct problem *problem, enum severity severity,
                    enum finding_kind kind, const char *file, const char *format, ...)
{
    SCOPED(drop_text) char *message = FORMAT_ARGUMENTS(format);
    results_add_finding(results,
                        (struct finding){.severity = severity,
                                         .kind = kind,
                                         .problem = problem->id,
                                         .file = file ? problem_short_path(problem, file) : NULL,
                                         .message = text_trim(message)});
}

void setting_sum_up(struct results *results, const char *problem, const char *format, ...)
{
    SCOPED(drop_text) char *message = FORMAT_ARGUMENTS(format);
    results_add_finding(results, (struct finding){.severity = SEVERITY_NOTE,
                                                  .kind = FINDING_SUMMARY,
                                                  .problem = problem,
                                                  .message = message});
}

bool setting_begin(struct writer *writer, const char *path, struct error *err)
{
    SCOPED(drop_text) char *scratch = NULL;
    SCOPED(drop_text) char *real = path_real(path);
    SCOPED(list_free) struct list parts = list_of_pieces(real ? real : path, "/");
    const char *last = parts.count ? parts.items[parts.count - 1] : "";
    SCOPED(drop_text) char *name = text_printable(last, strlen(last));
    writer->name = writer_format(writer, "%s", *name && *name != '.' ? name : "problem");
    if (!place_scratch(&scratch, err))
        return false;
    writer->folder = writer_format(writer, "%s/%s", scratch, writer->name);
    return folder_make(writer->folder, err);
}
