#pragma once

#include <netinet/in.h>
#include <stdint.h>

#include "util/problem.h"

/*
 * One end of a UDP exchange. liblo 0.31 can only listen on every address, and looks names up while its caller
 * waits, so the sockets are these.
 */
struct endpoint {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    };
};

/* An IPv4 or IPv6 address, or "localhost". No name is looked up. */
bool endpoint_parse(struct endpoint *endpoint, const char *host, int port, struct problem *problem);

/* "127.0.0.1:9000" or "[::1]:9000" */
bool endpoint_parse_with_port(struct endpoint *endpoint, const char *text, struct problem *problem);

/* Without the port. */
struct host_text {
    char text[INET6_ADDRSTRLEN];
};

struct host_text endpoint_host(const struct endpoint *endpoint);

/* Both give a socket that never blocks, or -1. */
int endpoint_listen(const struct endpoint *endpoint, struct problem *problem);
int endpoint_open_sender(const struct endpoint *endpoint, struct problem *problem);

#define DATAGRAM_LIMIT_BYTES 16384

struct datagram {
    struct endpoint sender;
    int64_t age_ns; /* how long it waited to be read */
    size_t size;    /* beyond the limit if it was cut short */
    char bytes[DATAGRAM_LIMIT_BYTES];
};

/* False if none waits. */
bool datagram_receive(struct datagram *datagram, int listener);
