/* Who handed in what. Every file is graded or named in a finding, unless it is known as no work. */
#include "class/roster.h"

#include "base/encoding.h"
#include "base/folder.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/toolchain.h"

#include <fnmatch.h>
#include <sys/stat.h>

enum { DEEPEST_WRAPPING = 8 };

static void add_submission(struct roster *roster, struct work *work, size_t problem,
                           const struct file_set *selection)
{
    SCOPED(drop_text) char *name = work_full_name(work, selection->name);
    struct class_submission submission = {.contestant = work->contestant,
                                          .attempt =
                                              work->course->all_attempts ? work->attempt : NULL,
                                          .problem = problem,
                                          .name = arena_text(&roster->arena, name)};
    struct error err;
    if (class_submission_assemble(work, selection, &roster->arena, &submission, &err))
        *ARENA_PUSH(&roster->arena, roster->submissions, roster->submission_count) = submission;
    else
        work_report(work,
                    (struct finding){SEVERITY_ERROR, FINDING_UNUSABLE_SUBMISSION,
                                     .problem = work->course->names->ids.items[problem]},
                    selection->name, "%s", err.text);
}

static bool is_in_a_problem(const struct course *course, const char *real)
{
    for (size_t i = 0; i < course->names->ids.count; i++) {
        const char *folder = course->problems[i]->folder;
        if (folder && path_within(real, folder))
            return true;
    }
    return false;
}

/* A teacher may gather a class from links; one to a classmate or the jury is no one's own work. */
static bool check_link(struct work *work, const struct delivery *delivery, const char *root)
{
    struct stat status;
    SCOPED(drop_text) char *real = path_real(delivery->path);
    if (lstat(delivery->path, &status) != 0 || !S_ISLNK(status.st_mode) || !real)
        return true;
    bool in_class = path_within(real, root) || path_within(root, real);
    if (!in_class && !is_in_a_problem(work->course, real)) {
        work_report(work, (struct finding){SEVERITY_WARNING, .kind = FINDING_LINK}, delivery->name,
                    "it is a link; what it leads to is graded as this contestant's work");
        return true;
    }
    work_report(work, (struct finding){SEVERITY_ERROR, .kind = FINDING_UNUSABLE_SUBMISSION},
                delivery->name, "it is a link to %s; put the contestant's own work there",
                in_class ? "other work of the class" : "a problem's files");
    return false;
}

/* One contestant's deliveries, as their attempts are read from the last one back. */
struct history {
    struct roster *roster;
    struct course *course;
    const char *root;
    const struct contestant *contestant;
    bool has_several;
    bool *settled; /* for each problem: a later attempt has work for it, be it unusable */
};

/* Drops the findings from `first` on about settled problems. An error settles its problem. */
static void weigh_findings(const struct history *history, size_t first, bool *settled)
{
    struct results *results = history->course->results;
    const struct names *names = history->course->names;
    size_t kept = first;
    for (size_t i = first; i < results->finding_count; i++) {
        struct finding finding = results->findings[i];
        results->findings[i] = (struct finding){0};
        size_t problem = NO_PROBLEM;
        if (finding.problem && names_match(names, finding.problem, &problem) &&
            history->settled[problem])
            continue;
        results->findings[kept++] = finding;
        for (size_t p = 0; finding.severity == SEVERITY_ERROR && p < names->ids.count; p++)
            settled[p] |= p == problem || problem == NO_PROBLEM;
    }
    results->finding_count = kept;
}

static void read_attempt(struct history *history, const struct delivery *deliveries, size_t count,
                         bool is_last)
{
    struct course *course = history->course;
    size_t problem_count = course->names->ids.count;
    size_t first_finding = course->results->finding_count;
    size_t first_submission = history->roster->submission_count;
    SCOPED(work_free)
    struct work work = {.course = course,
                        .contestant = history->contestant,
                        .attempt = history->has_several ? deliveries->attempt : NULL};
    SCOPED(drop_memory) bool *graded = xcalloc(problem_count, sizeof *graded);
    if (memchr(history->settled, false, problem_count)) {
        for (size_t i = 0; i < count; i++)
            work.refused |= !check_link(&work, &deliveries[i], history->root);
        if (!work.refused)
            work_list(&work, deliveries, count);
        work_sort(&work);
        for (size_t problem = 0; problem < problem_count; problem++) {
            struct file_set selection = work_select(&work, problem);
            graded[problem] = selection.count;
            if (selection.count && !history->settled[problem])
                add_submission(history->roster, &work, problem, &selection);
        }
        work_report_rest(&work, graded);
    }
    if (course->all_attempts)
        return;
    weigh_findings(history, first_finding, graded);
    for (size_t problem = 0; problem < problem_count; problem++)
        history->settled[problem] |= graded[problem];
    if (!is_last)
        work_report(&work, (struct finding){SEVERITY_NOTE, .kind = FINDING_EARLIER_ATTEMPT}, "",
                    history->roster->submission_count > first_submission
                        ? "it counts for the problems that no later attempt has work for"
                        : "a later attempt counts in its place");
}

static bool in_one_attempt(const struct delivery *a, const struct delivery *b)
{
    return !a->attempt || !b->attempt || text_is(a->attempt, b->attempt);
}

