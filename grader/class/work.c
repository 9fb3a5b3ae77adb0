/* Listing what one contestant sent. */
#include "class/work.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "source/own_files.h"

#include <ctype.h>

enum { MOST_ENTRIES = 5000, DEEPEST_FOLDER = 16, DEEPEST_ARCHIVE = 4 };

/* Where a walk has come to. */
struct place {
    struct sent_file file;
    const char *allowed_root; /* the real folder that links must stay in */
    int depth, archives;
    size_t *entries; /* met so far */
};

char *work_full_name(const struct work *work, const char *name)
{
    SCOPED(drop_text)
    char *folder = path_join(work->contestant->key, work->attempt ? work->attempt : "");
    return path_join(folder, name);
}

void work_report(const struct work *work, struct finding finding, const char *name,
                 const char *format, ...)
{
    SCOPED(drop_text) char *message = FORMAT_ARGUMENTS(format);
    SCOPED(drop_text) char *file = work_full_name(work, name);
    finding.contestant = work->contestant->key;
    finding.file = file;
    finding.message = message;
    results_add_finding(work->course->results, finding);
}

static void add_file(struct work *work, const struct place *place, const char *trouble)
{
    struct sent_file *file = ARENA_PUSH(&work->arena, work->files, work->file_count);
    *file = place->file;
    file->kind = file_kind(file->plain_name);
    if (!trouble)
        return;
    /* The user knows the file by its name, not by where an archive was unpacked. */
    SCOPED(drop_text) char *brief = text_replace(trouble, file->path, path_name(file->name));
    file->trouble = arena_text(&work->arena, brief);
}

/* The outermost folder that is named for a problem claims all that it holds. */
static void enter(const struct work *work, struct place *place, const char *stem)
{
    struct sent_file *file = &place->file;
    size_t problem = 0;
    if (!*file->unit && *stem && names_match_copy(work->course->names, stem, &problem) == 1)
        file->problem = problem;
    if (!*file->unit && file->problem != NO_PROBLEM)
        file->unit = file->name;
    place->depth++;
}

static void walk(struct work *work, struct place place);

static const char *inner_path(struct work *work, const char *folder, const char *name)
{
    return arena_format(&work->arena, "%s%s%s", folder, *folder ? "/" : "", name);
}

/* An editor's backup of a submission may be all that is left of it. */
static void note_backup(struct work *work, struct place place)
{
    const char *name = path_name(place.file.name);
    SCOPED(drop_text) char *stem = xstrndup(name, strcspn(name, ".~"));
    if (place.depth == 1 && names_match(work->course->names, stem, &place.file.problem))
        *ARENA_PUSH(&work->arena, work->backups, work->backup_count) = place.file;
}

static void walk_folder(struct work *work, const struct place *place, const char *folder)
{
    SCOPED(list_free) struct list names = {0};
    struct error err;
    if (place->depth > DEEPEST_FOLDER)
        error_set(&err, 0, "its folders are nested more than %d deep", DEEPEST_FOLDER);
    if (place->depth > DEEPEST_FOLDER || !folder_list(folder, &names, &err))
        add_file(work, place, err.text);
    EACH (name, names.items) {
        if (++*place->entries > MOST_ENTRIES)
            return;
        struct place inner = *place;
        inner.file.path = inner_path(work, folder, *name);
        inner.file.name = inner_path(work, place->file.name, *name);
        inner.file.plain_name = inner_path(work, place->file.plain_name, *name);
        if (path_is_junk(*name))
            note_backup(work, inner);
        else if (!folder_is_generated(*name))
            walk(work, inner);
    }
}

static void walk_archive(struct work *work, struct place place)
{
    SCOPED(drop_text) char *stem = archive_stem(place.file.plain_name);
    SCOPED(drop_text) char *folder = NULL;
    struct error err;
    struct unpacking *unpacking = &work->course->unpacking;
    if (!place.archives && !work->course->from_archive)
        unpacking->packed_bytes = unpacking->bytes = unpacking->entries = 0;
    enter(work, &place, stem);
    place.file.archive = place.file.name;
    if (++place.archives + work->course->from_archive > DEEPEST_ARCHIVE)
        error_set(&err, 0, "archives may be nested %d deep; unpack the outer ones",
                  DEEPEST_ARCHIVE);
    else if (archive_extract(place.file.path, unpacking, &folder, &err))
        place.allowed_root = folder;
    if (folder)
        walk_folder(work, &place, folder);
    else
        add_file(work, &place, err.text);
}

/* Its products, or a crate that it has vendored. */
static bool is_cargos(const char *folder)
{
    SCOPED(drop_text) char *tag = path_join(folder, "CACHEDIR.TAG");
    SCOPED(drop_text) char *checksums = path_join(folder, ".cargo-checksum.json");
    return path_is_file(tag) || path_is_file(checksums);
}

/* A contestant may keep a problem among their files, but its tests and solutions are not theirs. */
static bool is_a_problem(const struct course *course, const char *real)
{
    for (size_t i = 0; real && i < course->names->ids.count; i++) {
        if (course->problems[i]->folder && text_is(course->problems[i]->folder, real))
            return true;
    }
    return false;
}

static void walk(struct work *work, struct place place)
{
    const char *path = place.file.path;
    SCOPED(drop_text) char *real = path_real(path);
    if (real && !path_within(real, place.allowed_root)) {
        add_file(work, &place,
                 "it is a link that leads outside the contestant's folder; put a copy there");
    } else if (path_is_folder(path)) {
        if (place.depth && (is_a_problem(work->course, real) || is_cargos(path)))
            return;
        enter(work, &place, path_name(place.file.plain_name));
        walk_folder(work, &place, path);
    } else if (archive_is_one(path)) {
        walk_archive(work, place);
    } else {
        add_file(work, &place,
                 !path_is_file(path)       ? "it is not a regular file"
                 : access(path, R_OK) != 0 ? "it cannot be read; check its permissions"
                                           : NULL);
    }
}

