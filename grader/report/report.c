/* The table of report formats, and saving a report. */
#include "report/formats.h"

#include "base/file.h"
#include "base/list.h"
#include "base/path.h"

#include <fcntl.h>
#include <strings.h>

static const struct format {
    const char *ending;
    report_writer *write;
    const char *marks[3]; /* each such report has one of these near its start or end */
} formats[] = {
    {".json", report_json, {"{\"schema\":1,\"command\":"}},
    {".html", report_html, {"script-src 'unsafe-inline'\">\n<link rel=\"icon\" href=\"data:,\">"}},
    {".csv", report_csv, {"rank,contestant,total,", "problem,submission,language,"}},
    {".xml", report_junit, {"<testsuites name=\"grader\""}},
    {".md", report_markdown, {MARKDOWN_MARK}},
};

static bool find_format(const char *path, const struct format **format, struct error *err)
{
    SCOPED(buffer_free) struct buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        *format = &formats[i];
        if (strcasecmp(path_extension(path), formats[i].ending) == 0)
            return true;
        buffer_format(&known, "%s%s", i ? ", " : "", formats[i].ending);
    }
    return fail(err, 0, "the ending names no report format; use one of %s", known.bytes);
}

bool report_check_name(const char *path, struct error *err)
{
    const struct format *format = NULL;
    return find_format(path, &format, err);
}

bool report_is_ours(const char *path)
{
    const struct format *format = NULL;
    EACH (mark, find_format(path, &format, IGNORE_ERROR) ? format->marks : NULL) {
        if (file_has_mark(path, *mark))
            return true;
    }
    return false;
}

bool report_write(report_writer *write, const struct results *results, const char *path,
                  struct error *err)
{
    SCOPED(replacement_drop) struct replacement file = REPLACEMENT_NONE;
    if (!replacement_begin(&file, path, err))
        return false;
    SCOPED(drop_fd) int copy = fcntl(file.fd, F_DUPFD_CLOEXEC, 0);
    FILE *out = copy < 0 ? NULL : fdopen(copy, "w");
    if (!out)
        return fail(err, errno, "cannot write %s", path);
    take_fd(&copy);
    write(results, out);
    bool written = !ferror(out);
    if (fclose(out) != 0 || !written)
        return fail(err, errno, "cannot write %s", path);
    return replacement_commit(&file, err);
}

bool report_save(const struct results *results, const char *path, struct error *err)
{
    const struct format *format = NULL;
    return find_format(path, &format, err) && report_write(format->write, results, path, err);
}
