/* `--save`: keeping a failing input as a new test. */
#include "commands/save.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"

#include <sys/stat.h>

#define INPUT_EXTENSION ".in"

/* The folder in which a new pair of files would join this test, or NULL. Heap. */
static char *folder_beside(const struct test *test)
{
    const struct recipe *recipe = test->recipe;
    const char *input = recipe && recipe->input_place ? recipe->input_place : test->input;
    const char *answer = recipe && recipe->input_place ? input : test->answer;
    if (!input || !answer || !text_ends(input, INPUT_EXTENSION))
        return NULL;
    SCOPED(drop_text) char *folder = path_parent(input);
    SCOPED(drop_text) char *answers = path_parent(answer);
    return text_is(folder, answers) ? take_text(&folder) : NULL;
}

/* Beside the last test, whose settings the search uses. Only in a folder that the user named. */
static void choose_among_tests(const char *operand, struct problem *problem,
                               struct save_target *target)
{
    const struct test *last = &problem->tests[problem->test_count - 1];
    SCOPED(drop_text) char *named = operand ? path_real(operand) : NULL;
    SCOPED(drop_text) char *folder = folder_beside(last);
    if (!named || !text_is(named, problem->folder) || !folder || problem->tests_are_listed)
        return;
    target->among_tests = true;
    target->folder = arena_text(&problem->arena, folder);
    if (last->answer && path_within(last->answer, folder))
        target->answer_extension = path_extension(last->answer);
}

static char *path_of(const struct save_target *target, const char *stem, const char *extension)
{
    SCOPED(drop_text) char *name = xformat("%s%s", stem, extension);
    return text_is(target->folder, ".") ? take_text(&name) : path_join(target->folder, name);
}

/* A link that leads nowhere takes up its name too. */
static bool is_taken(const struct save_target *target, const char *stem)
{
    EACH (extension, LIST(INPUT_EXTENSION, target->answer_extension)) {
        SCOPED(drop_text) char *path = path_of(target, stem, *extension);
        struct stat status;
        if (lstat(path, &status) == 0)
            return true;
    }
    return false;
}

bool save_choose(const char *path, const char *operand, struct problem *problem,
                 struct save_target *target, struct error *err)
{
    *target = (struct save_target){.folder = *path ? path : ".", .answer_extension = ".ans"};
    if (!*path) {
        choose_among_tests(operand, problem, target);
    } else if (text_is(path_extension(path), INPUT_EXTENSION) && !path_is_folder(path)) {
        target->folder = arena_take(&problem->arena, path_parent(path));
        target->stem = arena_take(&problem->arena, path_stem(path));
        if (is_taken(target, target->stem))
            return fail(err, 0, "--save: %s or its answer is there already; choose another name",
                        path);
    }
    return folder_check_writable(target->folder, err) ||
           fail_in(err, "--save takes a folder, or a new NAME.in");
}

static bool write_new(const char *path, const struct buffer *content, struct error *err)
{
    SCOPED(drop_fd) int fd = -1;
    if (!file_create(path, 0666, &fd, err))
        return false;
    if (fd_write(fd, buffer_text(content), content->length) && close(take_fd(&fd)) == 0)
        return true;
    error_set(err, errno, "cannot write %s", path);
    unlink(path);
    return false;
}

static bool save_pair(const struct save_target *target, const struct attempt *failure,
                      bool has_answer, const char *prefix, struct list *paths, struct error *err)
{
    SCOPED(drop_text) char *stem = target->stem ? xstrdup(target->stem) : xformat("%s-1", prefix);
    for (int number = 2; !target->stem && is_taken(target, stem); number++) {
        free(stem);
        stem = xformat("%s-%d", prefix, number);
    }
    SCOPED(drop_text) char *answer = path_of(target, stem, target->answer_extension);
    SCOPED(drop_text) char *input = path_of(target, stem, INPUT_EXTENSION);
    if (has_answer && !write_new(answer, &failure->expected, err))
        return false;
    if (!write_new(input, &failure->input, err)) {
        unlink(answer); /* half a test would make the problem unusable */
        return false;
    }
    list_add(paths, input);
    return true;
}

/* A test that is linked into a subtask lies in another's folder, so its name tells the place. */
static char *folder_of_subtask(const struct problem *problem, const struct test *test)
{
    SCOPED(drop_text) char *named = path_parent(test->name);
    SCOPED(drop_text) char *folder = folder_beside(test);
    if (folder && (text_is(named, ".") || text_ends(folder, named)))
        return take_text(&folder);
    while (folder && path_within(folder, problem->allowed_root) &&
           !text_is(folder, problem->allowed_root)) {
        SCOPED(drop_text) char *inner = take_text(&folder);
        folder = path_parent(inner);
        SCOPED(drop_text) char *own = path_join(folder, named);
        if (path_is_folder(own))
            return take_text(&own);
    }
    return NULL;
}

static bool find_folders(const struct stress_programs *programs, const struct attempt *failure,
                         struct subtask_tests given, struct list *folders, struct error *err)
{
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    struct subtask_tests accepting = {0};
    for (size_t i = 0; i < given.count; i++)
        *PUSH(accepting.tests, accepting.count) = given.tests[i];
    bool asked = given.count ||
                 (attempt_stage(programs, failure, &staged, err) &&
                  validate_subtasks(&pool, &programs->jury, staged.test.input, &accepting, err));
    if (!accepting.count && failure->like && !failure->like->sample)
        *PUSH(accepting.tests, accepting.count) = failure->like;
    for (size_t i = 0; i < accepting.count; i++) {
        SCOPED(drop_text)
        char *folder = folder_of_subtask(&programs->prepared->problem, accepting.tests[i]);
        if (folder)
            list_add_once(folders, folder);
    }
    free(accepting.tests);
    return asked;
}

bool save_test(const struct save_target *target, const struct stress_programs *programs,
               const struct attempt *failure, struct subtask_tests subtasks, const char *prefix,
               struct list *paths, struct error *err)
{
    SCOPED(list_free) struct list folders = {0};
    if (target->among_tests && !find_folders(programs, failure, subtasks, &folders, err))
        return false;
    if (!folders.count)
        list_add(&folders, target->folder);
    EACH (folder, folders.items) {
        struct save_target one = *target;
        one.folder = *folder;
        if (!save_pair(&one, failure, programs->reference != NULL, prefix, paths, err))
            return false;
    }
    return true;
}