static void read_contestant(struct roster *roster, struct course *course, const char *root,
                            struct delivery *deliveries, size_t count)
{
    SCOPED(drop_memory) bool *settled = xcalloc(course->names->ids.count, sizeof *settled);
    struct history history = {roster,
                              course,
                              root,
                              &deliveries->contestant,
                              !in_one_attempt(deliveries, deliveries + count - 1),
                              settled};
    bool undated = false;
    for (size_t i = 0; i < count; i++) {
        deliveries->contestant.late |= deliveries[i].contestant.late;
        undated |= deliveries[i].undated;
    }
    results_add_contestant(course->results, *history.contestant);
    if (history.has_several && undated && !course->all_attempts) {
        work_report(&(struct work){.course = course, .contestant = history.contestant},
                    (struct finding){SEVERITY_ERROR, .kind = FINDING_SEVERAL_SUBMISSIONS}, "",
                    "the dates of its attempts cannot be read; remove all but the one that counts, "
                    "or pass --attempt best");
        return;
    }
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && in_one_attempt(&deliveries[first], &deliveries[end]))
            end++;
        read_attempt(&history, &deliveries[first], end - first, first == 0);
    }
}

/* A class's folder holds mostly people, and a contestant's holds work that is named as such. */
static bool holds_contestants(const struct course *course, const char *folder, bool surely)
{
    SCOPED(download_free) struct download download = {0};
    download_read(folder, course->names, course->unpacking.encoding, &download, IGNORE_ERROR);
    if (download.from_platform)
        return true;
    int balance = 0;
    for (size_t i = 0; i < download.count; i++) {
        const struct delivery *delivery = &download.deliveries[i];
        SCOPED(drop_text) char *stem = path_stem(delivery->entry);
        size_t problem = 0;
        if (delivery->contestant.platform)
            return true;
        if (names_match(course->names, delivery->is_folder ? delivery->entry : stem, &problem) ||
            name_is_customary(stem) || text_is(stem, "src"))
            balance -= 2;
        else if (delivery->owner)
            balance += delivery->is_folder ? 2 : 1;
    }
    return !surely && balance > 1;
}

/* LemonLime keeps a contest as NAME.cdf, data/ and source/. */
static char *find_contest_sources(const char *folder)
{
    SCOPED(list_free) struct list names = folder_names(folder);
    EACH (name, names.items) {
        if (fnmatch("*.cdf", *name, FNM_CASEFOLD) == 0 && list_has(names.items, "source"))
            return path_join(folder, "source");
    }
    return NULL;
}

/* Archives often have a folder around it all. In a folder, a lone subfolder is a contestant's. */
static void unwrap(const struct course *course, char **root)
{
    for (int depth = 0; depth < DEEPEST_WRAPPING; depth++) {
        SCOPED(drop_text) char *inner = folder_only_child(*root);
        char *next = find_contest_sources(inner ? inner : *root);
        if (!next && inner && !strstr(path_name(inner), MOODLE_MARKER) &&
            holds_contestants(course, inner, !course->from_archive))
            next = take_text(&inner);
        if (!next)
            return;
        free(*root);
        *root = next;
    }
}

static void report_stray(const struct course *course, const struct delivery *delivery)
{
    if (delivery->is_receipt || file_kind(delivery->entry) == FILE_BOILERPLATE)
        return;
    /* A gradebook, or the reports of an earlier run, may well be saved beside a download. */
    bool harmless =
        course->results->contestant_count && course->results->contestants->platform &&
        (file_kind(delivery->entry) == FILE_DOCUMENT || file_kind(delivery->entry) == FILE_DATA);
    results_add_finding(
        course->results,
        (struct finding){harmless ? SEVERITY_NOTE : SEVERITY_ERROR, FINDING_NO_CONTESTANT,
                         .file = delivery->entry,
                         .message =
                             "its name does not tell whose work it is, or for which problem; "
                             "move it into a contestant's folder"});
}

static void report_garbled_names(const struct course *course, const struct download *download,
                                 const char *operand)
{
    bool garbled = course->unpacking.garbled_names;
    for (size_t i = 0; i < download->count; i++) {
        size_t length = strlen(download->deliveries[i].entry);
        garbled |= utf8_span(download->deliveries[i].entry, length) < length;
    }
    if (garbled)
        results_add_finding(course->results,
                            (struct finding){SEVERITY_WARNING, FINDING_NAME_ENCODING,
                                             .file = path_name(operand),
                                             .message = GARBLED_NAMES_ADVICE});
}

static bool find_root(const char *operand, struct course *course, char **root, struct error *err)
{
    course->from_archive = archive_is_one(operand);
    if (course->from_archive && !archive_extract(operand, &course->unpacking, root, err))
        return false;
    if (!course->from_archive && !(*root = path_real(operand)))
        return fail(err, errno, "cannot read %s", operand);
    toolchain_keep_secret(*root);
    unwrap(course, root);
    return true;
}

bool roster_read(const char *operand, struct course *course, struct roster *roster,
                 struct error *err)
{
    SCOPED(drop_text) char *root = NULL;
    struct download *download = &roster->download;
    if (!find_root(operand, course, &root, err) ||
        !download_read(root, course->names, course->unpacking.encoding, download, err))
        return false;
    struct delivery *deliveries = download->deliveries;
    for (size_t first = 0, end = 1; first < download->count && !interrupted(); first = end++) {
        const char *owner = deliveries[first].owner;
        while (owner && end < download->count && text_is(deliveries[end].owner, owner))
            end++;
        if (owner)
            read_contestant(roster, course, root, &deliveries[first], end - first);
    }
    for (size_t i = 0; i < download->count && !deliveries[i].owner; i++)
        report_stray(course, &deliveries[i]);
    report_garbled_names(course, download, operand);
    return course->results->contestant_count ||
           fail(err, 0,
                "%s holds no contestant's work; give a learning platform's download, "
                "or lay it out as CONTESTANT/PROBLEM.EXT",
                operand);
}

void roster_free(struct roster *roster)
{
    download_free(&roster->download);
    arena_free(&roster->arena);
}
