/* One person's folder by itself. */
#include "class/folder.h"

#include "base/path.h"
#include "base/text.h"
#include "class/work.h"

static const char *refusal_from(const struct results *results, const char *path,
                                struct arena *arena)
{
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct finding *finding = &results->findings[i];
        if (finding->severity == SEVERITY_ERROR)
            return arena_format(arena, "%s: %s%s", finding->file, finding->message,
                                finding->kind == FINDING_SEVERAL_SUBMISSIONS ? ", or name the file"
                                                                             : "");
    }
    return arena_format(
        arena, "%s holds no source code in a known language; name the file and pass --language",
        path);
}

void class_choose_program(struct source *source, const char *encoding, struct arena *arena)
{
    if (source->is_outputs || !(path_is_folder(source->path) ||
                                (path_is_file(source->path) && archive_is_one(source->path))))
        return;
    SCOPED(results_free) struct results results = {0};
    SCOPED(names_free) struct names names = {.only = 0};
    const char *id = source->problem->id ? source->problem->id : "";
    names_add(&names, id);
    results_add_problem(&results, (struct set_problem){.id = id});
    struct course course = {&names, &source->problem, .unpacking.encoding = encoding,
                            .results = &results};
    if (source->language && !(course.language = language_named(source->language)))
        return; /* gathering reports that */
    const struct delivery delivery = {
        .path = source->path, .contestant.key = source->path, .name = "", .problem = NO_PROBLEM};
    SCOPED(work_free) struct work work = {.course = &course, .contestant = &delivery.contestant};
    work_list(&work, &delivery, 1);
    work_sort(&work);
    struct file_set selection = work_select(&work, 0);
    if (!selection.count) {
        work_report_rest(&work, &(bool){false});
        source->refusal = refusal_from(&results, source->path, arena);
        return;
    }
    struct source program = work_program(&work, selection.files[0], arena);
    source->path = program.path;
    source->own_files = program.own_files;
    source->own_file_count = program.own_file_count;
}
