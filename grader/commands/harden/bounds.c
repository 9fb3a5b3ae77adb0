/* From what `grader harden` learned of the inputs to its results. */
#include "commands/harden/bounds.h"

#include "base/text.h"
#include "harden/bounds.h"
#include "harden/outcomes.h"

#include <inttypes.h>

enum { SHOWN_WIDTH = 76, SHOWN_LINES = 12, MOST_NAMES = 3 };

struct summary {
    const struct harden *harden;
    struct results *results;
    struct arena *arena;
    struct hardening *found;
};

/* The start of an input, as lines that follow a message. */
static const char *show(const struct summary *summary, const struct buffer *text)
{
    SCOPED(buffer_free) struct buffer shown = {0};
    const char *at = buffer_text(text);
    for (int lines = 0; *at && lines < SHOWN_LINES; lines++) {
        size_t length = strcspn(at, "\n");
        SCOPED(drop_text) char *line = text_excerpt(at, length, SHOWN_WIDTH);
        buffer_format(&shown, "%s%s", lines ? "\n" : "", line);
        at += length + (at[length] == '\n');
    }
    return arena_format(summary->arena, "%s%s", buffer_text(&shown), *at ? "\n..." : "");
}

static void report(const struct summary *summary, enum severity severity, enum finding_kind kind,
                   const char *message)
{
    const struct problem *problem = harden_problem(summary->harden);
    const char *file = kind == FINDING_LENIENT_VALIDATOR
                           ? jury_first_validator(&summary->harden->programs.jury)->name
                           : NULL;
    results_add_finding(summary->results, (struct finding){.severity = severity,
                                                           .kind = kind,
                                                           .problem = problem->id,
                                                           .file = file,
                                                           .message = message});
}

/* With those that the validator does not tell from it. NULL if there are no subtasks. */
static const char *name_of(const struct summary *summary, const struct subtask *subtask)
{
    const struct harden *harden = summary->harden;
    SCOPED(list_free) struct list names = {0};
    for (size_t i = 0; i < harden->subtask_count && subtask->name; i++) {
        if (harden->subtasks[i].last_alike == subtask)
            list_add(&names, harden->subtasks[i].name);
    }
    if (names.count > MOST_NAMES)
        return arena_format(summary->arena, "%s and %zu others", subtask->name, names.count - 1);
    SCOPED(drop_text) char *joined = names.count ? list_join(names.items, ", ") : NULL;
    return arena_text(summary->arena, joined);
}

static const char *no_test_of(const struct summary *summary, const struct subtask *subtask)
{
    const char *name = name_of(summary, subtask);
    return name ? arena_format(summary->arena, "no test of subtask %s", name) : "no test";
}

static const char *value_name(const struct summary *summary, int field, enum side side)
{
    const struct shape_field *kind = &summary->harden->shape->fields[field];
    if (kind->vertices != NO_FIELD)
        return arena_format(summary->arena, "%s, %s", kind[0].name, kind[1].name);
    return arena_format(summary->arena, "%s%s%s", side == SIDE_TOTAL ? "sum of " : "",
                        kind->type == FIELD_WORD ? "length of " : "", kind->name);
}

static const char *value_text(const struct summary *summary, const struct subtask *subtask,
                              int field, enum side side, int64_t value)
{
    const struct shape *shape = summary->harden->shape;
    int base = bound_base(summary->harden, subtask, field, side);
    SCOPED(buffer_free) struct buffer text = {0};
    if (base == NO_FIELD)
        shape_add_number(&shape->fields[field], value, &text);
    else
        buffer_add_text(&text, shape->fields[base].name);
    if (base != NO_FIELD && value)
        buffer_format(&text, "%+" PRId64, value);
    return arena_text(summary->arena, text.bytes);
}

static struct bound_side describe_side(const struct summary *summary, const struct subtask *subtask,
                                       int field, enum side side)
{
    const struct harden *harden = summary->harden;
    const struct bound *bound = &subtask->bounds[field][side];
    const char *allowed = value_text(summary, subtask, field, side, bound->value);
    enum shortfall shortfall = bound_shortfall(harden, subtask, field, side);
    struct bound_side described = {.unreached = shortfall != SHORT_OF_NOTHING};
    if (bound->state == BOUND_FOUND || bound->state == BOUND_NONE)
        described.allowed = bound->state == BOUND_NONE ? "any" : allowed;
    else if (bound->state == BOUND_AT_LEAST || shortfall)
        described.allowed =
            arena_format(summary->arena, "%s or %s", allowed, side == SIDE_LEAST ? "less" : "more");
    if (subtask->measured)
        described.reached =
            value_text(summary, subtask, field, side,
                       bound_reached(harden, subtask, &subtask->reached, field, side));
    if (shortfall)
        report(summary, shortfall == SHORT_BY_MUCH ? SEVERITY_WARNING : SEVERITY_NOTE,
               FINDING_UNREACHED_BOUND,
               arena_format(summary->arena, "%s has %s %s %s, but the validator accepts %s:\n%s",
                            no_test_of(summary, subtask), value_name(summary, field, side),
                            side == SIDE_LEAST ? "below" : "above", described.reached, allowed,
                            show(summary, &bound->witness)));
    return described;
}

static void list_bounds(const struct summary *summary, const struct subtask *subtask)
{
    const struct shape *shape = summary->harden->shape;
    struct hardening *found = summary->found;
    for (int field = 0; field < shape->field_count; field++) {
        for (enum side side = SIDE_MOST; side <= SIDE_TOTAL; side++) {
            if (!bound_exists(shape, field, side) || !subtask->reached.fields[field].count)
                continue;
            struct bound_row row = {name_of(summary, subtask), value_name(summary, field, side),
                                    .least = {0}};
            if (side == SIDE_MOST)
                row.least = describe_side(summary, subtask, field, SIDE_LEAST);
            row.most = describe_side(summary, subtask, field, side);
            *ARENA_PUSH(summary->arena, found->bounds, found->bound_count) = row;
        }
    }
}

