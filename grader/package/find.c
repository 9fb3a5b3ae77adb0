/*
 * Finding the problems under a folder. A manifest settles that a folder is a problem. Without one,
 * a/1.in and b/1.in may be two problems or two groups of one, and the folders' names decide.
 */
#include "package/find.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "package/archive.h"
#include "package/package.h"
#include "package/reader.h"
#include "package/test_names.h"

#include <stdio.h>
#include <strings.h>

enum { DEEPEST_PROBLEM = 5 };

/* How surely a file or folder is a problem. */
enum sign {
    SIGN_PART, /* a hand-out, or tests that belong to the folder above */
    SIGN_NONE,
    SIGN_TESTS,  /* it has tests, as a group of tests would too; or it is an archive */
    SIGN_LAYOUT, /* it has a folder for its tests or its solutions */
    SIGN_MANIFEST,
};

struct candidate {
    const char *path, *parent, *id;
    enum sign sign;
};

struct search {
    struct found_problems *found;
    struct candidate *candidates;
    size_t count, folders_listed;
    struct unpacking unpacking;
    struct error *err;
};

static void drop_search(struct search *search)
{
    free(search->candidates);
}

static bool holds_manifests(const char *folder)
{
    SCOPED(list_free) struct list names = folder_names(folder); /* as when it is a file */
    EACH (name, names.items) {
        SCOPED(drop_text) char *path = path_join(folder, *name);
        if (path_is_folder(path) && package_has_manifest(path))
            return true;
    }
    return false;
}

static enum sign sign_of(const char *folder, const struct list *names)
{
    if (package_has_manifest(folder))
        return SIGN_MANIFEST;
    EACH (name, names->items) {
        SCOPED(drop_text) char *path = path_join(folder, *name);
        bool for_tests = test_name_folder_use(*name) == FOLDER_OF_ALL_TESTS;
        if ((for_tests || text_is(*name, "secret")) && path_is_folder(path))
            return SIGN_LAYOUT;
        /* Whole problems under examples/ are no samples: this is a tool, or a contest. */
        if (test_name_is_sample(*name) && holds_manifests(path))
            return SIGN_NONE;
    }
    SCOPED(drop_text) char *accepted = path_join(folder, "solutions/accepted");
    if (path_is_folder(accepted))
        return SIGN_LAYOUT;
    return package_is_problem(folder) ? SIGN_TESTS : SIGN_NONE;
}

static void add_candidate(struct search *search, const char *path, const char *id, enum sign sign)
{
    struct arena *arena = &search->found->arena;
    SCOPED(drop_text) char *parent = path_parent(path);
    *PUSH(search->candidates, search->count) = (struct candidate){
        arena_text(arena, path), arena_text(arena, parent), arena_text(arena, id), sign};
}

/* Whether a folder has one named after a problem beside it, as sample/A stands beside A. */
static bool mirrors_problems(const struct search *search, size_t first,
                             const struct candidate *folder)
{
    for (size_t i = first; i < search->count; i++) {
        const struct candidate *other = &search->candidates[i];
        if (other->sign < SIGN_TESTS)
            continue;
        SCOPED(drop_text) char *mirror = path_join(folder->path, other->id);
        if (path_is_folder(mirror))
            return true;
    }
    return false;
}

/* Whether a folder stands for the candidates under it, which start at `first`, or for itself. */
static bool is_contest(const struct search *search, const char *folder, enum sign own, size_t first,
                       int depth)
{
    enum sign best = SIGN_PART;
    bool has_hand_out = false;
    for (size_t i = first; i < search->count; i++) {
        const struct candidate *inner = &search->candidates[i];
        best = GREATER(best, inner->sign);
        has_hand_out |= inner->sign == SIGN_PART && test_name_is_sample(inner->id) &&
                        mirrors_problems(search, first, inner);
    }
    if (best == SIGN_MANIFEST || own == SIGN_LAYOUT)
        return best == SIGN_MANIFEST;
    if (best == SIGN_LAYOUT || has_hand_out)
        return true;
    if (own == SIGN_TESTS)
        return false;
    if (!depth)
        return best > SIGN_PART;
    return best == SIGN_TESTS && test_name_folder_use(path_name(folder)) == FOLDER_OF_PROBLEMS;
}

static bool is_part(const char *name)
{
    enum folder_use use = test_name_folder_use(name);
    return use == FOLDER_OF_ALL_TESTS || use == FOLDER_OF_SOME_TESTS || use == FOLDER_OF_HAND_OUTS;
}

