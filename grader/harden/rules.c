/*
 * What all the tests keep to may be a promise of the statement, or chance. An input that breaks one
 * such rule shows whether the validator knows of it. A rule that looks meant is reported if it
 * does not, and is kept, since inputs that break it would only mislead the search.
 */
#include "harden/prober.h"

/* With fewer tokens than this in all the tests, a rule says nothing of what was meant. */
enum { TELLING_COUNT = 100 };

static bool is_end(const struct shape *shape, int field)
{
    return shape->fields[field].vertices != NO_FIELD || shape_ends_edge(shape, field);
}

PRINTF_LIKE(2, 3) static void note_accepted(struct prober *prober, const char *format, ...)
{
    SCOPED(drop_text) char *what = FORMAT_ARGUMENTS(format);
    prober_note_leniency(
        prober, &prober->text,
        xformat("it accepts %s, which no test has; make it refuse this input, or add "
                "such a test",
                what));
}

static bool write_exception(struct prober *prober, struct exception exception)
{
    struct plan plan = prober_plan(prober);
    plan_except(prober->shape, &prober->subtask->allowed, exception, &plan);
    return prober_write(prober, &plan) && prober->fits;
}

static bool accepts_gap(struct prober *prober, int field, int other, int64_t gap)
{
    if (!write_exception(prober, (struct exception){EXCEPT_GAP, field, other, gap}))
        return false;
    struct extent made = prober->measured.fields[field].gaps[other];
    return (made.least == gap || made.most == gap) && prober_ask(prober);
}

/* Whether the tests go right up to the other field, or come from a generator that minds it. */
static bool looks_meant(const struct prober *prober, int field, int other, bool above)
{
    if (other == POSITION)
        return false;
    const struct shape_field *kind = &prober->shape->fields[field];
    const struct field_profile *own = &prober->harden->tested->fields[field];
    const struct field_profile *limit = &prober->harden->tested->fields[other];
    struct extent gap = own->gaps[other];
    if (above ? gap.most > 0 : gap.least < 0)
        return false;
    if (prober->shape->fields[other].in_rows) /* as l <= r, where the two have one range */
        return !above && !kind->in_list && own->count >= TELLING_COUNT &&
               limit->values.most >= own->values.most / 2;
    return above && !gap.most && !kind->counts && !kind->in_list && !kind->in_rows &&
           gap.least < 0 && own->values.most >= limit->values.most / 2;
}

static void try_cap(struct prober *prober, int field, int other)
{
    const struct shape_field *fields = prober->shape->fields;
    int64_t offset = 0;
    if (!profile_caps(&prober->subtask->allowed.fields[field], other, &offset))
        return;
    for (int64_t gap = other == POSITION ? 3 : 1; gap > offset; gap--) {
        if (!accepts_gap(prober, field, other, gap))
            continue;
        if (gap == 1 && looks_meant(prober, field, other, true)) {
            note_accepted(prober, "%s above %s", fields[field].name, fields[other].name);
            prober->subtask->meant[field].caps |= 1U << other;
        } else {
            prober_allow(prober);
        }
        return;
    }
}

static void try_floor(struct prober *prober, int field, int other)
{
    const struct shape_field *fields = prober->shape->fields;
    int64_t offset = 0;
    if (!profile_floors(&prober->subtask->allowed.fields[field], other, &offset))
        return;
    for (int64_t gap = other == POSITION ? -1 : -2; gap < offset; gap++) {
        if (!accepts_gap(prober, field, other, gap))
            continue;
        if (gap < 0 && looks_meant(prober, field, other, false)) {
            note_accepted(prober, "%s above %s", fields[other].name, fields[field].name);
            prober->subtask->meant[field].floors |= 1U << other;
        } else {
            prober_allow(prober);
        }
        return;
    }
}

static void try_numbering(struct prober *prober, int field)
{
    const struct shape *shape = prober->shape;
    const struct shape_field *kind = &shape->fields[field];
    struct meant_rules *meant = &prober->subtask->meant[field];
    if (kind->letters != NO_FIELD && (accepts_gap(prober, field, kind->letters, 1) ||
                                      accepts_gap(prober, field, kind->letters, -1))) {
        note_accepted(prober, "%s of another length than %s", kind->name,
                      shape->fields[kind->letters].name);
        meant->caps = meant->floors = 1U << kind->letters;
    }
    int vertices = profile_index_of(shape, prober->harden->tested, field);
    if (!is_end(shape, field) || vertices == NO_FIELD)
        return;
    const struct field_profile *ends = &prober->harden->tested->fields[field];
    ends -= shape_ends_edge(shape, field);
    int64_t first = LESSER(ends[0].values.least, ends[1].values.least);
    int64_t last_gap = GREATER(ends[0].gaps[vertices].most, ends[1].gaps[vertices].most);
    if (accepts_gap(prober, field, vertices, last_gap + 1)) {
        note_accepted(prober, "%s = %s%s", kind->name, shape->fields[vertices].name,
                      last_gap ? "" : "+1");
        meant->caps |= 1U << vertices;
    }
    if (write_exception(prober, (struct exception){EXCEPT_VALUE, field, .value = first - 1}) &&
        prober->measured.fields[field].values.least < first && prober_ask(prober))
        note_accepted(prober, "%s = %d", kind->name, (int)first - 1);
}

