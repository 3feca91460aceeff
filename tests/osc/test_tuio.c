/* Packets in, and the touches that the TUIO 1.1 specification says they mean. */
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/osc/tuio.h"
#include "support.h"
#include "wire.h"

#define MS (NS_PER_S / 1000)
#define CUR "/tuio/2Dcur "
#define BLB "/tuio/2Dblb "
#define AT_REST " 0.0 0.0 0.0"

static struct {
    struct tuio tuio;
    int64_t now_ns;
    struct host_text host;
    char story[4096]; /* "down a 10 20", where a is the first touch, and the rest per cent */
    struct problem problem;
    struct sample down[TUIO_TOUCH_LIMIT], latest;
    int down_count, devices;
    char device_name[64];
} table;

static void keep_books(const struct sample *sample)
{
    int at = 0;
    while (at < table.down_count && table.down[at].id != sample->id)
        at++;
    assert_int_equal(at == table.down_count, sample->phase == CONTACT_DOWN);
    assert_true(at < TUIO_TOUCH_LIMIT && isfinite(sample->position.x + sample->position.y + sample->size_mm));
    if (sample->phase == CONTACT_DOWN)
        table.down[table.down_count++] = *sample;
    else if (sample->phase != CONTACT_MOVE)
        table.down[at] = table.down[--table.down_count];
}

static void note_device(const struct seat_event *event)
{
    table.devices += event->type == SEAT_DEVICE_ADDED ? 1 : -1;
    memcpy(table.device_name, event->device.name, sizeof table.device_name);
    for (int i = table.down_count - 1; i >= 0; i--) {
        if (table.down[i].serial == event->device.serial)
            table.down[i] = table.down[--table.down_count];
    }
}

static void take_event(void *context __attribute__((unused)), const struct seat_event *event)
{
    static const char *const phases[] = {"down", "move", "up", "cancel"};
    if (event->type != SEAT_SAMPLE) {
        note_device(event);
        return;
    }
    const struct sample *sample = &event->sample;
    keep_books(sample);
    table.latest = *sample;
    size_t used = strlen(table.story);
    snprintf(table.story + used, sizeof table.story - used, "%s%s %c %.0f %.0f", used ? ", " : "",
             phases[sample->phase], 'a' + sample->id % 16, 100 * sample->position.x,
             100 * sample->position.y);
}

static int enter(void **state __attribute__((unused)))
{
    memset(&table, 0, sizeof table);
    table.tuio.outlet = (struct tuio_outlet){.take = take_event, .surface_mm2 = 500 * 300};
    table.now_ns = 1000 * NS_PER_S;
    table.host = (struct host_text){"127.0.0.1"};
    return 0;
}

static void take_message(void *context __attribute__((unused)), const struct osc_message *message)
{
    tuio_take(&table.tuio, message, &table.problem);
}

/* From a block of its exact size, so that a sanitizer sees any read beyond it. */
static const char *feed(struct packet packet)
{
    table.story[0] = table.problem.text[0] = '\0';
    table.now_ns += 16 * MS;
    char *bytes = malloc(packet.size + !packet.size);
    memcpy(bytes, packet.bytes, packet.size);
    tuio_begin_packet(&table.tuio, table.host, table.now_ns);
    osc_unpack(bytes, packet.size, take_message, NULL, &table.problem);
    free(bytes);
    return table.story;
}

#define EXPECT(story, ...) assert_string_equal(feed(packet_of(__VA_ARGS__)), story)

static const char *wait_for(int64_t duration_ns)
{
    table.story[0] = '\0';
    table.now_ns += duration_ns;
    if (table.now_ns >= tuio_due_ns(&table.tuio))
        tuio_expire(&table.tuio, table.now_ns);
    return table.story;
}

