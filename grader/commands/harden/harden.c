/* `grader harden PROBLEM` */
#include "commands/commands.h"

#include "commands/harden/summary.h"
#include "commands/harden/suspects.h"
#include "commands/save.h"
#include "harden/harden.h"
#include "harden/inputs.h"
#include "harden/subtasks.h"

enum { DEFAULT_SECONDS = 60 };

struct call {
    const struct request *request;
    struct results *results;
    struct prepared_problem prepared;
    struct named_suspects suspects;
    struct harden harden;
    struct save_target target;
};

static void drop_call(struct call *call)
{
    harden_free(&call->harden);
    named_suspects_free(&call->suspects);
    prepared_problem_free(&call->prepared);
}

/* Everything that can be refused before anything is built. */
static bool set_up(struct call *call, struct error *err)
{
    const struct request *request = call->request;
    const char *operand = request->operands[0];
    struct problem *problem = &call->prepared.problem;
    if (!command_load(request, operand, &call->prepared, err) ||
        !harden_check_problem(problem, request->operands[1], err) ||
        !named_suspects_read(request, &call->prepared, call->results, &call->suspects, err))
        return false;
    if (!request->stress.save)
        return true;
    return save_choose(request->stress.save, operand, problem, &call->target, err) &&
           (!call->target.stem ||
            fail(err, 0, "--save: there may be several tests, so name a folder and not %s",
                 request->stress.save));
}

static bool prepare(struct call *call, struct error *err)
{
    const struct stress_request *asked = &call->request->stress;
    if (!command_prepare(call->request, &call->prepared, err))
        return false;
    call->harden = (struct harden){
        .options = &call->request->judging,
        .seed = asked->seeded ? asked->bounds.seed : 1,
        .duration_us =
            asked->bounds.duration_us ? asked->bounds.duration_us : DEFAULT_SECONDS * SECOND_US,
        .most_inputs = asked->bounds.runs ? asked->bounds.runs : INT64_MAX,
        .named = call->suspects.sources,
        .named_count = call->suspects.count,
        .programs.prepared = &call->prepared,
    };
    return harden_prepare(&call->harden, err);
}

/* False where saying that there are no holes would mislead. */
static bool check_outcome(const struct harden *harden, struct error *err)
{
    const struct problem *problem = harden_problem(harden);
    const struct original *reference = &harden->originals[0];
    if (reference->failed_test)
        return fail(err, 0, "%s: the reference solution %s fails the test %s; see `grader verify`",
                    problem->id, reference->source.name, reference->failed_test->name);
    if (!inputs_ran_out(harden, (int64_t)inputs_log(harden)->length) || inputs_any_valid(harden))
        return true;
    return fail(err, 0, "%s: no valid input could be made; %s%s", problem->id,
                harden->input_fault ? "mend the generator: "
                                    : "the validator refuses every edit of a test, so add a "
                                      "generator that takes SEED SIZE",
                harden->input_fault ? harden->input_fault : "");
}

static void warning(const struct call *call, enum severity severity, enum finding_kind kind,
                    const char *file, const char *message)
{
    results_add_finding(call->results, (struct finding){.severity = severity,
                                                        .kind = kind,
                                                        .problem = call->prepared.problem.id,
                                                        .file = file,
                                                        .message = message});
}

/* One that was graded at the very end may have met none while the others met many. */
static bool no_survivor_met_inputs(const struct harden *harden)
{
    int64_t most = 0;
    EACH_MUTANT(mutant, harden)
    {
        if (mutant->record.fate == FATE_SURVIVOR)
            most = GREATER(most, mutant->record.inputs_met);
    }
    return !inputs_count(harden, most);
}

