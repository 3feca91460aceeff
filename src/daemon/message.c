#include "daemon/message.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wchar.h>

#include "util/alloc.h"

union file_note {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof(int))];
};

void message_finish(struct message *message)
{
    json_object_put(message->body);
    if (message->file != MESSAGE_NO_FILE)
        close(message->file);
    *message = (struct message){.file = MESSAGE_NO_FILE};
}

bool message_address(struct sockaddr_un *address, const char *path, struct problem *problem)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address->sun_path)
        return problem_refuse(problem, "%s is too long a name for a socket", path);
    memcpy(address->sun_path, path, strlen(path) + 1);
    return true;
}

bool message_send(int socket, const struct message *message, struct problem *problem)
{
    struct iovec text;
    text.iov_base = (void *)json_object_to_json_string_length(message->body, 0, &text.iov_len);
    if (text.iov_len > MESSAGE_LIMIT_BYTES)
        return problem_refuse(problem, "the message is longer than %d bytes", MESSAGE_LIMIT_BYTES);
    struct msghdr packet = {.msg_iov = &text, .msg_iovlen = 1};
    union file_note note = {.room = {0}};
    if (message->file != MESSAGE_NO_FILE) {
        note.header = (struct cmsghdr){
            .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(&note.header), &message->file, sizeof(int));
        packet.msg_control = &note;
        packet.msg_controllen = sizeof note;
    }
    return sendmsg(socket, &packet, MSG_NOSIGNAL) >= 0 || problem_refuse(problem, "%s", strerror(errno));
}

/* The text ends with a zero. */
static bool parse(const char *text, int size, struct message *message, struct problem *problem)
{
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    message->body = json_tokener_parse_ex(tokener, text, size + 1);
    bool is_whole = message->body && json_tokener_get_parse_end(tokener) >= (size_t)size;
    json_tokener_free(tokener);
    return is_whole || problem_refuse(problem, "the message is not one JSON value");
}

bool message_receive(int socket, struct message *message, struct problem *problem)
{
    *message = (struct message){.file = MESSAGE_NO_FILE};
    char text[MESSAGE_LIMIT_BYTES + 1];
    union file_note note;
    /* Without the padding, which would have room for a second file. The kernel closes any more. */
    struct msghdr packet = {.msg_iov = &(struct iovec){text, MESSAGE_LIMIT_BYTES},
                            .msg_iovlen = 1,
                            .msg_control = &note,
                            .msg_controllen = CMSG_LEN(sizeof(int))};
    ssize_t size = recvmsg(socket, &packet, MSG_CMSG_CLOEXEC);
    if (size < 0)
        return problem_refuse(problem, "%s", errno == EAGAIN ? "it does not answer" : strerror(errno));
    if (CMSG_FIRSTHDR(&packet) && note.header.cmsg_type == SCM_RIGHTS)
        memcpy(&message->file, CMSG_DATA(&note.header), sizeof(int));
    if (size == 0)
        return problem_refuse(problem, "it hung up");
    if (packet.msg_flags & MSG_TRUNC)
        return problem_refuse(problem, "the message is longer than %d bytes", MESSAGE_LIMIT_BYTES);
    text[size] = '\0';
    return parse(text, (int)size, message, problem);
}

json_object *message_text(const char *text)
{
    size_t size = strlen(text);
    char *clean = memcpy(alloc_zeroed(size + 1, 1), text, size + 1);
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    for (size_t at = 0; at < size;) {
        wchar_t letter = 0;
        size_t length = mbrtowc(&letter, clean + at, size - at, &(mbstate_t){0});
        if (length <= size && letter <= 0x10ffff)
            at += length;
        else
            clean[at++] = '?';
    }
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    json_object *string = json_object_new_string(clean);
    free(clean);
    return string;
}

const char *message_member(json_object *object, const char *name)
{
    const char *text = json_object_get_string(json_object_object_get(object, name));
    return text ? text : "";
}
