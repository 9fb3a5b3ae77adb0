/* What is done with the code of a class besides grading it. */
#include "class/sources.h"

#include "base/clean_text.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/file_names.h"
#include "base/folder.h"
#include "base/output_folder.h"
#include "base/places.h"
#include "base/text.h"

/* Of one submission. More is graded, but not shown. */
enum { MOST_SHOWN_FILES = 20, MOST_SHOWN_BYTES = 64 * 1024 };

static int by_tokens(const void *a, const void *b)
{
    const struct class_submission *left = a;
    const struct class_submission *right = b;
    if (left->problem != right->problem)
        return left->problem < right->problem ? -1 : 1;
    int order = strcmp(left->tokens.hex, right->tokens.hex);
    return order ? order : strcmp(left->name, right->name);
}

/* Another attempt by the same contestant, or a group's one upload. */
static bool is_own_repeat(const struct class_submission *first, const struct class_submission *one)
{
    for (const struct class_submission *other = first; other < one; other++) {
        if (other->contestant == one->contestant || text_is(other->path, one->path))
            return true;
    }
    return false;
}

void sources_note_identical(const struct roster *roster, const struct course *course)
{
    size_t count = roster->submission_count;
    SCOPED(drop_memory) struct class_submission *sorted = xcalloc(count + 1, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = roster->submissions[i];
    SORT(sorted, count, by_tokens);
    for (size_t first = 0, end = 0; first < count; first = end) {
        SCOPED(list_free) struct list names = {0};
        for (; end < count && sorted[end].problem == sorted[first].problem &&
               text_is(sorted[end].tokens.hex, sorted[first].tokens.hex);
             end++) {
            if (!is_own_repeat(sorted + first, sorted + end))
                list_add(&names, sorted[end].name);
        }
        if (names.count < 2 || !*sorted[first].tokens.hex)
            continue;
        SCOPED(drop_text) char *others = list_join(names.items + 1, ", ");
        SCOPED(drop_text)
        char *message =
            xformat("apart from white space and comments, it is the same as %s", others);
        /* It names no contestant, so that it reaches no feedback page. */
        results_add_finding(course->results,
                            (struct finding){SEVERITY_NOTE, FINDING_IDENTICAL_SOURCES,
                                             course->names->ids.items[sorted[first].problem],
                                             names.items[0], .message = message});
    }
}

void sources_attach(const struct class_submission *submission, const char *encoding,
                    struct grading *grading)
{
    size_t room = MOST_SHOWN_BYTES;
    size_t count = LESSER(submission->code_count, (size_t)MOST_SHOWN_FILES);
    grading->sources = arena_alloc(&grading->arena, count * sizeof *grading->sources);
    for (size_t i = 0; i < count; i++) {
        SCOPED(drop_fd) int fd = -1;
        SCOPED(buffer_free) struct buffer text = {0};
        struct error ignored; /* building it has reported that */
        if (!file_open(submission->code[i].path, &fd, &ignored) || !fd_read(fd, 0, room, &text))
            continue;
        bool cut = fd_size(fd) > (off_t)text.length;
        room -= text.length;
        clean_text(&text);
        const char *last_end = cut ? strrchr(buffer_text(&text), '\n') : NULL;
        if (last_end)
            buffer_resize(&text, (size_t)(last_end - text.bytes) + 1);
        if (encoding && utf8_span(buffer_text(&text), text.length) < text.length)
            encoding_to_utf8(encoding, &text);
        grading->sources[grading->source_count++] =
            (struct source_file){arena_text(&grading->arena, submission->code[i].name),
                                 arena_text(&grading->arena, buffer_text(&text)), cut};
    }
}

bool sources_collect(const struct roster *roster, const struct course *course, const char *folder,
                     struct error *err)
{
    SCOPED(list_free) struct list keys = {0};
    SCOPED(list_free) struct list names = {0};
    for (size_t i = 0; i < course->results->contestant_count; i++)
        list_add(&keys, course->results->contestants[i].key);
    file_names_make(&keys, &names);
    SCOPED(drop_folder) char *copies = NULL;
    if (!place_scratch(&copies, err))
        return false;
    size_t owner = 0; /* the submissions are in the contestants' order */
    for (size_t i = 0; i < roster->submission_count; i++) {
        const struct class_submission *submission = &roster->submissions[i];
        while (owner + 1 < keys.count && !text_is(keys.items[owner], submission->contestant->key))
            owner++;
        for (size_t f = 0; f < submission->code_count; f++) {
            SCOPED(drop_text)
            char *to =
                xformat("%s/%s/%s/%s/%s", copies, course->names->ids.items[submission->problem],
                        names.items[owner], submission->attempt ? submission->attempt : ".",
                        submission->code[f].name);
            if (!file_copy(submission->code[f].path, to, 0666, err))
                return fail_in(err, "--collect");
        }
    }
    return output_folder_replace(copies, folder, NULL, err) || fail_in(err, "--collect");
}
