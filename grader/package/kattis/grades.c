/* @EXPECTED_GRADES@ in a solution: one verdict for each subtask, as testdata_tools defines it. */
#include "package/kattis/kattis.h"

#include "base/text.h"
#include "package/solutions.h"

#define TAG "@EXPECTED_GRADES@"

static void expect_grades(struct reader *reader, struct solution *solution, const char *line,
                          const struct list *subtasks)
{
    SCOPED(list_free) struct list words = list_of_pieces(line, BLANKS ":,*/");
    SCOPED(drop_memory) enum verdict *grades = xcalloc(words.count + 1, sizeof *grades);
    size_t count = 0;
    while (count < words.count && verdict_from_id(words.items[count], &grades[count]))
        count++;
    if (count != subtasks->count) {
        reader_warn(reader, solution->source.path,
                    "its " TAG " is not checked: it has %zu verdicts for %zu subtasks", count,
                    subtasks->count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        solution_expect(
            reader, solution,
            (struct expectation){.origin = TAG,
                                 .scope = arena_list(reader->arena, LIST(subtasks->items[i])),
                                 .overall =
                                     grades[i] == VERDICT_RTE ? SET_CRASH : VERDICT_BIT(grades[i]),
                                 .untimed = true});
}

void kattis_read_grades(struct reader *reader)
{
    struct problem *problem = reader->problem;
    SCOPED(list_free) struct list subtasks = {0};
    for (size_t i = 0; i < problem->group_count; i++) {
        if (problem->groups[i].listed)
            list_add(&subtasks, problem->groups[i].name);
    }
    list_sort(&subtasks, text_natural_order); /* group10 is the tenth */
    for (size_t i = 0; subtasks.count && i < problem->jury.solution_count; i++) {
        struct solution *solution = &problem->jury.solutions[i];
        /* There the folder decides, and a tag is left over from before the solution was moved. */
        if (text_starts(solution->source.name, "accepted/"))
            continue;
        SCOPED(buffer_free) struct buffer text = {0};
        solution_text(reader, solution, &text);
        SCOPED(drop_text) char *line = solution_tag(&text, TAG);
        if (line)
            expect_grades(reader, solution, line, &subtasks);
    }
}