static bool visit_folder(struct search *search, const char *folder, int depth);

/* An archive inside the operand's is unpacked in its place, so that one limit holds for all. */
static bool visit_archive(struct search *search, const char *archive, int depth)
{
    SCOPED(drop_text) char *stem = archive_stem(archive);
    SCOPED(drop_text) char *parent = path_parent(archive);
    SCOPED(drop_text) char *beside = path_join(parent, stem);
    SCOPED(drop_text) char *content = NULL;
    if (is_part(stem) || test_name_folder_use(stem) == FOLDER_OF_PROGRAMS ||
        path_is_folder(beside)) {
        add_candidate(search, archive, stem, SIGN_PART);
        return true;
    }
    if (search->found->unpacked &&
        !archive_extract(archive, &search->unpacking, &content, search->err) &&
        search->unpacking.over_limit)
        return false;
    SCOPED(drop_text) char *inner = content ? folder_only_child(content) : NULL;
    bool wrapped = inner && !package_is_problem(content);
    if (content && rename(wrapped ? inner : content, beside) == 0)
        return visit_folder(search, beside, depth);
    add_candidate(search, archive, stem, SIGN_TESTS);
    return true;
}

static bool visit_entries(struct search *search, const char *folder, const struct list *names,
                          int depth)
{
    bool test_seen = false;
    EACH (name, names->items) {
        SCOPED(drop_text) char *path = path_join(folder, *name);
        if (path_is_junk(*name))
            continue;
        if (path_is_folder(path) || archive_is_one(path)) {
            if (!(path_is_folder(path) ? visit_folder : visit_archive)(search, path, depth + 1))
                return false;
        } else if (!test_seen && test_name_looks_like_test(*name)) {
            test_seen = true;
            add_candidate(search, path, *name, SIGN_PART);
        }
    }
    return true;
}

/* Whether the folder's manifest is that of a whole contest. */
static bool add_parts(struct search *search, const char *folder)
{
    SCOPED(list_free) struct list names = {0};
    package_list_parts(folder, &names);
    EACH (name, names.items) {
        SCOPED(drop_text) char *path = path_join(folder, *name);
        add_candidate(search, path, *name, SIGN_MANIFEST);
    }
    return names.count > 0;
}

/* Adds the folder as a candidate, or else the candidates under it. */
static bool visit_folder(struct search *search, const char *folder, int depth)
{
    if (++search->folders_listed > MOST_FOLDERS)
        return fail(search->err, 0,
                    "more than %d folders were searched, up to %s; name a contest's own folder",
                    MOST_FOLDERS, folder);
    SCOPED(list_free) struct list names = folder_names(folder); /* loading it says so */
    enum sign own = sign_of(folder, &names);
    size_t first = search->count;
    if (own == SIGN_MANIFEST && add_parts(search, folder))
        return true;
    if (own != SIGN_MANIFEST && depth && is_part(path_name(folder))) {
        own = SIGN_PART;
    } else if (own != SIGN_MANIFEST && depth < DEEPEST_PROBLEM) {
        if (!visit_entries(search, folder, &names, depth))
            return false;
        if (is_contest(search, folder, own, first, depth))
            return true;
    }
    if (!depth)
        search->found->is_contest = false;
    search->count = first;
    add_candidate(search, folder, path_name(folder), own);
    return true;
}

/* Where some problems have manifests, a tool with a tests/ folder elsewhere is no problem. */
static bool is_stray(const struct search *search, const struct candidate *candidate)
{
    bool any_manifest = false;
    for (size_t i = 0; i < search->count; i++) {
        const struct candidate *other = &search->candidates[i];
        if (other->sign == SIGN_MANIFEST && text_is(other->parent, candidate->parent))
            return false;
        any_manifest |= other->sign == SIGN_MANIFEST;
    }
    return any_manifest && candidate->sign != SIGN_TESTS &&
           test_name_folder_use(path_name(candidate->parent)) != FOLDER_OF_PROBLEMS;
}

static void add_note(struct found_problems *found, const char *file, const char *message)
{
    *ARENA_PUSH(&found->arena, found->notes, found->note_count) =
        (struct warning){file, message, DOUBT_NONE};
}

static const char *relative_to(const char *root, const char *path)
{
    const char *rest = path + strlen(root);
    return rest + strspn(rest, "/");
}

