/* `grader receive`, on a loopback port of its own choosing. */
#include "base/file.h"
#include "base/text.h"
#include "tests/support/judging.h"
#include "tests/support/pty.h"
#include "tests/support/suite.h"

#include <arpa/inet.h>
#include <signal.h>

#define USUAL "Host: localhost\r\nContent-Type: application/json\r\n"
#define SAMPLES "\"tests\": [{\"input\": \"1 2\\n\", \"output\": \"3\\n\"}]"

struct receiver {
    struct pty pty;
    int port;
};

static struct receiver start(const char *option)
{
    struct receiver receiver = {
        pty_start("NO_COLOR=1", LIST("receive", "in", "--port", "0", option)), 0};
    pty_until(&receiver.pty, "port ");
    receiver.port = (int)strtol(pty_until(&receiver.pty, "."), NULL, 10);
    return receiver;
}

/* Returns the answer's status. */
static long send_request(const struct receiver *receiver, const char *request)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)receiver->port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    SCOPED(drop_fd) int fd = socket(AF_INET, SOCK_STREAM, 0);
    char answer[16] = "";
    ck_assert(fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof address) == 0);
    ck_assert(fd_write(fd, request, strlen(request)));
    ck_assert(recv(fd, answer, sizeof answer - 1, MSG_WAITALL) > 0);
    return strtol(answer + strlen("HTTP/1.1 "), NULL, 10);
}

static long post(const struct receiver *receiver, const char *headers, const char *body)
{
    return send_request(receiver, text("POST / HTTP/1.1\r\n%sContent-Length: %zu\r\n\r\n%s",
                                       headers, strlen(body), body));
}

static const char *named(const char *name, const char *more)
{
    return text("{\"name\": \"%s\", \"timeLimit\": 1500, \"memoryLimit\": 64, " SAMPLES "%s}", name,
                more);
}

START_TEST(a_contest_arrives_with_its_limits_samples_and_file_names)
{
    struct receiver receiver = start("--once");
    const char *batch = ", \"batch\": {\"id\": \"x\", \"size\": 3}";
    const char *files = text("%s, \"input\": {\"type\": \"file\", \"fileName\": \"cow.in\"}, "
                             "\"output\": {\"type\": \"file\", \"fileName\": \"cow.out\"}",
                             batch);
    ck_assert_int_eq(
        post(&receiver, USUAL "Origin: moz-extension://1234\r\n", named("A. Sum", batch)), 200);
    ck_assert_int_eq(
        post(&receiver, USUAL, named("B. Guess", text("%s, \"interactive\": true", batch))), 400);
    ck_assert_int_eq(post(&receiver, USUAL, named("C. Коровы", files)), 200);
    struct ran ran = pty_finish(&receiver.pty);
    ck_assert_int_eq(ran.status, 0);
    ASSERT_HAS(ran.out, "\"B. Guess\": it is interactive");

    const cJSON *result =
        JUDGE("in/a-sum", put("a.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }\n"));
    ASSERT_VERDICT(result, "AC");
    ck_assert(cJSON_IsTrue(at(result, "tests/0/sample")));
    ck_assert(number_at(result, "limits/time_ms") == 1500 &&
              number_at(result, "limits/memory_kib") == 65536);
    ASSERT_HAS(get("in/c-коровы/problem.json"), "cow.in");
    ASSERT_HAS(text_at(JUDGE("in/c-коровы", "a.c"), "tests/0/message"), "cow.out");
}