static const struct {
    enum trait trait;
    bool of_edges;
    bool misleads; /* statements nearly always rule it out, if no test has it */
    const char *what;
} traits[] = {
    {TRAIT_REPEAT, false, false, "two equal values of"},
    {TRAIT_RISE, false, false, "a rise in the values of"},
    {TRAIT_FALL, false, false, "a fall in the values of"},
    {TRAIT_LOOP, true, true, "a self-loop among the edges"},
    {TRAIT_REPEATED_EDGE, true, true, "a repeated edge"},
    {TRAIT_REVERSED_EDGE, true, true, "an edge in both directions among"},
    {TRAIT_CYCLE, true, true, "a cycle among the edges"},
    {TRAIT_DISCONNECTED, true, false, "a disconnected graph of the edges"},
};

static void try_traits(struct prober *prober, int field)
{
    const struct shape_field *kind = &prober->shape->fields[field];
    const struct field_profile *tested = &prober->harden->tested->fields[field];
    bool starts_edge = kind->vertices != NO_FIELD;
    bool is_column = (kind->in_list || kind->in_rows) && !is_end(prober->shape, field) &&
                     !shape_is_size(prober->shape, field);
    unsigned *meant = &prober->subtask->meant[field].traits;
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        enum trait trait = traits[i].trait;
        if (!(traits[i].of_edges ? starts_edge : is_column) ||
            prober->subtask->allowed.fields[field].traits & tested->traits & trait ||
            !write_exception(prober, (struct exception){EXCEPT_TRAIT, field, .value = trait}) ||
            !(prober->measured.fields[field].traits & trait) || !prober_ask(prober))
            continue;
        bool is_news =
            !(tested->traits & trait) &&
            (starts_edge || (tested->count >= TELLING_COUNT && kind->type <= FIELD_REAL));
        if (trait == TRAIT_REVERSED_EDGE) /* another finding may say as much */
            is_news &= !(*meant & TRAIT_REPEATED_EDGE) && tested[1].gaps[field].least < 0;
        is_news &= !kind->is_range;
        if (is_news)
            note_accepted(prober, "%s %s%s%s", traits[i].what, kind->name, starts_edge ? " " : "",
                          starts_edge ? kind[1].name : "");
        if (is_news && traits[i].misleads)
            *meant |= trait;
        else if (!traits[i].misleads || tested->traits & trait)
            prober_allow(prober);
    }
}

static bool accepts_letter(struct prober *prober, int field, unsigned char letter)
{
    return !(prober->harden->tested->fields[field].letters[letter] & LETTER_USED) &&
           write_exception(prober, (struct exception){EXCEPT_LETTER, field, .value = letter}) &&
           prober->measured.fields[field].letters[letter] & LETTER_USED && prober_ask(prober);
}

/* A character that no alphabet has, or the end of an alphabet that the tests use a part of. */
static void try_letters(struct prober *prober, int field)
{
    static const unsigned char alphabets[][2] = {{'a', 'z'}, {'A', 'Z'}, {'0', '9'}};
    const struct shape_field *kind = &prober->shape->fields[field];
    const struct field_profile *tested = &prober->harden->tested->fields[field];
    unsigned char accepted = accepts_letter(prober, field, '~') ? '~' : 0;
    for (size_t i = 0; i < COUNT_OF(alphabets) && !accepted; i++) {
        if (tested->letters[alphabets[i][0]] & LETTER_USED &&
            accepts_letter(prober, field, alphabets[i][1]))
            accepted = alphabets[i][1];
    }
    if (accepted && tested->total >= TELLING_COUNT)
        note_accepted(prober, "the character %c in %s", accepted, kind->name);
}

void prober_try_rules(struct prober *prober)
{
    const struct shape *shape = prober->shape;
    for (int field = 0; field < shape->field_count; field++) {
        try_traits(prober, field);
        try_numbering(prober, field);
        if (shape->fields[field].type == FIELD_WORD)
            try_letters(prober, field);
    }
    for (int field = 0; field < shape->field_count; field++) {
        const struct shape_field *kind = &shape->fields[field];
        for (int other = 0; other <= POSITION; other++) {
            if (other == kind->letters || (is_end(shape, field) && other == kind->index_of))
                continue;
            try_cap(prober, field, other);
            try_floor(prober, field, other);
        }
    }
}