/* Problems of one name, such as day1/A and day2/A, are named by their paths. */
static void tell_namesakes_apart(struct found_problems *found, const char *root)
{
    SCOPED(drop_memory) bool *shared = xcalloc(found->count + 1, sizeof *shared);
    for (size_t i = 0; i < found->count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (strcasecmp(found->items[i].id, found->items[j].id) == 0)
                shared[i] = shared[j] = true;
        }
    }
    for (size_t i = 0; i < found->count; i++) {
        struct found_problem *item = &found->items[i];
        const char *path = relative_to(root, item->operand);
        SCOPED(drop_text) char *above = xstrndup(path, (size_t)(path_name(path) - path));
        SCOPED(drop_text) char *prefix = text_replace(above, "/", "-");
        if (shared[i])
            item->id = arena_format(&found->arena, "%s%s", prefix, item->id);
    }
}

static void choose_problems(struct search *search, const char *root)
{
    struct found_problems *found = search->found;
    for (size_t i = 0; i < search->count; i++) {
        const struct candidate *candidate = &search->candidates[i];
        bool doubtful = candidate->sign == SIGN_NONE;
        if (candidate->sign == SIGN_MANIFEST ||
            (candidate->sign != SIGN_PART && !is_stray(search, candidate) &&
             !(doubtful && mirrors_problems(search, 0, candidate))))
            *ARENA_PUSH(&found->arena, found->items, found->count) =
                (struct found_problem){candidate->path, candidate->id, doubtful};
        else if (!doubtful || !is_stray(search, candidate))
            add_note(found, relative_to(root, candidate->path),
                     "it lies beside the problems and is not taken for one, so no test in it is "
                     "used; if it is a problem, name it by itself");
    }
    tell_namesakes_apart(found, root);
}

static bool unpack(struct search *search, const char *archive, char **root)
{
    struct found_problems *found = search->found;
    if (!archive_extract(archive, &search->unpacking, root, search->err))
        return false;
    found->archive = arena_text(&found->arena, archive);
    found->unpacked = arena_text(&found->arena, *root);
    char *inner = package_is_problem(*root) ? NULL : folder_only_child(*root);
    if (inner) {
        free(*root);
        *root = inner;
    }
    return true;
}

bool package_find(const char *operand, const char *encoding, struct found_problems *found,
                  struct error *err)
{
    SCOPED(drop_search)
    struct search search = {.found = found, .unpacking = {.encoding = encoding}, .err = err};
    SCOPED(drop_text) char *root = NULL;
    if (archive_is_one(operand) && !unpack(&search, operand, &root))
        return false;
    if (!root && path_is_folder(operand) && !package_is_bundled(operand))
        root = xstrdup(operand);
    found->is_contest = root != NULL;
    if (root && !visit_folder(&search, root, 0)) {
        found_problems_reword(found, err);
        return false;
    }
    if (found->is_contest)
        choose_problems(&search, root);
    if (found->count) {
        if (search.unpacking.garbled_names)
            add_note(found, found->archive, GARBLED_NAMES_ADVICE);
        return true;
    }
    if (found->unpacked)
        folder_remove(found->unpacked);
    SCOPED(drop_text) char *real = path_is_folder(operand) ? path_real(operand) : NULL;
    SCOPED(drop_text) char *id = real ? xstrdup(path_name(real)) : archive_stem(operand);
    found->is_contest = false;
    found->note_count = 0;
    *ARENA_PUSH(&found->arena, found->items, found->count) = (struct found_problem){
        .operand = arena_text(&found->arena, operand), .id = arena_text(&found->arena, id)};
    return true;
}

void found_problems_add_notes(const struct found_problems *found, struct results *results)
{
    for (size_t i = 0; i < found->note_count; i++)
        results_add_finding(results, (struct finding){.severity = SEVERITY_NOTE,
                                                      .kind = FINDING_NOT_A_PROBLEM,
                                                      .file = found->notes[i].file,
                                                      .message = found->notes[i].message});
}

void found_problems_reword(const struct found_problems *found, struct error *err)
{
    if (!found->unpacked)
        return;
    SCOPED(drop_text) char *reason = text_replace(err->text, found->unpacked, found->archive);
    error_set(err, 0, "%s", reason);
}

void found_problems_free(struct found_problems *found)
{
    arena_free(&found->arena);
}
