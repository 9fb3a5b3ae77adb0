/* Making a submission of the files that were selected, under the names that their author gave. */
#include "class/roster.h"

#include "base/file.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "source/own_files.h"

static bool copy_outputs(const struct file_set *selection, struct arena *arena,
                         struct class_submission *submission, struct error *err)
{
    SCOPED(drop_text) char *folder = NULL;
    size_t skipped = SIZE_MAX;
    if (!place_scratch(&folder, err))
        return false;
    submission->path = arena_text(arena, folder);
    for (size_t i = 0; i < selection->count; i++)
        skipped = LESSER(skipped, name_shared_folders(selection->files[0]->plain_name,
                                                      selection->files[i]->plain_name));
    for (size_t i = 0; i < selection->count; i++) {
        SCOPED(drop_text) char *to = path_join(folder, selection->files[i]->plain_name + skipped);
        if (!file_copy(selection->files[i]->path, to, 0666, err))
            return false;
    }
    return true;
}

/* Its sources and headers, without the folders that all of their names start with. */
static void list_code(const struct bundle *bundle, struct arena *arena,
                      struct class_submission *submission)
{
    struct hash hash = {0};
    bool has_text = false;
    size_t skipped = SIZE_MAX;
    EACH_IN (file, bundle->files, bundle->file_count) {
        if (!file->own || file->is_drivers || (file > bundle->files && !file->is_helper) ||
            bundle_find_own(bundle, file->own) != file)
            continue;
        *ARENA_PUSH(arena, submission->code, submission->code_count) =
            (struct added_file){.path = file->own->path, .name = file->own->name};
        skipped =
            LESSER(skipped, name_shared_folders(submission->own_files->name, file->own->name));
        scan_hash(&hash, bundle->language, file->bytes);
        has_text |= file->bytes[strspn(file->bytes, BLANKS)] != '\0';
    }
    for (size_t i = 0; i < submission->code_count; i++)
        submission->code[i].name += skipped;
    if (has_text)
        submission->tokens = hash_finish(&hash);
}

bool class_submission_assemble(const struct work *work, const struct file_set *selection,
                               struct arena *arena, struct class_submission *submission,
                               struct error *err)
{
    if (!selection->files[0]->language)
        return copy_outputs(selection, arena, submission, err);
    struct source program = work_program(work, selection->files[0], arena);
    SCOPED(bundle_free) struct bundle bundle = {0};
    submission->path = program.path;
    submission->own_files = program.own_files;
    submission->own_file_count = program.own_file_count;
    if (!bundle_gather(&program, &bundle, err))
        return false;
    list_code(&bundle, arena, submission);
    return true;
}
