/* What `new`, `generate` and `export` share. */
#include "commands/setting/setting.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"

#include <fcntl.h>
#include <sys/stat.h>

void setting_report(struct results *results, const struct problem *problem, enum severity severity,
                    enum finding_kind kind, const char *file, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    SCOPED(drop_text) char *message = xvformat(format, args);
    va_end(args);
    results_add_finding(results,
                        (struct finding){.severity = severity,
                                         .kind = kind,
                                         .problem = problem->id,
                                         .file = file ? problem_short_path(problem, file) : NULL,
                                         .message = text_trim(message)});
}

void setting_sum_up(struct results *results, const char *problem, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    SCOPED(drop_text) char *message = xvformat(format, args);
    va_end(args);
    results_add_finding(results, (struct finding){.severity = SEVERITY_NOTE,
                                                  .kind = FINDING_SUMMARY,
                                                  .problem = problem,
                                                  .message = message});
}

bool setting_check_target(const char *path, struct error *err)
{
    struct stat status;
    SCOPED(list_free) struct list names = {0};
    if (lstat(path, &status) < 0)
        return errno == ENOENT || fail(err, errno, "cannot write %s", path);
    if (!path_is_folder(path))
        return fail(err, 0, "%s exists already; remove it, or choose another name", path);
    return folder_list(path, &names, err) &&
           (!names.count || fail(err, 0, "%s is not empty; name a new or an empty folder", path));
}

bool setting_begin(struct writer *writer, const char *path, struct error *err)
{
    SCOPED(drop_text) char *scratch = NULL;
    SCOPED(drop_text) char *real = path_real(path);
    SCOPED(list_free) struct list parts = {0};
    list_split(&parts, real ? real : path, "/");
    const char *last = parts.count ? parts.items[parts.count - 1] : "";
    SCOPED(drop_text) char *name = text_printable(last, strlen(last));
    writer->name = writer_format(writer, "%s", *name && *name != '.' ? name : "problem");
    if (!place_scratch(&scratch, err))
        return false;
    writer->folder = writer_format(writer, "%s/%s", scratch, writer->name);
    return folder_make(writer->folder, err);
}

/* Unlike folder_copy(), it keeps scripts executable and follows the user's umask. */
static bool copy_tree(const char *from, const char *to, bool *begun, struct error *err)
{
    SCOPED(list_free) struct list names = {0};
    if (path_is_folder(from)) {
        *begun = mkdir(to, 0777) == 0 || fail(err, errno, "cannot write %s", to);
        bool copied = *begun && folder_list(from, &names, err), ignored = false;
        for (size_t i = 0; copied && i < names.count; i++) {
            SCOPED(drop_text) char *source = path_join(from, names.items[i]);
            SCOPED(drop_text) char *target = path_join(to, names.items[i]);
            copied = copy_tree(source, target, &ignored, err);
        }
        return copied;
    }
    SCOPED(drop_fd) int source = -1;
    if (!file_open(from, &source, err))
        return false;
    SCOPED(drop_fd)
    int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, access(from, X_OK) ? 0666 : 0777);
    *begun = copy >= 0;
    return (*begun && fd_copy(source, copy, fd_size(source)) && close(take_fd(&copy)) == 0) ||
           fail(err, errno, "cannot write %s", to);
}

/* Entry by entry, since the folder may be there already, as someone's working folder. */
bool setting_deliver(const char *made, const char *path, struct error *err)
{
    SCOPED(list_free) struct list names = {0};
    SCOPED(list_free) struct list written = {0};
    bool existed = path_is_folder(path);
    bool copied =
        setting_check_target(path, err) && folder_list(made, &names, err) && folder_make(path, err);
    for (size_t i = 0; copied && i < names.count; i++) {
        SCOPED(drop_text) char *from = path_join(made, names.items[i]);
        SCOPED(drop_text) char *to = path_join(path, names.items[i]);
        bool begun = false;
        copied = copy_tree(from, to, &begun, err);
        if (begun)
            list_add(&written, to);
    }
    if (copied)
        return true;
    EACH (entry, written.items)
        folder_remove(*entry);
    if (!existed)
        rmdir(path);
    return false;
}