TEST(a_cursor_lives_from_its_first_set_until_it_leaves_alive)
{
    EXPECT("", CUR "alive 7; fseq 1");
    EXPECT("down a 10 20", CUR "alive 7; set 7 0.1 0.2" AT_REST "; fseq 2");
    EXPECT("down b 50 50", CUR "alive 7 8; set 8 0.5 0.5" AT_REST "; fseq 3");
    EXPECT("move a 30 20", CUR "set 7 0.3 0.2 nan inf 0.0; set 9 0.9 0.9" AT_REST "; alive 8 7; fseq 4");
    EXPECT("up a 30 20", CUR "alive 8; fseq 5");
    EXPECT("up b 50 50", CUR "alive; fseq 6");
    assert_string_equal(table.device_name, "TUIO 127.0.0.1");
    assert_int_equal(table.latest.kind, DEVICE_PANEL);
    assert_int_equal(tuio_due_ns(&table.tuio), table.now_ns + TUIO_GONE_NS);
}

TEST(a_frame_counts_at_its_fseq_even_without_a_bundle)
{
    EXPECT("", CUR "alive 1.0");
    EXPECT("", CUR "set 1.0 0.1 0.2");
    EXPECT("down a 10 20", CUR "fseq 1.0");
}

TEST(late_and_duplicate_frames_change_nothing)
{
    EXPECT("down a 10 10", CUR "alive 1; set 1 0.1 0.1" AT_REST "; fseq 500");
    EXPECT("move a 30 10", CUR "alive 1; set 1 0.3 0.1" AT_REST "; fseq 502");
    EXPECT("", CUR "alive 1; set 1 0.3 0.1" AT_REST "; fseq 502");
    EXPECT("", CUR "alive 1; set 1 0.2 0.1" AT_REST "; fseq 501");
    EXPECT("", CUR "alive; fseq 499");
    EXPECT("", CUR "alive 1; fseq 503");
    EXPECT("up a 30 10", CUR "alive; fseq 504");
    EXPECT("", CUR "alive 1; set 1 0.3 0.1" AT_REST "; fseq 502");
}

TEST(a_split_frame_and_a_redundant_one_count)
{
    EXPECT("down a 10 10", CUR "alive 1 2; set 1 0.1 0.1" AT_REST "; fseq 9");
    EXPECT("down b 20 20", CUR "alive 1 2; set 2 0.2 0.2" AT_REST "; fseq 9");
    EXPECT("up a 10 10", CUR "alive 2; set 2 0.2 0.2" AT_REST "; fseq -1");
    EXPECT("", CUR "alive; fseq 8");
}

TEST(a_tracker_that_starts_again_is_heard)
{
    EXPECT("down a 10 10", CUR "alive 1; set 1 0.1 0.1" AT_REST "; fseq 5000");
    EXPECT("up a 10 10", CUR "alive; fseq 50");
    wait_for(TUIO_SILENCE_NS);
    EXPECT("", CUR "alive; fseq -1");
    EXPECT("down b 20 20", CUR "alive 1; set 1 0.2 0.2" AT_REST "; fseq 1");
    EXPECT("move b 30 20", CUR "alive 1; set 1 0.3 0.2" AT_REST "; fseq 2147483647");
    EXPECT("move b 40 20", CUR "alive 1; set 1 0.4 0.2" AT_REST "; fseq -2147483648");
}

TEST(sources_keep_their_own_sessions_and_frames)
{
    EXPECT("down a 10 10", CUR "source left@a; alive 1; set 1 0.1 0.1" AT_REST "; fseq 90");
    EXPECT("down b 90 10", CUR "source right@a; alive 1; set 1 0.9 0.1" AT_REST "; fseq 3");
    assert_string_equal(table.device_name, "TUIO right@a");
    EXPECT("down c 50 50", CUR "alive 1; set 1 0.5 0.5" AT_REST "; fseq 2");
    table.host = (struct host_text){"127.0.0.2"};
    EXPECT("", CUR "alive; fseq 3");
    table.host = (struct host_text){"127.0.0.1"};
    EXPECT("up b 90 10", CUR "source right@a; alive; fseq 4");
    assert_int_equal(table.devices, 4);
    tuio_finish(&table.tuio);
    assert_int_equal(table.devices + table.down_count + table.tuio.outlet.touch_count, 0);
}

