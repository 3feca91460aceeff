/* It asks systemd what the service may do, so any drop-in will serve, whatever its name. */
#include <stdlib.h>
#include <string.h>
#include <systemd/sd-bus.h>

#include "cli/doctor.h"
#include "input/osc/endpoint.h"

#define DROP_IN "/etc/systemd/system/moyun.service.d/show-control.conf"
#define THEN_RESTART "sudo systemctl daemon-reload; sudo systemctl restart moyun"
#define INSTALL_DROP_IN \
    "sudo install -D -m 644 " MOYUN_EXAMPLES "/show-control.conf " DROP_IN "; " THEN_RESTART

struct network {
    int family;
    const uint8_t *bytes;
    uint32_t prefix_bits;
};

/* NULL if systemd does not say. */
static sd_bus_message *ask(sd_bus *bus, const char *property, const char *type)
{
    sd_bus_message *reply = NULL;
    sd_bus_get_property(bus, "org.freedesktop.systemd1", "/org/freedesktop/systemd1/unit/moyun_2eservice",
                        "org.freedesktop.systemd1.Service", property, NULL, &reply, type);
    return reply;
}

static bool allows_family(sd_bus *bus, int family)
{
    sd_bus_message *reply = ask(bus, "RestrictAddressFamilies", "(bas)");
    int lists_allowed = false;
    bool is_listed = false;
    if (reply && sd_bus_message_enter_container(reply, 'r', "bas") > 0 &&
        sd_bus_message_read(reply, "b", &lists_allowed) > 0 &&
        sd_bus_message_enter_container(reply, 'a', "s") > 0) {
        for (const char *name; sd_bus_message_read(reply, "s", &name) > 0;)
            is_listed |= strcmp(name, family == AF_INET ? "AF_INET" : "AF_INET6") == 0;
    }
    sd_bus_message_unref(reply);
    return is_listed == (bool)lists_allowed;
}

static bool read_network(sd_bus_message *list, struct network *network)
{
    size_t size;
    return sd_bus_message_enter_container(list, 'r', "iayu") > 0 &&
           sd_bus_message_read(list, "i", &network->family) > 0 &&
           sd_bus_message_read_array(list, 'y', (const void **)&network->bytes, &size) > 0 &&
           sd_bus_message_read(list, "u", &network->prefix_bits) > 0 &&
           sd_bus_message_exit_container(list) > 0;
}

static struct network network_of(const struct endpoint *host)
{
    return host->any.sa_family == AF_INET ? (struct network){AF_INET, (const uint8_t *)&host->v4.sin_addr, 32}
                                          : (struct network){AF_INET6, host->v6.sin6_addr.s6_addr, 128};
}

static bool contains(struct network outer, struct network inner)
{
    bool is_inside = outer.family == inner.family && outer.prefix_bits <= inner.prefix_bits;
    for (uint32_t bit = 0; is_inside && bit < outer.prefix_bits; bit++)
        is_inside = !((outer.bytes[bit / 8] ^ inner.bytes[bit / 8]) & 0x80 >> bit % 8);
    return is_inside;
}

static bool is_loopback(struct network network)
{
    return contains((struct network){AF_INET, (const uint8_t[]){127}, 8}, network) ||
           contains((struct network){AF_INET6, in6addr_loopback.s6_addr, 128}, network);
}

/* With no `peer`, any other machine will do. */
static bool lists(sd_bus *bus, const char *property, const struct endpoint *peer)
{
    sd_bus_message *reply = ask(bus, property, "a(iayu)");
    bool is_listed = false;
    if (reply && sd_bus_message_enter_container(reply, 'a', "(iayu)") > 0) {
        for (struct network network; read_network(reply, &network);)
            is_listed |= peer ? contains(network, network_of(peer)) : !is_loopback(network);
    }
    sd_bus_message_unref(reply);
    return is_listed;
}

static void examine_sandbox(struct doctor *doctor, const char *key, int family, const struct endpoint *peer)
{
    sd_bus *bus = NULL;
    if (sd_bus_open_system(&bus) < 0)
        doctor_note("systemd cannot be asked whether the service may use the network");
    else if (!allows_family(bus, family))
        doctor_complain(doctor, INSTALL_DROP_IN,
                        "%s is set, but the service lacks the drop-in for show control", key);
    else if (lists(bus, "IPAddressDeny", peer) && !lists(bus, "IPAddressAllow", peer))
        doctor_complain(doctor, "add a line IPAddressAllow=ADDRESS to " DROP_IN "; " THEN_RESTART,
                        "%s is set, but the service may not talk to %s", key,
                        peer ? endpoint_host(peer).text : "any other machine");
    sd_bus_flush_close_unref(bus);
}

static void examine_listening(struct doctor *doctor, const struct osc_settings *osc)
{
    struct endpoint own;
    struct problem problem;
    if (!endpoint_parse(&own, osc->address, osc->port, &problem)) {
        doctor_complain(doctor, "correct it in the config file", "osc.address: %s", problem.text);
        return;
    }
    bool is_local = is_loopback(network_of(&own));
    doctor_note("OSC and TUIO in: %s, UDP port %d%s", osc->address, osc->port,
                is_local ? ", from this machine only" : "");
    examine_sandbox(doctor, "osc.port", own.any.sa_family, is_local ? &own : NULL);
}

static void examine_sending(struct doctor *doctor, const struct osc_settings *osc)
{
    struct endpoint hearer;
    struct problem problem;
    if (!endpoint_parse_with_port(&hearer, osc->send_to, &problem)) {
        doctor_complain(doctor, "correct it in the config file", "osc.send_to: %s", problem.text);
        return;
    }
    doctor_note("OSC out: %s", osc->send_to);
    examine_sandbox(doctor, "osc.send_to", hearer.any.sa_family, &hearer);
}

void doctor_examine_remote(struct doctor *doctor)
{
    const struct osc_settings *osc = &doctor->settings.osc;
    if (osc->port)
        examine_listening(doctor, osc);
    if (*osc->send_to)
        examine_sending(doctor, osc);
    if (!osc->port && !*osc->send_to)
        doctor_note("off");
}
