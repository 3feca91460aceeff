#include "input/osc/endpoint.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "util/maths.h"
#include "util/text.h"

#define AGE_LIMIT_NS (NS_PER_S / 4) /* the kernel stamps by the wall clock, which can jump */

bool endpoint_parse(struct endpoint *endpoint, const char *host, int port, struct problem *problem)
{
    *endpoint = (struct endpoint){.v4 = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)}};
    if (inet_pton(AF_INET, text_same_name(host, "localhost") ? "127.0.0.1" : host, &endpoint->v4.sin_addr) ==
        1)
        return true;
    *endpoint = (struct endpoint){.v6 = {.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port)}};
    return inet_pton(AF_INET6, host, &endpoint->v6.sin6_addr) == 1 ||
           problem_refuse(problem, "'%s' is not an address in numbers, such as 127.0.0.1", host);
}

bool endpoint_parse_with_port(struct endpoint *endpoint, const char *text, struct problem *problem)
{
    const char *colon = strrchr(text, ':');
    long double port;
    if (!colon || !text_to_number(colon + 1, &port) || port < 1 || port > UINT16_MAX || port != floorl(port))
        return problem_refuse(problem, "'%s' is not an address and a port, such as 127.0.0.1:9000", text);
    int bracket = text[0] == '[' && colon[-1] == ']';
    char host[128];
    snprintf(host, sizeof host, "%.*s", (int)(colon - text) - 2 * bracket, text + bracket);
    return endpoint_parse(endpoint, host, (int)port, problem);
}

struct host_text endpoint_host(const struct endpoint *endpoint)
{
    struct host_text host = {""};
    int family = endpoint->any.sa_family;
    inet_ntop(family, family == AF_INET ? (const void *)&endpoint->v4.sin_addr : &endpoint->v6.sin6_addr,
              host.text, sizeof host.text);
    return host;
}

static int open_socket(const struct endpoint *endpoint, int option, struct problem *problem)
{
    int line = socket(endpoint->any.sa_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (line < 0)
        problem_describe(problem, "%s",
                         errno == EAFNOSUPPORT ? "this kind of socket is not allowed; run moyun doctor"
                                               : strerror(errno));
    else
        setsockopt(line, SOL_SOCKET, option, &(int){1}, sizeof(int));
    return line;
}

int endpoint_listen(const struct endpoint *endpoint, struct problem *problem)
{
    int listener = open_socket(endpoint, SO_TIMESTAMPNS, problem);
    if (listener < 0 || bind(listener, &endpoint->any, sizeof *endpoint) == 0)
        return listener;
    problem_describe(problem, "%s",
                     errno == EADDRNOTAVAIL ? "this machine has no such address" : strerror(errno));
    close(listener);
    return -1;
}

int endpoint_open_sender(const struct endpoint *endpoint, struct problem *problem)
{
    return open_socket(endpoint, SO_BROADCAST, problem);
}

static int64_t age_of(const struct cmsghdr *note)
{
    if (!note)
        return 0;
    struct timespec arrival, now;
    memcpy(&arrival, CMSG_DATA(note), sizeof arrival);
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t age_ns = (now.tv_sec - arrival.tv_sec) * NS_PER_S + now.tv_nsec - arrival.tv_nsec;
    return age_ns > 0 && age_ns < AGE_LIMIT_NS ? age_ns : 0;
}

bool datagram_receive(struct datagram *datagram, int listener)
{
    _Alignas(struct cmsghdr) char stamp[CMSG_SPACE(sizeof(struct timespec))];
    struct msghdr header = {
        .msg_name = &datagram->sender,
        .msg_namelen = sizeof datagram->sender,
        .msg_iov = &(struct iovec){datagram->bytes, sizeof datagram->bytes},
        .msg_iovlen = 1,
        .msg_control = stamp,
        .msg_controllen = sizeof stamp,
    };
    ssize_t size = recvmsg(listener, &header, MSG_TRUNC);
    if (size < 0)
        return false;
    datagram->size = (size_t)size;
    datagram->age_ns = age_of(CMSG_FIRSTHDR(&header));
    return true;
}
