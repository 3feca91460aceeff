/* Real UDP on loopback, and liblo's oscsend and oscdump, against a staged show. */
#include <arpa/inet.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/dials.h"
#include "daemon/remote.h"
#include "input/osc/tuio.h"
#include "settings/value.h"
#include "stage.h"
#include "wire.h"

#define CUR "/tuio/2Dcur "
#define FAR ((struct vec2){0.75F, 0.75F})
#define PREPARING_NS (30 * MS) /* for a score, since jobs end at once here */
#define PATIENCE 60000         /* rounds of a millisecond; it only bounds a failure */

static sd_event *loop;
static struct remote *remote;
static struct fake_card *card;
static int sender, port;
static int rebuilds, retunes, datagrams_read;

bool __real_easel_rebuild(struct easel *easel), __wrap_easel_rebuild(struct easel *easel);
bool __real_easel_retune(struct easel *easel), __wrap_easel_retune(struct easel *easel);
bool __real_datagram_receive(struct datagram *datagram, int listener);
bool __wrap_datagram_receive(struct datagram *datagram, int listener);

bool __wrap_easel_rebuild(struct easel *easel)
{
    rebuilds++;
    return __real_easel_rebuild(easel);
}

bool __wrap_easel_retune(struct easel *easel)
{
    retunes++;
    return __real_easel_retune(easel);
}

bool __wrap_datagram_receive(struct datagram *datagram, int listener)
{
    bool is_read = __real_datagram_receive(datagram, listener);
    datagrams_read += is_read;
    datagram->age_ns = 0; /* the kernel does not keep the fake's time */
    return is_read;
}

/* Nor does the loop's timer. */
static void run(int64_t duration_ns)
{
    for (int64_t end_ns = fake.now_ns + duration_ns; fake.now_ns < end_ns; pass(4 * MS)) {
        for (int i = 0; i < 2; i++)
            assert_true(sd_event_run(loop, 0) >= 0);
        if (remote_due_ns(remote) <= fake.now_ns)
            remote_act(remote);
        assert_true(remote_due_ns(remote) > fake.now_ns);
    }
}

static void settle(void)
{
    run(300 * MS);
    pass_until_still();
}

static struct endpoint address_of(int socket)
{
    struct endpoint own = {0};
    getsockname(socket, &own.any, &(socklen_t){sizeof own});
    return own;
}

static int take_a_port(int *number)
{
    struct endpoint any_port;
    assert_true(endpoint_parse(&any_port, "127.0.0.1", 0, &(struct problem){0}));
    int socket = endpoint_listen(&any_port, &(struct problem){0});
    assert_true(socket >= 0);
    *number = ntohs(address_of(socket).v4.sin_port);
    return socket;
}

static int free_port(void)
{
    int number;
    close(take_a_port(&number));
    return number;
}

/* "127.0.0.1:3333 " for each network socket of this process, but the test's own. */
static const char *sockets(void)
{
    static char list[256];
    list[0] = '\0';
    for (int file = 0; file < 256; file++) {
        struct endpoint own = address_of(file);
        if (file != sender && (own.any.sa_family == AF_INET || own.any.sa_family == AF_INET6))
            snprintf(list + strlen(list), 64, "%s:%d ", endpoint_host(&own).text, ntohs(own.v4.sin_port));
    }
    return list;
}

__attribute__((format(printf, 1, 2))) static const char *text_of(const char *format, ...)
{
    static char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return text;
}

static void reload(const char *config)
{
    write_text(STAGE_CONFIG, config);
    assert_true(steward_reload(&stage, &(struct problem){0}));
    run(20 * MS);
}

static int enter(void **state)
{
    if (stage_enter(state) != 0 || sd_event_new(&loop) < 0)
        return -1;
    sender = take_a_port(&port);
    port = free_port();
    remote = remote_open(&stage, loop);
    return remote ? 0 : -1;
}

static int leave(void **state)
{
    remote_close(remote);
    sd_event_unref(loop);
    assert_string_equal(sockets(), "");
    close(sender);
    return stage_leave(state);
}

