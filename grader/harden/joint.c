/* Running several mutants as one program that has all their changes. */
#include "harden/joint.h"

#include "harden/baselines.h"
#include "harden/combine.h"
#include "harden/combined_text.h"
#include "harden/mutants.h"
#include "harden/order.h"
#include "harden/runs.h"

#include <math.h>

/* Where compiling pays, a joint of switches must have this many members. */
enum { FEWEST_SWITCHED = 8 };

/* The text that no other member may touch. */
static struct text_edit claim_of(const struct mutant *mutant, bool is_switched)
{
    return is_switched ? mutant->site : mutation_extent(&mutant->mutation);
}

static bool may_join(const struct joint *joint, const struct mutant *mutant)
{
    struct text_edit claim = claim_of(mutant, joint->is_switched);
    EACH_IN (member, joint->members, joint->count) {
        struct text_edit taken = claim_of(*member, joint->is_switched);
        if (claim.offset <= taken.offset + taken.length &&
            taken.offset <= claim.offset + claim.length)
            return false;
    }
    return true;
}

static int by_place(const void *left, const void *right)
{
    const struct mutant *a = *(struct mutant *const *)left, *b = *(struct mutant *const *)right;
    size_t a_start = mutation_extent(&a->mutation).offset;
    size_t b_start = mutation_extent(&b->mutation).offset;
    return a_start != b_start ? ORDER(a_start, b_start) : ORDER(a, b);
}

/* In turn, as cards are dealt: neighbours are likeliest to hide each other, and so get apart. */
static void deal_kin(struct mutant **kin, size_t count, struct dealing dealing, bool is_switched,
                     struct joints *joints)
{
    size_t first = joints->count;
    SORT(kin, count, by_place);
    for (size_t i = 0; i < count; i += dealing.most_members)
        *PUSH(joints->items, joints->count) = (struct joint){.is_switched = is_switched};
    for (size_t i = 0; i < count; i++) {
        size_t hands = joints->count - first;
        struct joint *joint = NULL;
        for (size_t turn = 0; turn < hands && !joint; turn++) {
            joint = &joints->items[first + (i + i / hands * dealing.shift + turn) % hands];
            if (joint->count == dealing.most_members || !may_join(joint, kin[i]))
                joint = NULL;
        }
        if (!joint)
            joint = PUSH(joints->items, joints->count);
        joint->is_switched = is_switched;
        *PUSH(joint->members, joint->count) = kin[i];
    }
}

/* What those that may share a joint have in common; or NULL. */
static const void *kinship(const struct mutant *mutant, bool is_switched)
{
    if (mutant->hides_overrun || mutant->record.timeouts) /* it would often fail a joint */
        return is_switched ? NULL : mutant;
    if (is_switched)
        return mutant->site.length ? mutant->combined : NULL;
    return mutant->file;
}

/* Those that it deals become NULL in the list. */
static void deal_kind(struct mutant **left, size_t count, struct dealing dealing, bool is_switched,
                      struct joints *joints)
{
    SCOPED(drop_memory) struct mutant **kin = xcalloc(count + 1, sizeof *kin);
    for (size_t first = 0; first < count; first++) {
        const void *bond = left[first] ? kinship(left[first], is_switched) : NULL;
        size_t kin_count = 0;
        for (size_t i = first; bond && i < count; i++) {
            if (left[i] && kinship(left[i], is_switched) == bond) {
                kin[kin_count++] = left[i];
                left[i] = NULL;
            }
        }
        deal_kin(kin, kin_count, dealing, is_switched, joints);
    }
}

void joints_deal(struct mutant *const *mutants, size_t count, struct dealing dealing,
                 struct joints *joints)
{
    SCOPED(drop_memory) struct mutant **left = NULL;
    size_t left_count = 0, first = joints->count, kept = first;
    for (size_t i = 0; i < count; i++)
        *PUSH(left, left_count) = mutants[i];
    deal_kind(left, left_count, dealing, true, joints);
    /* Switches overlap more often than the changes in them do, so some joints stay small. */
    for (size_t i = first; i < joints->count; i++) {
        const struct joint *joint = &joints->items[i];
        if (joint->count >= (dealing.compiling_pays ? FEWEST_SWITCHED : 2)) {
            joints->items[kept++] = *joint;
            continue;
        }
        EACH_IN (member, joint->members, joint->count)
            *PUSH(left, left_count) = *member;
        free(joint->members);
    }
    joints->count = kept;
    deal_kind(left, left_count, dealing, false, joints);
}

void joints_free(struct joints *joints)
{
    EACH_IN (joint, joints->items, joints->count) {
        joint_drop_program(joint);
        free(joint->members);
    }
    free(joints->items);
    *joints = (struct joints){0};
}

struct joint joint_half(const struct joint *joint, size_t half)
{
    return (struct joint){joint->members + half * (joint->count / 2), (joint->count + half) / 2,
                          .is_switched = joint->is_switched};
}

void joint_drop_program(struct joint *joint)
{
    program_free(&joint->whole.program);
}