START_TEST(what_a_page_could_send_and_what_is_no_problem_are_refused)
{
    struct receiver receiver = start(NULL);
    const char *body = named("A", "");
    ck_assert_int_eq(post(&receiver, USUAL "Origin: https://page.example\r\n", body), 403);
    ck_assert_int_eq(post(&receiver, USUAL "Origin: null\r\n", body), 403);
    ck_assert_int_eq(
        post(&receiver, "Host: page.example\r\nContent-Type: application/json\r\n", body), 403);
    ck_assert_int_eq(post(&receiver, "Host: localhost\r\nContent-Type: text/plain\r\n", body), 415);
    ck_assert_int_eq(send_request(&receiver, "OPTIONS / HTTP/1.1\r\n" USUAL "\r\n"), 405);
    ck_assert_int_eq(
        send_request(&receiver, "POST / HTTP/1.1\r\n" USUAL "Content-Length: 40000000\r\n\r\n"),
        413);
    EACH (junk, LIST("", "[]", "{", "{\"name\": 1}", "{\"name\": \"A\", \"tests\": [1]}",
                     named("A", ", \"input\": {\"type\": \"file\", \"fileName\": \"../x\"}")))
        ck_assert_msg(post(&receiver, USUAL, *junk) == 400, "%s", *junk);
    ck_assert_str_eq(RUN("ls", "-A", "in").out, "");

    struct ran second = GRADER("receive", "--port", text("%d", receiver.port));
    ck_assert_int_eq(second.status, 2);
    ASSERT_HAS(second.err, "is in use");
    ck_assert_int_eq(post(&receiver, USUAL, body), 200);
    pty_type(&receiver.pty, "\003");
    ck_assert_int_eq(pty_finish(&receiver.pty).status, 0);
}

START_TEST(names_stay_inside_and_no_file_is_replaced)
{
    struct receiver receiver = start(NULL);
    put("in/a/sample/1.in", "mine\n");
    put("outside/kept", "");
    ck_assert_int_eq(symlink("../outside", "in/b"), 0);
    EACH (name, LIST("A", "A", "B", "../../up", "/", "\\u001b[2J-rf"))
        ck_assert_int_eq(post(&receiver, USUAL, named(*name, "")), 200);
    pty_type(&receiver.pty, "\003");
    ASSERT_LACKS(pty_finish(&receiver.pty).out, "\033");
    ck_assert_str_eq(get("in/a/sample/1.in"), "mine\n");
    ck_assert_str_eq(RUN("ls", "outside").out, "kept\n");
    ck_assert_str_eq(RUN("env", "LC_ALL=C", "ls", "in").out,
                     "2j-rf\na\na-2\nb\nb-2\nproblem\nup\n");
}

START_TEST(a_memory_limit_that_no_program_meets_is_raised)
{
    struct receiver receiver = start("--once");
    post(&receiver, USUAL, "{\"name\": \"a\", \"memoryLimit\": 1, " SAMPLES "}");
    ASSERT_HAS(pty_finish(&receiver.pty).out, "of 1 MiB is raised to 16");
    ASSERT_VERDICT(
        JUDGE("in/a", put("a.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }\n")), "AC");
}

START_TEST(a_template_and_judge_are_the_whole_loop)
{
    const char *template = put("t.py", "print(3)\n");
    const char *url = ", \"url\": \"https://judge.example/a\"";
    put("in/b.py", "print(4)\n");
    struct receiver receiver = start(text("--template=%s", template));
    EACH (name, LIST("A. Sum", "B - Sum", "Two Sums"))
        ck_assert_int_eq(post(&receiver, USUAL, named(*name, url)), 200);
    ck_assert_str_eq(get("in/two-sums.py"), get(template));
    struct ran ran = GRADER("judge", "in/a.py");
    ck_assert_int_eq(ran.status, 0);
    ASSERT_HAS(ran.err, "the problem is in/a-sum");
    ASSERT_HAS(ran.out, "https://judge.example/a");
    ran = GRADER("judge", "in/b.py");
    ck_assert_int_eq(ran.status, 1);
    ASSERT_LACKS(ran.out, "https:");

    ck_assert_int_eq(post(&receiver, USUAL, named("A. Next", "")), 200);
    kill(receiver.pty.command.pid, SIGINT);
    ASSERT_HAS(pty_finish(&receiver.pty).out, "edit in/a-next.py");
    ASSERT_HAS(GRADER("judge", "in/a.py").err, "any of in/a-next, in/a-sum");
    ASSERT_HAS(GRADER("receive", "--template", "absent.py").err, "--template: cannot read");
}

SUITE(receive)
{
    ADD(a_template_and_judge_are_the_whole_loop);
    ADD(a_memory_limit_that_no_program_meets_is_raised);
    ADD(a_contest_arrives_with_its_limits_samples_and_file_names);
    ADD(what_a_page_could_send_and_what_is_no_problem_are_refused);
    ADD(names_stay_inside_and_no_file_is_replaced);
}
