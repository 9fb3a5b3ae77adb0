/* Putting the files of one submission together, under the names that their author gave them. */
#include "class/roster.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"

#include <fcntl.h>

bool class_submission_copy_file(const char *from, const char *to, struct error *err)
{
    SCOPED(drop_text) char *folder = path_parent(to);
    SCOPED(drop_fd) int in = -1;
    if (!folder_make(folder, err) || !file_open(from, &in, err))
        return false;
    SCOPED(drop_fd)
    int out = open(to, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    return (out >= 0 && fd_copy(in, out, fd_size(in))) || fail(err, errno, "cannot write %s", to);
}

/* The length of the folders that all the names start with. */
static size_t common_length(const struct file_set *selection)
{
    size_t length = SIZE_MAX;
    for (size_t i = 0; i < selection->count; i++)
        length = LESSER(length, name_shared_folders(selection->files[0]->plain_name,
                                                    selection->files[i]->plain_name));
    return length;
}

/* A Makefile would name include/ to the compiler, which searches the top folder anyway. */
static bool forward_header(const char *folder, const char *name, struct error *err)
{
    SCOPED(drop_text) char *path = path_join(folder, path_name(name));
    SCOPED(drop_text) char *line = xformat("#include \"%s\"\n", name);
    return access(path, F_OK) == 0 || file_write(path, line, strlen(line), err);
}

static bool copy_files(const struct file_set *selection, const char *folder, struct error *err)
{
    size_t skipped = common_length(selection);
    for (size_t i = 0; i < selection->count; i++) {
        SCOPED(drop_text) char *to = path_join(folder, selection->files[i]->plain_name + skipped);
        if (!class_submission_copy_file(selection->files[i]->path, to, err))
            return false;
    }
    for (size_t i = 0; i < selection->count; i++) {
        const struct sent_file *file = selection->files[i];
        if (file->kind == FILE_HEADER && !forward_header(folder, file->plain_name + skipped, err))
            return false;
    }
    return true;
}

static void list_code(const struct file_set *selection, struct arena *arena,
                      struct class_submission *class_submission)
{
    size_t skipped = common_length(selection);
    struct hash hash;
    bool has_tokens = false;
    hash_start(&hash);
    class_submission->code = arena_alloc(arena, selection->count * sizeof *class_submission->code);
    for (size_t i = 0; i < selection->count && selection->files[i]->language; i++) {
        const struct sent_file *file = selection->files[i];
        class_submission->code[class_submission->code_count++] =
            (struct added_file){.path = arena_text(arena, file->path),
                                .name = arena_text(arena, file->plain_name + skipped)};
        hash_text(&hash, file->skim.tokens);
        has_tokens |= *file->skim.tokens != '\0';
    }
    if (has_tokens)
        class_submission->tokens = hash_finish(&hash);
}

bool class_submission_assemble(const struct file_set *selection, struct arena *arena,
                               struct class_submission *class_submission, struct error *err)
{
    const struct sent_file *first = selection->files[0];
    list_code(selection, arena, class_submission);
    bool lone = selection->count == 1 && class_submission->code_count;
    if (lone && text_is(path_name(first->path), path_name(first->plain_name))) {
        class_submission->path = class_submission->code->path;
        return true;
    }
    SCOPED(drop_text) char *folder = NULL;
    if (!place_scratch(&folder, err))
        return false;
    class_submission->path =
        lone ? arena_format(arena, "%s/%s", folder, class_submission->code->name)
             : arena_text(arena, folder);
    class_submission->entry =
        !lone && class_submission->code_count ? class_submission->code->name : NULL;
    return copy_files(selection, folder, err);
}