/* Why finding no hole says nothing of the tests, or NULL if it does. */
static const char *lack_of_evidence(const struct harden *harden, const struct hardening *found)
{
    /* The tests may hold every input that there is. */
    bool met_none =
        !found->inputs_tried && (found->inputs || !harden->shape || !inputs_any_valid(harden));
    if (found->suspects && !found->unbroken_suspects)
        return "no suspect was seen to pass the tests, so nothing was checked";
    if (found->suspects)
        return met_none ? "time ran out before each suspect met a new input; raise --duration"
                        : NULL;
    if (found->graded == found->not_compiled + found->same_program)
        return found->graded < found->changes
                   ? "time ran out before any change was graded; raise --duration"
                   : "no change to an accepted solution could be tried, so nothing was checked";
    if (found->survivors.count && met_none && no_survivor_met_inputs(harden))
        return "time ran out before the changes that pass the tests met a new input; raise "
               "--duration, or make the generator faster";
    return NULL;
}

static bool save_input(const struct call *call, const struct new_input *input, uint64_t subtasks,
                       const char *prefix, struct list *paths, struct error *err)
{
    const struct harden *harden = &call->harden;
    const struct test *tests[MOST_SUBTASKS];
    struct subtask_tests places = {tests, 0};
    for (size_t i = 0; i < harden->subtask_count; i++) {
        if (subtasks >> i & 1 && harden->subtasks[i].name)
            tests[places.count++] = harden->subtasks[i].like;
    }
    return input->kind != INPUT_USABLE ||
           save_test(&call->target, &harden->programs, &input->attempt, places, prefix, paths, err);
}

/* The holes are shown whether or not this works. */
static bool save(const struct call *call, const bool *chosen)
{
    const struct harden *harden = &call->harden;
    SCOPED(list_free) struct list paths = {0};
    struct error err;
    bool saved = true;
    for (size_t i = 0; i < summary_proof_count(harden) && saved; i++) {
        const struct new_input *proof = summary_proof(harden, i);
        saved = !chosen[i] || save_input(call, proof, proof->subtasks, "harden", &paths, &err);
    }
    for (size_t i = 0; i < harden->witness_count && saved; i++) {
        const struct witness *witness = &harden->witnesses[i];
        saved = !summary_saves_witness(harden, chosen, i) ||
                save_input(call, witness->input, subtask_bit(harden, witness->subtask),
                           witness->outcome < 0 ? "bound" : "outcome", &paths, &err);
    }
    EACH (path, paths.items)
        warning(call, SEVERITY_NOTE, FINDING_SAVED,
                problem_short_path(&call->prepared.problem, *path), "saved, with its answer");
    if (paths.count && !*call->request->stress.save && !call->target.among_tests)
        warning(call, SEVERITY_WARNING, FINDING_SAVED_ELSEWHERE, NULL,
                "the new tests are in the current folder; add them to the problem yourself");
    if (!saved)
        warning(call, SEVERITY_ERROR, FINDING_NOT_SAVED, NULL, err.text);
    return saved;
}

enum status command_harden(const struct request *request, struct results *results,
                           struct error *err)
{
    SCOPED(drop_call) struct call call = {.request = request, .results = results};
    if (!set_up(&call, err))
        return STATUS_WRONG_CALL;
    if (!command_note_isolation(results, err))
        return STATUS_JUDGE_ERROR;
    if (!prepare(&call, err))
        return STATUS_WRONG_CALL;
    harden_run(&call.harden);
    if (call.harden.fault || interrupted()) {
        error_set(err, 0, "%s", call.harden.fault ? call.harden.fault : "interrupted");
        return STATUS_JUDGE_ERROR;
    }
    if (!check_outcome(&call.harden, err))
        return STATUS_WRONG_CALL;
    SCOPED(drop_memory) bool *chosen = summary_choose_proofs(&call.harden);
    summary_write(&call.harden, chosen, results);
    command_add_warnings(&call.prepared.problem, results);
    if (request->stress.save && !save(&call, chosen))
        return STATUS_JUDGE_ERROR;
    const struct hardening *found = results->hardening;
    if (found->holes.count || found->disagreements.count || call.harden.leniency)
        return STATUS_NOT_GOOD;
    const char *lack = lack_of_evidence(&call.harden, found);
    if (lack)
        warning(&call, SEVERITY_ERROR, FINDING_INCOMPLETE, NULL, lack);
    *err->text = '\0';
    return lack ? STATUS_WRONG_CALL : STATUS_GOOD;
}