static bool is_constant(const char *bound)
{
    return bound && !text_is(bound, "?");
}

/* Whether one of the rows from `first` on tells of the same miss. */
static bool is_in_table(const struct hardening *found, size_t first, const char *bound,
                        enum side side)
{
    for (size_t i = first; i < found->bound_count; i++) {
        const struct bound_row *row = &found->bounds[i];
        const struct bound_side *own = side == SIDE_LEAST ? &row->least : &row->most;
        if (own->unreached && (!is_constant(bound) || text_is(own->allowed, bound)))
            return true;
    }
    return false;
}

static void list_variables(const struct summary *summary, const struct subtask *subtask,
                           size_t first_row)
{
    struct hardening *found = summary->found;
    const struct hardening from_shape = *found;
    EACH_IN (variable, subtask->variables, subtask->variable_count) {
        struct bound_row row = {name_of(summary, subtask),
                                .value = arena_format(summary->arena, "\"%s\"", variable->name)};
        for (enum side side = SIDE_LEAST; side <= SIDE_MOST; side++) {
            struct bound_side *own = side == SIDE_LEAST ? &row.least : &row.most;
            const char *bound = variable->bounds[side];
            own->allowed = is_constant(bound) ? arena_text(summary->arena, bound) : NULL;
            own->reached = variable->hit[side] ? own->allowed : NULL;
            own->unreached =
                !variable->hit[side] && !is_in_table(&from_shape, first_row, bound, side);
            if (own->unreached)
                report(summary, SEVERITY_WARNING, FINDING_UNREACHED_BOUND,
                       arena_format(
                           summary->arena, "%s has the %s value of %s%s%s, by the validator's log",
                           no_test_of(summary, subtask), side == SIDE_LEAST ? "least" : "greatest",
                           row.value, own->allowed ? ", " : "", own->allowed ? own->allowed : ""));
        }
        if (row.least.unreached || row.most.unreached || !summary->harden->shape)
            *ARENA_PUSH(summary->arena, found->bounds, found->bound_count) = row;
    }
}

static void list_leniencies(const struct summary *summary)
{
    const struct harden *harden = summary->harden;
    SCOPED(list_free) struct list said = {0};
    for (size_t i = harden->subtask_count; i-- > 0;) {
        const struct subtask *subtask = &harden->subtasks[i];
        for (size_t at = 0; at < subtask->leniency_count; at++) {
            const struct leniency *leniency = &subtask->leniencies[at];
            if (list_has(said.items, leniency->what))
                continue;
            list_add(&said, leniency->what);
            report(summary, SEVERITY_WARNING, FINDING_LENIENT_VALIDATOR,
                   arena_format(summary->arena, "%s%s%s%s:\n%s", subtask->name ? "in subtask " : "",
                                subtask->name ? subtask->name : "", subtask->name ? ", " : "",
                                leniency->what, show(summary, &leniency->input)));
        }
    }
}

static void list_witnesses(const struct summary *summary)
{
    const struct harden *harden = summary->harden;
    for (size_t i = 0; i < harden->witness_count; i++) {
        const struct witness *witness = &harden->witnesses[i];
        const struct attempt *attempt = &witness->input->attempt;
        if (witness->outcome < 0)
            continue;
        SCOPED(drop_text) char *outcome = outcome_describe(harden, witness->outcome);
        report(summary, SEVERITY_WARNING, FINDING_MISSING_OUTCOME,
               arena_format(summary->arena, "%s has %s, as this input has:\n%s\nIts answer:\n%s",
                            no_test_of(summary, witness->subtask), outcome,
                            show(summary, &attempt->input), show(summary, &attempt->expected)));
    }
}

/* Why the table may lack something, or NULL. */
static const char *what_is_unknown(const struct harden *harden)
{
    bool probed = true, measured = true, written = false;
    for (size_t i = 0; i < harden->subtask_count; i++) {
        probed &= harden->subtasks[i].probed;
        measured &= harden->subtasks[i].measured;
        written |= harden->subtasks[i].variant >= 0;
    }
    if (harden->bounds_cut_short || (harden->shape && !probed && measured))
        return "time ran out before every bound was found; run the same command again to go on";
    if (!harden->shape)
        return "the tests have no shape that is known, so bounds and slow inputs were not sought";
    if (!measured)
        return "some tests are too large or do not fit the shape, so what they reach is not known";
    return written ? NULL
                   : "the validator refuses the inputs that the shape gives, so the bounds of "
                     "counts and slow inputs were not sought";
}

void summary_write_bounds(const struct harden *harden, struct results *results,
                          struct hardening *found)
{
    struct summary summary = {harden, results, &results->arena, found};
    if (harden->shape)
        found->shape = arena_take(summary.arena, shape_describe(harden->shape));
    list_leniencies(&summary);
    for (size_t i = 0; i < harden->subtask_count; i++) {
        size_t first_row = found->bound_count;
        if (harden->shape && harden->subtasks[i].last_alike == &harden->subtasks[i])
            list_bounds(&summary, &harden->subtasks[i]);
        list_variables(&summary, &harden->subtasks[i], first_row);
    }
    list_witnesses(&summary);
    if (harden->has_validator && harden->subtask_count && what_is_unknown(harden))
        report(&summary, SEVERITY_NOTE, FINDING_UNKNOWN_BOUNDS, what_is_unknown(harden));
}
