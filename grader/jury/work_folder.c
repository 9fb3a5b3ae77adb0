/* Running a generator in a copy of its task's folder. */
#include "jury/work_folder.h"

#include "base/content.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <fcntl.h>
#include <sys/stat.h>

void work_folder_hash(struct hash *hash, const struct work_folder *folder)
{
    for (size_t i = 0; folder && i < folder->file_count; i++) {
        hash_text(hash, folder->files[i].name);
        content_add(hash, NULL, folder->files[i].path, IGNORE_ERROR); /* copying it reports this */
    }
}

/* Archives lose the permission to execute, so every file gets it. One that is there stays. */
static bool put_file(struct invocation *run, const char *name, const char *path, struct error *err)
{
    int work = sandbox_work_folder(run->sandbox);
    SCOPED(drop_fd) int fd = -1;
    if (faccessat(work, name, F_OK, AT_SYMLINK_NOFOLLOW) < 0) {
        sandbox_make_folders(run->sandbox, name);
        if (!file_open(path, &fd, err) ||
            !invoke_add_file(run, name, fd, language_is_code(name) || text_ends(name, ".sh"), err))
            return false;
    }
    return fchmodat(work, name, 0777, 0) == 0 || fail(err, errno, "cannot copy %s", name);
}

static bool put_built(struct invocation *run, const struct work_folder *folder,
                      const struct jury_programs *programs, struct error *err)
{
    EACH (name, folder->built) {
        const struct source *source = jury_generator(&programs->prepared->problem, *name);
        const struct program *program = jury_built(programs, source);
        SCOPED(drop_text) char *path = program ? path_join(program->folder, "program") : NULL;
        if (path && !put_file(run, *name, path, err))
            return false;
    }
    return true;
}

/* A script finds what lies beside it by its own path, so the copy in the folder is what runs. */
static char *copy_of_script(const struct invocation *run, const struct work_folder *folder,
                            const struct source *generator, const struct program *program,
                            const char *word)
{
    const char *inner =
        path_within(word, sandbox_program_path(run->sandbox)) ? path_name(word) : "";
    bool is_script = program->language->extensions
                         ? text_is(inner, program->main)
                         : text_is(inner, "run") && !path_is_folder(generator->path);
    for (size_t i = 0; is_script && i < folder->file_count; i++) {
        if (text_is(folder->files[i].path, generator->path))
            return path_join(sandbox_work_path(run->sandbox), folder->files[i].name);
    }
    return xstrdup(word);
}

bool work_folder_enter(struct invocation *run, const struct work_folder *folder,
                       const struct jury_programs *programs, const struct source *generator,
                       struct error *err)
{
    if (!put_built(run, folder, programs, err))
        return false;
    for (size_t i = 0; i < folder->file_count; i++) {
        if (!put_file(run, folder->files[i].name, folder->files[i].path, err))
            return false;
    }
    struct list argv = {0};
    if (folder->start)
        list_extend(&argv, LIST("/bin/sh", "-c", "cd \"$0\" && exec \"$@\"", folder->start));
    EACH (word, run->argv.items)
        list_take(&argv,
                  copy_of_script(run, folder, generator, jury_built(programs, generator), *word));
    list_free(&run->argv);
    run->argv = argv;
    run->spec.argv = argv.items;
    return true;
}