/* A member that has since been built by itself has left the combined program. */
static bool needs_compiling(const struct joint *joint)
{
    bool switches = joint->is_switched;
    EACH_IN (member, joint->members, joint->count)
        switches &= (*member)->combined != NULL;
    return !switches;
}

double joint_build_us(const struct joint *joint)
{
    bool is_free = joint->whole.program.compiled || !needs_compiling(joint);
    const struct original *original = joint->members[0]->original;
    int64_t server_us = original->runs_warm && !original->shares_jvm ? 2 * original->start_us : 0;
    return is_free ? 0 : (double)(original->build_us + server_us);
}

static char *apply_all(const struct joint *joint)
{
    const struct bundle_file *file = joint->members[0]->file;
    struct buffer text = {0};
    size_t start = 0;
    EACH_IN (member, joint->members, joint->count) {
        struct text_edit extent = mutation_extent(&(*member)->mutation);
        size_t end = extent.offset + extent.length;
        SCOPED(drop_text)
        char *piece = mutation_apply_within(&(*member)->mutation, file->bytes, start, end);
        buffer_add_text(&text, piece);
        start = end;
    }
    buffer_add_text(&text, file->bytes + start);
    buffer_add_text(&text,
                    joint->members[0]->original->wants_huge_pages ? "\n" HUGE_PAGES_CODE : "");
    return buffer_take(&text);
}

bool joint_build(struct harden *harden, struct joint *joint)
{
    struct mutant *whole = &joint->whole;
    if (whole->program.compiled)
        return true;
    whole->is_joint = true;
    whole->original = joint->members[0]->original;
    whole->file = joint->members[0]->file;
    if (!needs_compiling(joint)) {
        combined_lend_to_all(joint->members, joint->count, whole);
        return true;
    }
    SCOPED(drop_text) char *text = apply_all(joint);
    if (!mutant_build_from(harden, whole, text))
        return false;
    mutant_allow_shortcuts(whole);
    return whole->program.compiled;
}

/* What is known of a part of a joint. */
struct suspicion {
    bool is_failing;
    double chance;     /* that a member fails is at least this */
    double failure_us; /* what a run that fails takes, which is long if it must be stopped */
};

static bool is_worth_running(const struct joint *joint, const struct screening *screening,
                             struct suspicion suspicion, size_t waiting)
{
    double chance = fmax(suspicion.chance, chance_of_catch(screening->tally, screening->guess));
    double passes = pow(1 - chance, (double)waiting);
    return passes * (double)(waiting - 1) * screening->cost_us >
           (1 - passes) * suspicion.failure_us + joint_build_us(joint);
}

/* Those that fail become NULL. Whether any did. */
static bool meet_each(struct joint *joint, const struct screening *screening, bool has_passed)
{
    bool any = false;
    EACH_IN (member, joint->members, joint->count) {
        if (!screening->is_waiting(screening, *member))
            continue;
        screening->tally->runs++;
        if (!screening->meet(screening, *member, has_passed)) {
            screening->tally->catches++;
            *member = NULL;
            any = true;
        }
    }
    return any;
}

static bool screen_part(struct joint *joint, const struct screening *screening,
                        struct suspicion *suspicion)
{
    size_t waiting = 0;
    EACH_IN (member, joint->members, joint->count)
        waiting += screening->is_waiting(screening, *member);
    if (harden_must_stop(screening->harden))
        return false;
    if (waiting < 2)
        return meet_each(joint, screening, false);
    if (!suspicion->is_failing && is_worth_running(joint, screening, *suspicion, waiting) &&
        joint_build(screening->harden, joint)) {
        int64_t began_us = clock_now_us();
        if (run_mutant(screening->harden, screening->pool, &joint->whole, screening->test,
                       screening->baseline) == OUTCOME_PASSED) {
            if (screening->timing)
                tally_time(screening->timing, began_us);
            return meet_each(joint, screening, true);
        }
        suspicion->is_failing = true;
        suspicion->failure_us = fmax(suspicion->failure_us, (double)(clock_now_us() - began_us));
    }
    SCOPED(joint_drop_program) struct joint front = joint_half(joint, 0);
    SCOPED(joint_drop_program) struct joint back = joint_half(joint, 1);
    struct suspicion of_front = {false, suspicion->is_failing ? 1 / (double)waiting : 0,
                                 suspicion->failure_us};
    bool is_found = screen_part(&front, screening, &of_front);
    struct suspicion of_back = {suspicion->is_failing && !is_found && !of_front.is_failing, 0,
                                suspicion->failure_us};
    return screen_part(&back, screening, &of_back) || is_found;
}

bool joint_screen(struct joint *joint, const struct screening *screening)
{
    struct suspicion suspicion = {.failure_us = screening->cost_us};
    if (!screen_part(joint, screening, &suspicion))
        return !suspicion.is_failing;
    size_t kept = 0;
    EACH_IN (member, joint->members, joint->count) {
        if (*member)
            joint->members[kept++] = *member;
    }
    joint->count = kept;
    joint_drop_program(joint);
    return true;
}
