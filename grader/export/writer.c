/* Filling the folder of an exported package. */
#include "export/writer.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"

#include <fcntl.h>
#include <math.h>
#include <sys/stat.h>

enum { DEEPEST_FOLDER = 32, MOST_FILES = 100000, LONGEST_NAME = 200 };

void writer_free(struct writer *writer)
{
    arena_free(&writer->arena);
}

static bool create(struct writer *writer, const char *path, int *fd)
{
    SCOPED(drop_text) char *full = path_join(writer->folder, path);
    if (access(full, F_OK) == 0)
        return fail(writer->err, 0, "two files would both be %s; rename one", path);
    return file_create(full, 0644, fd, writer->err);
}

bool writer_put(struct writer *writer, const char *path, const void *bytes, size_t length)
{
    SCOPED(drop_fd) int fd = -1;
    return create(writer, path, &fd) &&
           (fd_write(fd, bytes, length) || fail(writer->err, errno, "cannot write %s", path));
}

bool writer_text(struct writer *writer, const char *path, const char *text)
{
    return writer_put(writer, path, text, strlen(text));
}

bool writer_make_executable(struct writer *writer, const char *path)
{
    SCOPED(drop_text) char *full = path_join(writer->folder, path);
    return chmod(full, 0755) == 0 || fail(writer->err, errno, "cannot write %s", path);
}

static bool copy_file(struct writer *writer, const char *path, const char *from, bool clean)
{
    SCOPED(drop_fd) int source = -1;
    SCOPED(drop_fd) int copy = -1;
    return file_open(from, &source, writer->err) && create(writer, path, &copy) &&
           ((clean ? clean_text_copy(source, copy) : fd_copy(source, copy, fd_size(source))) ||
            fail(writer->err, errno, "cannot write %s", path));
}

/* A file with a NUL near its start is no text. */
static bool end_last_line(struct writer *writer, const char *path)
{
    enum { LOOKED_AT = 4096 };
    SCOPED(drop_text) char *full = path_join(writer->folder, path);
    SCOPED(drop_fd) int fd = open(full, O_RDWR | O_APPEND | O_CLOEXEC);
    SCOPED(buffer_free) struct buffer start = {0};
    char last = '\n';
    if (fd < 0 || !fd_read(fd, 0, LOOKED_AT, &start) ||
        (start.length && pread(fd, &last, 1, fd_size(fd) - 1) != 1))
        return fail(writer->err, errno, "cannot read %s", path);
    return last == '\n' || memchr(start.bytes, '\0', start.length) || fd_write(fd, "\n", 1) ||
           fail(writer->err, errno, "cannot write %s", path);
}

bool writer_data(struct writer *writer, const char *path, const char *from, enum data_form form)
{
    return copy_file(writer, path, from, form != DATA_AS_IT_IS) &&
           (form != DATA_LINES || end_last_line(writer, path));
}

static bool copy_tree(struct writer *writer, const char *path, const char *from, int depth,
                      size_t *count)
{
    const struct problem *problem = writer->problem;
    SCOPED(drop_text) char *real = path_real(from);
    SCOPED(list_free) struct list names = {0};
    if (!real)
        return fail(writer->err, errno, "cannot read %s", from);
    SCOPED(drop_text) char *inside = path_join(real, path_is_folder(real) ? "x" : "");
    if (!text_is(real, from) && !problem_may_read(problem, inside))
        return fail(writer->err, 0, "%s leads outside %s; put a copy in place of the link", from,
                    problem->allowed_root);
    if (depth > DEEPEST_FOLDER || ++*count > MOST_FILES)
        return fail(writer->err, 0, "%s: more than %d files or %d levels; look for a loop of links",
                    from, MOST_FILES, DEEPEST_FOLDER);
    if (!path_is_folder(real))
        return copy_file(writer, path, real, false) &&
               (access(real, X_OK) < 0 || writer_make_executable(writer, path));
    if (!folder_list(real, &names, writer->err))
        return false;
    EACH (name, names.items) {
        SCOPED(drop_text) char *source = path_join(real, *name);
        SCOPED(drop_text) char *target = path_join(path, *name);
        if (!path_is_junk(*name) && !copy_tree(writer, target, source, depth + 1, count))
            return false;
    }
    return true;
}

bool writer_copy(struct writer *writer, const char *path, const char *from)
{
    size_t count = 0;
    return copy_tree(writer, path, from, 0, &count);
}

const char *writer_format(struct writer *writer, const char *format, ...)
{
    return arena_take(&writer->arena, FORMAT_ARGUMENTS(format));
}

void writer_lose(struct writer *writer, enum loss loss, const char *file, const char *format, ...)
{
    SCOPED(drop_text) char *message = FORMAT_ARGUMENTS(format);
    for (size_t i = 0; !file && i < writer->note_count; i++) {
        if (text_is(writer->notes[i].message, message))
            return;
    }
    *ARENA_PUSH(&writer->arena, writer->notes, writer->note_count) = (struct export_note){
        loss, arena_text(&writer->arena, file), arena_text(&writer->arena, message)};
}

const char *writer_safe_name(struct writer *writer, const char *name, const char *others)
{
    char *safe = arena_format(&writer->arena, "%.*s", LONGEST_NAME, *name ? name : "_");
    for (char *at = safe; *at; at++) {
        bool plain = is_digit(*at) || (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
        if (!plain && (at == safe || (*at != '-' && !strchr(others, *at))))
            *at = '_';
    }
    return safe;
}

bool writer_has_tool(const struct problem *problem)
{
    return problem->checker.source.path || problem->interactor.source.path ||
           problem->manager.source.path;
}

size_t writer_scoring_members(const struct problem *problem, const struct group *group)
{
    size_t count = 0;
    EACH_IN (member, group->members, group->member_count)
        count += !member->is_group || !problem->groups[member->index].score_ignored;
    return count;
}

bool writer_compares_in_order(const struct comparison *comparison)
{
    enum comparison_mode mode = comparison->mode;
    return mode == COMPARE_TOKENS || mode == COMPARE_TOKENS_BY_LINE ||
           mode == COMPARE_TRIMMED_LINES || mode == COMPARE_LINES || mode == COMPARE_TEXT ||
           mode == COMPARE_BYTES;
}

bool writer_has_fractions(const struct writer *writer)
{
    const struct problem *problem = writer->problem;
    bool fractions = writer->scores != GIVES_NO_SCORES;
    for (size_t i = 0; i < problem->test_count; i++)
        fractions |= problem->tests[i].points != round(problem->tests[i].points);
    for (size_t i = 0; i < problem->group_count; i++)
        fractions |= problem->groups[i].score_rule == SCORE_AVERAGE;
    return fractions;
}