#define UUID_SUFFIX "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"

static bool is_uuid_suffix(const char *text)
{
    for (const char *form = UUID_SUFFIX; *form; form++, text++) {
        if (*form == '-' ? *text != '-' : !isxdigit((unsigned char)*text))
            return false;
    }
    return !*text;
}

/*
 * Canvas calls a second upload of sum.py "sum-1.py", and from the ninth on adds a UUID. A name that
 * is a problem's, as "task-1" may be, stays.
 */
static const char *name_before_upload(struct work *work, const struct delivery *delivery)
{
    const char *name = delivery->name;
    SCOPED(drop_text)
    char *stem = archive_is_one(delivery->path) ? archive_stem(name) : path_stem(name);
    const char *uuid = stem + strlen(stem) - LESSER(strlen(stem), strlen(UUID_SUFFIX));
    const char *dash = is_uuid_suffix(uuid) ? uuid : strrchr(stem, '-');
    size_t problem = 0;
    if (!delivery->upload || !dash || dash == stem || !dash[1] ||
        (!is_uuid_suffix(dash) && dash[1 + strspn(dash + 1, DIGITS)]) ||
        names_match(work->course->names, stem, &problem))
        return name;
    return arena_format(&work->arena, "%.*s%s", (int)(dash - stem), stem, name + strlen(stem));
}

/* "sum (1).py" is another attempt at "sum.py" too, where uploads say which came last. */
static char *attempt_key(const char *plain_name)
{
    SCOPED(drop_text) char *stem = path_stem(plain_name);
    SCOPED(drop_text) char *original = name_before_copying(stem);
    return xformat("%s%s", original, path_extension(plain_name));
}

static const struct delivery *latest_upload(const struct delivery *deliveries,
                                            const struct list *keys, size_t index)
{
    const struct delivery *latest = &deliveries[index];
    for (size_t i = 0; i < keys->count && deliveries[index].upload; i++) {
        if (deliveries[i].upload > latest->upload && text_is(keys->items[i], keys->items[index]))
            latest = &deliveries[i];
    }
    return latest;
}

void work_list(struct work *work, const struct delivery *deliveries, size_t count)
{
    size_t entries = 0;
    SCOPED(list_free) struct list keys = {0};
    for (size_t i = 0; i < count; i++)
        list_take(&keys, attempt_key(name_before_upload(work, &deliveries[i])));
    for (size_t i = 0; i < count; i++) {
        const struct delivery *delivery = &deliveries[i];
        const struct delivery *latest = latest_upload(deliveries, &keys, i);
        if (delivery->is_receipt)
            continue;
        if (latest != delivery) {
            work_report(
                work, (struct finding){.severity = SEVERITY_NOTE, .kind = FINDING_EARLIER_ATTEMPT},
                delivery->name, "%s was uploaded later, and counts in its place", latest->name);
            continue;
        }
        SCOPED(drop_text) char *real = path_real(delivery->path);
        struct sent_file file = {.path = delivery->path,
                                 .name = delivery->name,
                                 .plain_name = name_before_upload(work, delivery),
                                 .problem = delivery->problem,
                                 .archive = "",
                                 .unit = ""};
        walk(work,
             (struct place){.file = file, .allowed_root = real ? real : "/", .entries = &entries});
    }
    if (entries <= MOST_ENTRIES)
        return;
    work_report(work,
                (struct finding){.severity = SEVERITY_ERROR, .kind = FINDING_UNUSABLE_SUBMISSION},
                "", "it has more than %d files; remove those that are not needed", MOST_ENTRIES);
    work->file_count = 0;
    work->refused = true;
}

static bool is_apart(const struct work *work, const struct sent_file *file,
                     const struct sent_file *main)
{
    return (file->problem != NO_PROBLEM && file->problem != main->problem) ||
           (*file->unit && !text_is(file->unit, main->unit)) ||
           (file_is_scaffolding(file->name + name_shared_folders(file->name, main->name)) &&
            !work->course->problems[main->problem]->unit_tests.framework);
}

static struct own_file own_file_of(const struct work *work, const struct sent_file *file,
                                   const struct sent_file *main, struct arena *arena)
{
    return (struct own_file){arena_text(arena, file->path), arena_text(arena, file->plain_name),
                             arena_text(arena, file->trouble),
                             file != main && is_apart(work, file, main)};
}

struct source work_program(const struct work *work, const struct sent_file *main,
                           struct arena *arena)
{
    static const struct build_choices no_choices;
    const struct problem *problem = work->course->problems[main->problem];
    struct own_file *files = arena_alloc(arena, work->file_count * sizeof *files);
    size_t count = 0;
    files[count++] = own_file_of(work, main, main, arena);
    EACH_IN (file, work->files, work->file_count) {
        if (file != main && !file->is_the_jurys)
            files[count++] = own_file_of(work, file, main, arena);
    }
    return (struct source){.path = files->path,
                           .language = work->course->language ? work->course->language->id : NULL,
                           .drivers = &problem->drivers,
                           .unit_tests = problem_unit_tests_alone(problem),
                           .choices = &no_choices,
                           .own_files = files,
                           .own_file_count = count,
                           .is_confined = true,
                           .problem = problem};
}

struct sent_file *work_file_of(const struct work *work, const struct bundle_file *file)
{
    for (size_t i = 0; file->path && !file->is_drivers && i < work->file_count; i++) {
        if (text_is(work->files[i].path, file->path))
            return &work->files[i];
    }
    return NULL;
}

void work_free(struct work *work)
{
    arena_free(&work->arena);
}