static void start(void)
{
    set(text_of("osc.port=%d", port));
    card = start_blank();
    run(20 * MS);
    assert_string_equal(stage.remote_fault.text, "");
    rebuilds = retunes = datagrams_read = fake.log_lines = 0;
}

static void post_bytes(const void *bytes, size_t size)
{
    struct endpoint daemon;
    assert_true(endpoint_parse(&daemon, "127.0.0.1", port, &(struct problem){0}));
    assert_int_equal(sendto(sender, bytes, size, 0, &daemon.any, sizeof daemon), size);
}

static void post(struct packet packet)
{
    post_bytes(packet.bytes, packet.size);
}

#define SAY(...) (post(packet_of(__VA_ARGS__)), run(8 * MS))

static pid_t spawn(const char *command)
{
    pid_t child;
    char *words[] = {(char[]){"sh"}, (char[]){"-c"}, (char *)command, NULL};
    assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, words, environ), 0);
    return child;
}

static void oscsend(const char *arguments)
{
    int ending;
    waitpid(spawn(text_of("exec oscsend 127.0.0.1 %d %s", port, arguments)), &ending, 0);
    assert_int_equal(ending, 0);
    run(8 * MS);
}

static void expect_refusal(const char *message, const char *part)
{
    fake.now_ns += 60 * NS_PER_S;
    fake.log[0] = '\0';
    SAY("%s", message);
    run(PREPARING_NS);
    assert_contains(fake.log, part);
}

static bool is_playing(void)
{
    return player_next_ns(&stage.show.easel.player) != INT64_MAX;
}

static void wait_for_play(void)
{
    run(PREPARING_NS);
    assert_true(is_playing());
}

TEST(no_socket_opens_until_the_settings_ask_and_a_reload_moves_it)
{
    start_blank();
    run(3 * NS_PER_S);
    assert_string_equal(sockets(), "");
    assert_int_equal(remote_due_ns(remote), INT64_MAX);
    reload(text_of("[osc]\nport = %d\n", port));
    assert_string_equal(sockets(), text_of("127.0.0.1:%d ", port));
    SAY(CUR "alive 1; set 1 0.5 0.5; fseq 1");
    assert_true(sieve_is_touched(&stage.show.intake.sieve));
    reload(text_of("[osc]\nport = %d\naddress = 127.0.0.2\n", port));
    assert_string_equal(sockets(), text_of("127.0.0.2:%d ", port));
    assert_false(sieve_is_touched(&stage.show.intake.sieve));
    reload("");
    assert_string_equal(sockets(), "");
}

TEST(a_socket_that_will_not_open_is_one_complaint_and_is_tried_again)
{
    start_blank();
    int rival = take_a_port(&port);
    reload(text_of("[osc]\nport = %d\n", port));
    assert_contains(steward_complaints(&stage).texts[0], "already in use");
    fake.log_lines = 0;
    run(5 * NS_PER_S);
    assert_int_equal(fake.log_lines, 0);
    close(rival);
    run(3 * NS_PER_S);
    assert_int_equal(steward_complaints(&stage).count, 0);
    assert_string_equal(sockets(), text_of("127.0.0.1:%d ", port));
    reload(text_of("[osc]\nport = %d\naddress = desk\n", port));
    assert_contains(stage.remote_fault.text, "'desk' is not an address");
    reload("[osc]\nsend_to = 9000\n");
    assert_contains(stage.remote_fault.text, "osc.send_to: '9000' is not an address and a port");
    assert_string_equal(sockets(), "");
}

TEST(a_tracker_is_a_touch_panel)
{
    start();
    oscsend(CUR "si alive 4");
    oscsend(CUR "sifffff set 4 0.25 0.25 0 0 0");
    oscsend(CUR "si fseq 1");
    assert_string_equal(status().devices[1].name, "TUIO 127.0.0.1");
    run(TUIO_SILENCE_NS + 20 * MS);
    assert_false(sieve_is_touched(&stage.show.intake.sieve));
    settle();
    assert_true(shows_painting(card, 0));

    show_set_display_on(&stage.show, false);
    SAY(CUR "alive 5; set 5 0.75 0.75; fseq 2");
    run(200 * MS);
    SAY(CUR "alive; fseq 3");
    show_set_display_on(&stage.show, true);
    settle();
    assert_true(has_paper(card, 0, FAR));
}