TEST(a_source_that_vanishes_loses_only_its_own_strokes)
{
    EXPECT("down a 10 10", CUR "source gone; alive 1; set 1 0.1 0.1" AT_REST "; fseq 1");
    EXPECT("down b 90 10", CUR "source here; alive 1; set 1 0.9 0.1" AT_REST "; fseq 1");
    assert_string_equal(wait_for(NS_PER_S), "");
    EXPECT("", CUR "source here; alive 1; fseq -1");
    assert_string_equal(wait_for(NS_PER_S), "cancel a 10 10");
    EXPECT("down c 40 10", CUR "source gone; alive 1; set 1 0.4 0.1" AT_REST "; fseq 90");
}

TEST(a_blob_has_a_size_and_does_not_double_a_cursor)
{
    const char *rest = "0.0 0.04 0.04 0.0020944 0.0 0.0" AT_REST;
    EXPECT("down a 10 10", BLB "alive 1; set 1 0.1 0.1 %s; fseq 1", rest);
    assert_float_equal(table.latest.size_mm, 20, 0.01);
    EXPECT("down b 50 50", CUR "alive 2 3; set 2 0.5 0.5" AT_REST "; set 3 0.1 0.11" AT_REST "; fseq 1");
    assert_float_equal(table.latest.size_mm, 0, 0);
    EXPECT("", BLB "alive 1 2; set 2 0.55 0.5 %s; fseq 2", rest);
    EXPECT("move b 60 50", CUR "alive 2; set 2 0.6 0.5" AT_REST "; fseq 2");
    assert_float_equal(table.latest.size_mm, 20, 0.01);
    EXPECT("", CUR "alive; fseq 3");
    EXPECT("up b 60 50, up a 10 10", BLB "alive; fseq 3");
}

