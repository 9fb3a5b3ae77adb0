/* Messages between the grader and a supervisor. */
#include "sandbox/wire.h"

#include "base/list.h"

#include <string.h>
#include <sys/socket.h>

union control {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(WIRE_MOST_FDS * sizeof(int))];
};

bool wire_send(int socket, const struct message *message, const struct attachment *attached)
{
    struct iovec parts[2] = {{(void *)message, sizeof *message}};
    struct msghdr packet = {.msg_iov = parts, .msg_iovlen = 2};
    union control control = {0};
    if (attached)
        parts[1] = (struct iovec){attached->text, attached->length};
    if (attached && attached->fd_count) {
        size_t size = attached->fd_count * sizeof(int);
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        control.header.cmsg_len = CMSG_LEN(size);
        memcpy(CMSG_DATA(&control.header), attached->fds, size);
        packet.msg_control = &control;
        packet.msg_controllen = CMSG_SPACE(size);
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &packet, MSG_NOSIGNAL)) >= 0;
}

bool wire_receive(int socket, struct message *message, struct attachment *attached)
{
    struct iovec parts[2] = {{message, sizeof *message}, {attached->text, attached->length}};
    union control control = {0};
    struct msghdr packet = {.msg_iov = parts,
                            .msg_iovlen = 2,
                            .msg_control = &control,
                            .msg_controllen = sizeof control};
    ssize_t got = TEMP_FAILURE_RETRY(recvmsg(socket, &packet, MSG_CMSG_CLOEXEC));
    /* A peer that left with a message unread is reported first; its last words follow. */
    if (got < 0 && errno == ECONNRESET)
        got = recvmsg(socket, &packet, MSG_CMSG_CLOEXEC);
    if (got < (ssize_t)sizeof *message || packet.msg_flags & (MSG_TRUNC | MSG_CTRUNC))
        return false;
    attached->length = (size_t)got - sizeof *message;
    attached->fd_count = 0;
    if (packet.msg_controllen) {
        size_t size = control.header.cmsg_len - CMSG_LEN(0);
        memcpy(attached->fds, CMSG_DATA(&control.header), size);
        attached->fd_count = size / sizeof(int);
    }
    return true;
}

void wire_pack(struct buffer *text, const char *const *strings)
{
    EACH (string, strings)
        buffer_add(text, *string, strlen(*string) + 1);
}

const char **wire_unpack(const struct attachment *attached)
{
    const char **strings = NULL;
    size_t count = 0;
    for (size_t at = 0; at < attached->length; at += strlen(attached->text + at) + 1)
        *PUSH(strings, count) = attached->text + at;
    *PUSH(strings, count) = NULL;
    return strings;
}