TEST(a_tracker_that_dies_is_reported_as_lost_touch)
{
    start();
    deliver((struct seat_event){SEAT_DEVICE_REMOVED, .device.serial = PANEL});
    for (int i = 0; i < 3; i++) {
        SAY(CUR "alive; fseq -1");
        run(TUIO_GONE_NS / 2);
        assert_false(status().touch_is_lost);
    }
    run(TUIO_GONE_NS / 2);
    assert_int_equal(status().device_count, 0);
    assert_true(status().touch_is_lost);
    SAY(CUR "alive; fseq -1");
    assert_false(status().touch_is_lost);
}

TEST(a_mirrored_camera_can_be_calibrated_and_two_cameras_may_overlap)
{
    start();
    SAY(CUR "alive; fseq -1");
    assert_true(show_start_calibration(&stage.show, &(struct problem){0}));
    for (size_t i = 0; i < LENGTH(targets); i++) {
        SAY(CUR "alive 1; set 1 %f %f; fseq -1", 1 - targets[i].x, targets[i].y);
        SAY(CUR "alive; fseq -1");
        run(NS_PER_S);
    }
    assert_int_equal(show_calibration(&stage.show).phase, CALIBRATION_TRIAL);
    show_stop_calibration(&stage.show);
    SAY(CUR "alive 1; set 1 0.75 0.25; fseq -1; source second; alive 1; set 1 0.76 0.25; fseq -1");
    run(200 * MS);
    SAY(CUR "alive; fseq -1; source second; alive; fseq -1");
    settle();
    assert_true(shows_painting(card, 0));
}

TEST(oscsend_paints_and_clears)
{
    start();
    oscsend("/moyun/down ifff 1 0.25 0.25 0.5");
    run(200 * MS);
    oscsend("/moyun/move iff 1 0.26 0.25");
    oscsend("/moyun/up i 1");
    settle();
    assert_true(shows_painting(card, 0));
    oscsend("/moyun/clear f 0");
    settle();
    assert_true(shows_painting(card, 0));
    oscsend("/moyun/clear");
    oscsend("/moyun/brush fffs 10 0.9 1 wash");
    oscsend("/moyun/stroke fffffff 0.2 0.2 0.75 0.75 0.75 0.75 0.2");
    oscsend("/moyun/brush iii 10 0 1");
    oscsend("/moyun/stroke fff 0.2 0.25 0.25");
    settle();
    assert_true(has_ink(card, 0, (struct vec2){0.4F, 0.75F}) && has_ink(card, 0, (struct vec2){0.75F, 0.4F}));
    assert_true(has_paper(card, 0, BLOT));
    SAY("/moyun/brush; /moyun/down 1 0.25 0.25");
    fake.now_ns += 5 * NS_PER_S;
    settle();
    assert_true(has_ink(card, 0, BLOT));
}

TEST(it_plays_the_painter_or_a_numbered_drawing)
{
    mkdir("own", 0700);
    write_text("own/07-blot.strokes", "moyun-strokes 1\nsheet 100 66.67\ndown 0 0 25 16.7\nup 0.2 0\n");
    write_text("own/07-blot.a.svg", "<svg/>");
    write_text("own/8.strokes", "moyun-strokes 1\nnonsense\n");
    set("attract.folder=own");
    start();
    oscsend("/moyun/play i 7");
    wait_for_play();
    settle();
    assert_true(shows_painting(card, 0));
    expect_refusal("/moyun/play 8", "own/8.strokes:2");
    expect_refusal("/moyun/play 70", "begins with the number 70");
    expect_refusal("/moyun/play own/07-blot.strokes", "a drawing's number");
    assert_false(is_playing());

    size_t counts[3];
    for (size_t i = 0; i < LENGTH(counts); i++) {
        SAY("/moyun/play %s", i < 2 ? "orchids 5" : "");
        wait_for_play();
        counts[i] = stage.show.easel.player.score.count;
        SAY("/moyun/stop");
        assert_false(is_playing());
    }
    assert_true(counts[0] > 100 && counts[0] == counts[1] && counts[0] != counts[2]);
}

