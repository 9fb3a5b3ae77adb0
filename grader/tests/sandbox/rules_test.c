/* The compiled filter decides as the table says, for every call and every kind of sandbox. */
#include "base/list.h"
#include "sandbox/policy.h"
#include "sandbox/rules.h"
#include "tests/support/suite.h"

#include <string.h>

enum { CALL_NUMBERS = 600, TRIALS = 3000, VARIANTS = 96 };

/* The part of classic BPF that libseccomp emits. */
static uint32_t run_filter(const struct sock_fprog *filter, const struct seccomp_data *call)
{
    uint32_t value = 0;
    for (const struct sock_filter *step = filter->filter;; step++) {
        switch (step->code) {
        case BPF_LD | BPF_W | BPF_ABS:
            memcpy(&value, (const char *)call + step->k, sizeof value);
            break;
        case BPF_ALU | BPF_AND:
            value &= step->k;
            break;
        case BPF_JMP | BPF_JA:
            step += step->k;
            break;
        case BPF_JMP | BPF_JEQ:
            step += value == step->k ? step->jt : step->jf;
            break;
        case BPF_JMP | BPF_JGT:
            step += value > step->k ? step->jt : step->jf;
            break;
        case BPF_JMP | BPF_JGE:
            step += value >= step->k ? step->jt : step->jf;
            break;
        case BPF_RET:
            return step->k;
        default:
            ck_abort_msg("unknown instruction %#x", step->code);
        }
    }
}

static bool holds(const struct scmp_arg_cmp *condition, const struct seccomp_data *call)
{
    uint64_t argument = call->args[condition->arg];
    switch ((int)condition->op) {
    case 0:
        return true;
    case SCMP_CMP_EQ:
        return argument == condition->datum_a;
    case SCMP_CMP_NE:
        return argument != condition->datum_a;
    case SCMP_CMP_LE:
        return argument <= condition->datum_a;
    case SCMP_CMP_GT:
        return argument > condition->datum_a;
    case SCMP_CMP_MASKED_EQ:
        return (argument & condition->datum_a) == condition->datum_b;
    default:
        ck_abort_msg("unknown comparison %d", condition->op);
    }
}

/* The rows in force for one call. */
struct call_rows {
    const struct plain_row *plain;
    const struct conditional_row *conditional[16];
    size_t count;
};

static struct call_rows *sort_rows(unsigned traits)
{
    struct call_rows *calls = xcalloc(CALL_NUMBERS, sizeof *calls);
    for (const struct plain_row *row = plain_rows; row->calls; row++) {
        SCOPED(list_free) struct list names = {0};
        list_split(&names, row->calls, " ");
        EACH (name, names.items) {
            int number = seccomp_syscall_resolve_name(*name);
            ck_assert_msg(number != __NR_SCMP_ERROR, "no call is named %s", *name);
            if (number < 0 || row->traits & ~traits)
                continue;
            ck_assert_msg(number < FIRST_RECENT_CALL && !calls[number].plain, "%s", *name);
            calls[number].plain = row;
        }
    }
    for (const struct conditional_row *row = conditional_rows; row->call; row++) {
        int number = seccomp_syscall_resolve_name(row->call);
        ck_assert_msg(number != __NR_SCMP_ERROR, "no call is named %s", row->call);
        if (number < 0 || row->traits & ~traits)
            continue;
        ck_assert_msg(!calls[number].plain, "%s has both kinds of row", row->call);
        calls[number].conditional[calls[number].count++] = row;
    }
    return calls;
}

static uint32_t table_says(const struct call_rows *rows, const struct seccomp_data *call,
                           bool listener)
{
    uint32_t action = rows->plain ? rows->plain->action : SCMP_ACT_NOTIFY;
    for (size_t i = 0; i < rows->count; i++) {
        const struct conditional_row *row = rows->conditional[i];
        if (!holds(&row->conditions[0], call) || !holds(&row->conditions[1], call))
            continue;
        if (action != SCMP_ACT_NOTIFY)
            ck_abort_msg("two rows for %s overlap", row->call);
        action = row->action;
    }
    if (listener)
        return action == FORBID ? SCMP_ACT_NOTIFY : action;
    if (action != SCMP_ACT_NOTIFY)
        return action;
    return rows->count || policy_classify(call) == CALL_UNSUPPORTED ? REFUSE(ENOSYS) : FORBID;
}

static uint64_t next_random(void)
{
    static uint64_t state = 88172645463325252;
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

/* Arguments that meet one row's conditions, or just miss them. */
static void pick_arguments(const struct call_rows *rows, struct seccomp_data *call)
{
    for (size_t i = 0; i < COUNT_OF(call->args); i++)
        call->args[i] = next_random() >> next_random() % 64;
    if (!rows->count)
        return;
    const struct conditional_row *row = rows->conditional[next_random() % rows->count];
    for (size_t i = 0; i < COUNT_OF(row->conditions) && row->conditions[i].op; i++) {
        const struct scmp_arg_cmp *condition = &row->conditions[i];
        uint64_t value = condition->datum_a;
        if (condition->op == SCMP_CMP_MASKED_EQ)
            value = condition->datum_b | (next_random() & ~condition->datum_a);
        if (next_random() % 2)
            value ^= (uint64_t)1 << next_random() % 64;
        call->args[condition->arg] = value;
    }
}

START_TEST(the_filter_decides_as_the_table_says)
{
    struct supervisor_setup setup = {.policy = _i & 1 ? SANDBOX_TOOL : SANDBOX_SOLUTION,
                                     .probes_network = _i & 2,
                                     .huge_mappings = _i & 4,
                                     .namespaces = _i & 8,
                                     .has_siblings = (_i & 96) == 32,
                                     .warm = _i & 64};
    bool listener = _i & 16;
    struct sock_fprog filter;
    struct error err;
    ASSERT_OK(policy_filter(&setup, listener, &filter, &err));
    SCOPED(drop_memory) struct call_rows *calls = sort_rows(rules_traits(&setup, listener));
    for (int number = 0; number < CALL_NUMBERS; number++) {
        struct seccomp_data call = {.nr = number, .arch = seccomp_arch_native()};
        for (int trial = calls[number].count ? TRIALS : 1; trial > 0; trial--) {
            pick_arguments(&calls[number], &call);
            uint32_t wanted = table_says(&calls[number], &call, listener);
            if (run_filter(&filter, &call) != wanted)
                ck_abort_msg("call %d (%#llx, %#llx, %#llx, %#llx) gives %#x, not %#x", number,
                             call.args[0], call.args[1], call.args[2], call.args[3],
                             run_filter(&filter, &call), wanted);
        }
        call.arch = SCMP_ARCH_X86;
        if (run_filter(&filter, &call) != (listener ? SCMP_ACT_NOTIFY : FORBID) ||
            policy_classify(&call) != CALL_FORBIDDEN)
            ck_abort_msg("call %d of another architecture is not forbidden", number);
    }
}
END_TEST

SUITE(sandbox_rules)
{
    ADD_LOOP(the_filter_decides_as_the_table_says, VARIANTS);
}