TEST(what_is_wrong_is_named_and_other_profiles_are_passed_over)
{
    const char *const cases[][2] = {
        {"/tuio/2Dobj alive 1; set 1 4 0.5 0.5 0.0; fseq 1", ""},
        {CUR "alive 1; set 1 640.0 480.0; fseq 1", "from 0 to 1"},
        {CUR "alive 1; set 1 nan 0.5; fseq 1", "argument 2"},
        {BLB "alive 1; set 1 0.5 0.5; fseq 1", "argument 4"},
        {CUR "alive one", "session ids"},
        {CUR "fseq", "fseq NUMBER"},
        {CUR, "it takes source"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        EXPECT("", "%s", cases[i][0]);
        assert_contains(table.problem.text, cases[i][1]);
        assert_int_equal(!*table.problem.text, !*cases[i][1]);
    }
}

TEST(sources_and_touches_are_limited)
{
    for (int i = 0; i <= TUIO_TRACKER_LIMIT; i++)
        feed(packet_of(
            CUR
            "source s%d; set 1 0.1 0.1; set 2 0.2 0.2; set 3 0.3 0.3; set 4 0.4 0.4; set 5 0.5 0.5; fseq 1",
            i));
    assert_contains(table.problem.text, "at most 8 sources");
    assert_int_equal(table.down_count, TUIO_TOUCH_LIMIT);
    assert_int_equal(table.devices, TUIO_TRACKER_LIMIT);
    wait_for(TUIO_GONE_NS);
    assert_int_equal(tuio_due_ns(&table.tuio), INT64_MAX);
    assert_contains(feed(packet_of(CUR "source late; alive 1; set 1 0.1 0.1; fseq 1")), "down");
    assert_int_equal(table.devices, 1);
}

TEST(thirty_two_quick_fingers_lose_nothing_but_a_scribbling_flood_does)
{
    for (int frame = 1; frame < 240; frame++) {
        for (int finger = 0; finger < TUIO_TOUCH_LIMIT; finger++) {
            table.now_ns -= 16 * MS - NS_PER_S / 120 / TUIO_TOUCH_LIMIT;
            assert_true(*feed(packet_of(CUR "set %d %f 0.5; fseq %d", finger, frame / 240.0, frame)));
        }
    }
    int moves = 0;
    for (int i = 0; i < 1000; i++) {
        table.now_ns -= 15 * MS;
        moves += *feed(packet_of(CUR "set 0 %d.0 0.5; fseq -1", i % 2)) != '\0';
    }
    assert_in_range(moves, 30, 60);
}

static struct packet nested(struct packet inner)
{
    struct packet outer = {"#bundle", inner.size + 20};
    memcpy(outer.bytes + 16, &(uint32_t){htonl((uint32_t)inner.size)}, 4);
    memcpy(outer.bytes + 20, inner.bytes, inner.size);
    return outer;
}

TEST(bundles_nest_to_a_limit_and_may_be_cut_anywhere)
{
    struct packet packet = packet_of(CUR "alive 1; set 1 0.1 0.1; fseq 1");
    for (int depth = 1; depth < 8; depth++)
        packet = nested(packet);
    assert_string_equal(feed(nested(packet)), "");
    assert_contains(table.problem.text, "8 deep");
    for (struct packet cut = packet; cut.size--;)
        assert_string_equal(feed(cut), "");
    assert_string_equal(feed(packet), "down a 10 10");
}

TEST(every_touch_that_begins_ends_whatever_arrives)
{
    struct random random = random_seeded(7, 0);
    for (int i = 0; i < 20000; i++) {
        unsigned session = random_below(&random, 6);
        struct packet packet =
            packet_of("%s source s%u; alive %u %u; set %u 0.%u 0.5 0.0 0.1 0.1 0.01; fseq %d",
                      i % 3 ? CUR : BLB, random_below(&random, 3), session, random_below(&random, 6), session,
                      random_below(&random, 99), i - (int)random_below(&random, 9));
        if (i % 4 == 0)
            packet.bytes[random_below(&random, (uint32_t)packet.size)] = (char)random_next(&random);
        feed(packet);
        wait_for(i % 500 ? 0 : NS_PER_S * random_below(&random, 70));
        assert_int_equal(table.down_count, table.tuio.outlet.touch_count);
    }
    assert_true(table.tuio.outlet.touches_begun > 2000);
    wait_for(TUIO_SILENCE_NS);
    assert_int_equal(table.down_count, 0);
}

TEST(addresses_are_numbers)
{
    struct endpoint endpoint;
    const char *const good[][2] = {
        {"127.0.0.1:9000", "127.0.0.1"}, {"Localhost:9000", "127.0.0.1"}, {"[::1]:9000", "::1"}};
    for (size_t i = 0; i < LENGTH(good); i++) {
        assert_true(endpoint_parse_with_port(&endpoint, good[i][0], &table.problem));
        assert_string_equal(endpoint_host(&endpoint).text, good[i][1]);
        assert_int_equal(ntohs(endpoint.v4.sin_port), 9000);
    }
    const char *const bad[] = {"9000",          ":9000",     "127.0.0.1", "127.0.0.1:0", "127.0.0.1:65536",
                               "127.0.0.1:1.5", "desk:9000", "[:1",       "[]:1"};
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_false(endpoint_parse_with_port(&endpoint, bad[i], &table.problem));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_cursor_lives_from_its_first_set_until_it_leaves_alive, enter),
        cmocka_unit_test_setup(a_frame_counts_at_its_fseq_even_without_a_bundle, enter),
        cmocka_unit_test_setup(late_and_duplicate_frames_change_nothing, enter),
        cmocka_unit_test_setup(a_split_frame_and_a_redundant_one_count, enter),
        cmocka_unit_test_setup(a_tracker_that_starts_again_is_heard, enter),
        cmocka_unit_test_setup(sources_keep_their_own_sessions_and_frames, enter),
        cmocka_unit_test_setup(a_source_that_vanishes_loses_only_its_own_strokes, enter),
        cmocka_unit_test_setup(a_blob_has_a_size_and_does_not_double_a_cursor, enter),
        cmocka_unit_test_setup(what_is_wrong_is_named_and_other_profiles_are_passed_over, enter),
        cmocka_unit_test_setup(sources_and_touches_are_limited, enter),
        cmocka_unit_test_setup(thirty_two_quick_fingers_lose_nothing_but_a_scribbling_flood_does, enter),
        cmocka_unit_test_setup(bundles_nest_to_a_limit_and_may_be_cut_anywhere, enter),
        cmocka_unit_test_setup(every_touch_that_begins_ends_whatever_arrives, enter),
        cmocka_unit_test_setup(addresses_are_numbers, enter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