TEST(only_look_settings_can_be_set)
{
    assert_true(settings_count <= DIAL_LIMIT);
    start();
    oscsend("/moyun/air/wind_mm_s f 120.5");
    oscsend("/moyun/ink/colour s Pine-Soot");
    oscsend("/moyun/paper/tilt_x_deg d -3");
    assert_true(stage.settings.air.wind_mm_s == 120.5F && stage.settings.paper.tilt_x_deg == -3);
    assert_int_equal(stage.settings.ink.colour, INK_PINE_SOOT);
    SAY("/moyun/ink/colour 2.0");
    run(NS_PER_S);
    assert_int_equal(stage.settings.ink.colour, INK_BLUE_BLACK);
    for (const struct setting *setting = settings_table; setting < settings_table + settings_count;
         setting++) {
        if (!setting->is_look || setting->type == SETTING_TEXT)
            expect_refusal(text_of("/moyun/%s/%s 90", setting_section(setting).text, setting_name(setting)),
                           "neither an order nor a look setting");
    }
}

TEST(a_bad_message_is_named)
{
    start();
    const char *const cases[][2] = {
        {"/other 1", "/other: addresses begin with"},
        {"/moyun/brush/tone 7", "from 0 to 1"},
        {"/moyun/brush/tone nan", "one value"},
        {"/moyun/down 1 300 200", "from 0 to 1, not to 300, 200"},
        {"/moyun/move 1 0.5", "ID X Y"},
        {"/moyun/up", "it takes ID"},
        {"/moyun/stroke 1 0.5 0.5 0.5", "SECONDS"},
        {"/moyun/stroke 0 0.5 0.5", "SECONDS"},
        {"/moyun/brush 900 1 1", "0.2 to 200"},
        {"/moyun/brush 9 1 1 mop", "no tool 'mop'"},
        {"/moyun/play drawings", "number"},
        {"/moyun/play 1.5", "number"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        expect_refusal(cases[i][0], cases[i][1]);
    assert_int_not_equal(show_activity(&stage.show), ACTIVITY_PAINTING);
}

TEST(a_sensor_is_thinned_and_its_last_value_counts)
{
    start();
    for (int i = 0; i <= 200; i++)
        SAY("/moyun/air/wind_deg %d; /moyun/ink/edge %f", i, i / 200.0);
    run(NS_PER_S);
    assert_true(stage.settings.air.wind_deg == 200 && stage.settings.ink.edge == 1);
    assert_in_range(retunes, 25, 40);
    assert_int_equal(rebuilds, 0);
}

TEST(a_new_sheet_waits_for_a_rest_or_a_cut)
{
    start();
    touch(CONTACT_DOWN, BLOT);
    for (int i = 1; i <= 50; i++)
        SAY("/moyun/paper/seed %d; /moyun/sim/tau 0.52", 100 + i);
    run(1500 * MS);
    assert_true(rebuilds == 0 && stage.settings.paper.seed == 1);
    touch(CONTACT_UP, BLOT);
    settle();
    run(300 * MS);
    assert_true(rebuilds == 1 && stage.settings.paper.seed == 150 && stage.settings.sim.tau == 0.52F);
    assert_true(shows_painting(card, 0));

    run(5 * NS_PER_S);
    SAY("/moyun/paper/kind bark; /moyun/clear; /moyun/paper/kind sized; /moyun/clear");
    assert_true(rebuilds == 2 && stage.settings.paper.kind == PAPER_BARK);
    reload(text_of("[osc]\nport = %d\n", port));
    run(7 * NS_PER_S);
    assert_int_equal(stage.settings.paper.kind, PAPER_RAW);
}

TEST(a_flood_is_rationed_and_hardly_logged)
{
    start();
    static const char huge[DATAGRAM_LIMIT_BYTES + 4];
    post_bytes(huge, sizeof huge);
    post_bytes("", 0);
    run(8 * MS);
    assert_contains(fake.log, "at most 16384 bytes");
    struct packet packets[] = {packet_of("/moyun/clear"),
                               packet_of("/x 1"),
                               {"#bundle", 20},
                               {"hello", 5},
                               packet_of(CUR "set 1 0.9 0.9; alive; fseq 1")};
    touch(CONTACT_DOWN, BLOT);
    int flips = card->screens[0].flips;
    for (int64_t end_ns = fake.now_ns + NS_PER_S; fake.now_ns < end_ns; run(4 * MS)) {
        for (size_t i = 0; i < 200; i++)
            post(packets[i % LENGTH(packets)]);
    }
    assert_in_range(card->screens[0].flips - flips, 58, 62);
    assert_in_range(datagrams_read, 5000, 15000);
    assert_in_range(fake.log_lines, 5, 12);
    touch(CONTACT_UP, BLOT);
    settle();
    expect_refusal("/x", "more refusals were not logged");
    SAY("/moyun/stroke 0.2 0.75 0.75");
    settle();
    assert_true(has_ink(card, 0, FAR));
}

TEST(damaged_orders_leave_it_sound)
{
    start();
    const char *const orders[] = {"/moyun/down 1 0.5 0.5 0.5",
                                  "/moyun/move 1 0.6 0.5; /moyun/up 1",
                                  "/moyun/stroke 0.1 0.2 0.2 0.4 0.4",
                                  "/moyun/brush 9.0 0.5 1.0 wash",
                                  "/moyun/play any 3.0; /moyun/stop",
                                  "/moyun/ink/colour 1.0",
                                  "/moyun/brush/tone 0.5"};
    struct settings before = stage.settings;
    struct random random = random_seeded(11, 0);
    for (int i = 0; i < 3000; i++) {
        struct packet packet = packet_of("%s", orders[random_below(&random, LENGTH(orders))]);
        packet.bytes[random_below(&random, (uint32_t)packet.size)] = (char)random_next(&random);
        post(packet);
        if (i % 20 == 19)
            run(4 * MS);
    }
    assert_int_equal(datagrams_read, 3000);
    for (size_t i = 0; i < settings_count; i++) {
        if (!settings_table[i].is_look)
            assert_string_equal(setting_format(&settings_table[i], &before).text,
                                setting_format(&settings_table[i], &stage.settings).text);
    }
    run(3 * NS_PER_S);
    SAY("/moyun/stop; /moyun/clear; /moyun/brush 11 0.9 1; /moyun/stroke 0.2 0.25 0.25");
    settle();
    assert_true(shows_painting(card, 0));
}

/* `step_ns` of the fake's time pass in each round of waiting for oscdump. */
static const char *wait_for_dump(const char *awaited, int64_t step_ns)
{
    static char text[1 << 16];
    text[0] = '\0';
    for (int i = 0; i < PATIENCE && !strstr(text, awaited); i++) {
        usleep(1000);
        run(step_ns);
        FILE *stream = fopen("dump", "r");
        text[fread(text, 1, sizeof text - 1, stream)] = '\0';
        fclose(stream);
    }
    assert_contains(text, awaited);
    return text;
}

static const char *after_last(const char *text, const char *part)
{
    assert_contains(text, part);
    for (const char *found; (found = strstr(text, part));)
        text = found + strlen(part);
    return text;
}

TEST(oscdump_hears_touches_and_wetness)
{
    int hearer_port = free_port();
    write_text("dump", "");
    pid_t hearer = spawn(text_of("exec setpriv --pdeathsig=KILL oscdump -L %d >>dump", hearer_port));
    set(text_of("osc.send_to=127.0.0.1:%d", hearer_port));
    run(8 * MS);
    start();
    wait_for_dump("/moyun/wetness ff 0.000000 0.000000", 4 * MS);
    touch(CONTACT_DOWN, BLOT);
    run(100 * MS);
    touch(CONTACT_MOVE, (struct vec2){0.5F, 0.25F});
    SAY("/moyun/down 9 0.75 0.75 1; /moyun/up 9");
    run(2300 * MS);
    set("osc.send_to=none");
    run(8 * MS);
    const char *dump = wait_for_dump("/moyun/touch/up i 0", 0);
    kill(hearer, SIGKILL);
    waitpid(hearer, NULL, 0);
    assert_contains(dump, "/moyun/touch/down ifffi 0 0.250000 0.250000 0.500000 1");
    assert_contains(dump, "/moyun/touch/down ifffi 1 0.750000 0.750000 1.000000 0");
    assert_contains(dump, "/moyun/touch/up i 1");
    const char *speed = after_last(dump, "/moyun/touch/move iffff 0 0.500000 0.250000 0.500000 ");
    assert_float_equal(strtof(speed, NULL), 2.5, 0.2);
    assert_int_equal(*after_last(dump, "/moyun/touches i "), '1');
    char *water;
    assert_true(strtof(after_last(dump, "/moyun/wetness ff "), &water) > 0.02F);
    assert_true(strtof(water, NULL) > 0.001F);
}

/* Of the messages that have come, the count in the last /moyun/touches. */
static int touches_heard(int hearer)
{
    int count = -1;
    for (struct datagram datagram; datagram_receive(&datagram, hearer);) {
        if (strcmp(datagram.bytes, "/moyun/touches") == 0)
            count = (uint8_t)datagram.bytes[datagram.size - 1];
    }
    return count;
}

TEST(an_ordered_stroke_is_heard_to_end_when_the_gpu_goes)
{
    set(text_of("osc.send_to=127.0.0.1:%d", ntohs(address_of(sender).v4.sin_port)));
    start();
    SAY("/moyun/down 1 0.5 0.5; /moyun/stroke 9 0.1 0.1 0.9 0.1");
    run(200 * MS);
    assert_int_equal(touches_heard(sender), 2);
    show_set_in_front(&stage.show, false);
    SAY("/moyun/up 1");
    run(200 * MS);
    assert_int_equal(touches_heard(sender), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(no_socket_opens_until_the_settings_ask_and_a_reload_moves_it, enter,
                                        leave),
        cmocka_unit_test_setup_teardown(a_socket_that_will_not_open_is_one_complaint_and_is_tried_again,
                                        enter, leave),
        cmocka_unit_test_setup_teardown(a_tracker_is_a_touch_panel, enter, leave),
        cmocka_unit_test_setup_teardown(a_tracker_that_dies_is_reported_as_lost_touch, enter, leave),
        cmocka_unit_test_setup_teardown(a_mirrored_camera_can_be_calibrated_and_two_cameras_may_overlap,
                                        enter, leave),
        cmocka_unit_test_setup_teardown(oscsend_paints_and_clears, enter, leave),
        cmocka_unit_test_setup_teardown(it_plays_the_painter_or_a_numbered_drawing, enter, leave),
        cmocka_unit_test_setup_teardown(only_look_settings_can_be_set, enter, leave),
        cmocka_unit_test_setup_teardown(a_bad_message_is_named, enter, leave),
        cmocka_unit_test_setup_teardown(a_sensor_is_thinned_and_its_last_value_counts, enter, leave),
        cmocka_unit_test_setup_teardown(a_new_sheet_waits_for_a_rest_or_a_cut, enter, leave),
        cmocka_unit_test_setup_teardown(a_flood_is_rationed_and_hardly_logged, enter, leave),
        cmocka_unit_test_setup_teardown(damaged_orders_leave_it_sound, enter, leave),
        cmocka_unit_test_setup_teardown(oscdump_hears_touches_and_wetness, enter, leave),
        cmocka_unit_test_setup_teardown(an_ordered_stroke_is_heard_to_end_when_the_gpu_goes, enter, leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
