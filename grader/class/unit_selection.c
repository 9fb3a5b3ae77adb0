/* For unit tests no file is where a program starts, so the submission is all that was sent. */
#include "class/work.h"

#include "base/path.h"
#include "base/text.h"

static bool is_code_for(const struct sent_file *file, size_t problem)
{
    return file->problem == problem && !file->trouble && file->kind <= FILE_HEADER;
}

/* As "sum (1).py" and "sum_final.py" are of "sum.py", and as two folders for one problem are. */
static bool is_later_attempt(const struct sent_file *file, const struct sent_file *other)
{
    if (*file->unit && *other->unit && !text_is(file->unit, other->unit))
        return true;
    SCOPED(drop_text) char *stem = path_stem(file->plain_name);
    SCOPED(drop_text) char *other_stem = path_stem(other->plain_name);
    SCOPED(drop_text) char *original = name_before_copying(stem);
    return text_is(path_extension(file->plain_name), path_extension(other->plain_name)) &&
           !text_is(stem, other_stem) && text_starts(stem, other_stem) &&
           (text_is(original, other_stem) || (strchr(" _-.", stem[strlen(other_stem)]) &&
                                              name_is_version_of(stem + strlen(other_stem), "")));
}

struct file_set work_find_unit_attempts(struct work *work, size_t problem)
{
    struct file_set attempts = {.files = arena_alloc(&work->arena, 2 * sizeof *attempts.files)};
    struct sent_file *end = work->files + work->file_count;
    for (struct sent_file *file = work->files; file < end; file++) {
        if (!is_code_for(file, problem))
            continue;
        if (!attempts.count ||
            (file_is_scaffolding(attempts.files[0]->name) && !file_is_scaffolding(file->name)))
            attempts.files[0] = file;
        attempts.count = 1;
        for (struct sent_file *other = work->files; other < end; other++) {
            if (!is_code_for(other, problem) || file_is_scaffolding(file->name) ||
                !is_later_attempt(file, other))
                continue;
            attempts.files[0] = other;
            attempts.files[attempts.count++] = file;
            return attempts;
        }
    }
    return attempts;
}
