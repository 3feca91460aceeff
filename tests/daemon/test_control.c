/* The real `moyun ctl`, named by $MOYUN, and raw clients, against the control socket of a staged show. */
#include <fcntl.h>
#include <png.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/control.h"
#include "daemon/message.h"
#include "stage.h"

/* On a sheet twice the stage's, after a long silence. */
#define SCORE "moyun-strokes 1\nsheet 200 133.3\nbrush width=24\ndown 500 0 150 100\nup 500.3 0\n"

static sd_event *loop;
static struct control *control;
static char said[MESSAGE_LIMIT_BYTES];

static int enter(void **state)
{
    if (stage_enter(state) != 0 || sd_event_new(&loop) < 0)
        return -1;
    control = control_open(&stage, loop);
    return control ? 0 : -1;
}

static int leave(void **state)
{
    control_close(control);
    sd_event_unref(loop);
    return stage_leave(state);
}

/* Time passes only for what a client awaits, so a slow one finds the same sheet as a quick one. */
static void turn(void)
{
    assert_true(sd_event_run(loop, 2000) >= 0);
    if (stage.show.saver.saves_begun > stage.show.saver.saves_ended || stage.show.saver.wants_exact ||
        stage.show.snapshot.phase == SNAPSHOT_FETCHING)
        pass(MS);
}

/* What it printed, on either stream, is left in `said`. */
static int ctl(const char *arguments)
{
    char command[256];
    snprintf(command, sizeof command, "exec \"$MOYUN\" ctl >said 2>&1 %s", arguments);
    pid_t client;
    assert_int_equal(posix_spawnp(&client, "sh", NULL, NULL,
                                  (char *[]){(char[]){"sh"}, (char[]){"-c"}, command, NULL}, environ),
                     0);
    int ending;
    while (waitpid(client, &ending, WNOHANG) == 0)
        turn();
    FILE *stream = fopen("said", "r");
    said[fread(said, 1, sizeof said - 1, stream)] = '\0';
    fclose(stream);
    assert_true(WIFEXITED(ending));
    return WEXITSTATUS(ending);
}

static void expect(const char *arguments, int exit_code, const char *part)
{
    if (ctl(arguments) != exit_code)
        fail_msg("ctl %s: %s", arguments, said);
    assert_contains(said, part);
}

static double number_at(const char *pointer)
{
    json_object *report = json_tokener_parse(said);
    json_object *found = NULL;
    assert_int_equal(json_pointer_get(report, pointer, &found), 0);
    double number = json_object_get_double(found);
    json_object_put(report);
    return number;
}

TEST(status_fails_while_the_display_or_the_touch_is_lost)
{
    pass(MS);
    expect("status", 1, "LOST; waiting for a display");
    expect("clear", 1, "the sheet is not up");
    expect("save", 1, "the sheet is not up");
    expect("save a.png", 1, "the sheet is not up");
    pass(NS_PER_S);
    struct fake_card *card = fake_add_card(0);
    plug_screen(card, 0, 96, 64);
    pass(2 * NS_PER_S);
    expect("status", 1, "no touch panel");
    deliver(
        (struct seat_event){SEAT_DEVICE_ADDED, .device = {PANEL, DEVICE_PANEL, .name = "墨\"\033[2J\xff"}});
    expect("status", 0, "touch panel: 墨\"?[2J?");
    expect("status --json", 0, "墨\\\"\\u001b[2J?");
    plug_screen(card, 0, 0, 0);
    pass(2 * NS_PER_S);
    expect("--json status", 1, "no screen is connected");
}

TEST(status_has_the_figures)
{
    set("paper.drying_s=60");
    start_blank();
    touch(CONTACT_DOWN, BLOT);
    pass(3 * NS_PER_S);
    expect("status --json", 0, "\"connector\": \"HDMI-A-1\"");
    assert_in_range(number_at("/sheet/wet_share") * 100, 1, 20);
    assert_true(number_at("/sheet/water") > 0.005 && number_at("/sheet/dense_ink") > 0.001);
    assert_int_equal(number_at("/sheet/lattice/width"), 32);
    assert_in_range(number_at("/frames/flip_gap_ms/median"), 16, 17);
    assert_int_equal(number_at("/frames/input_to_flip_ms/count"), 1);
}

TEST(settings_are_read_set_and_reloaded_with_the_painting_kept)
{
    struct fake_card *card = start_painted();
    expect("set paper.tilt_x_deg -12.5", 0, "");
    expect("get paper.tilt_x_deg", 0, "-12.5\n");
    expect("set Paper.Kind=half-sized", 0, "");
    expect("set paper.kind silk", 1, "it takes raw");
    expect("get paper.kid", 1, "the nearest is paper.kind");
    expect("get", 0, "[paper]\nkind = half-sized\n");
    write_text(STAGE_CONFIG, "[paper]\nseed = 7\n[ink]\nedge = 9\n");
    expect("reload", 1, "moyun.conf:4: ink.edge");
    expect("status", 0, "PROBLEM        using the last good settings");
    assert_int_equal(stage.settings.paper.seed, 1);
    write_text(STAGE_CONFIG, "[paper]\nseed = 7\n");
    expect("reload", 0, "");
    expect("get", 0, "kind = raw\nwidth_mm = 100\nseed = 7\n");
    assert_int_equal(steward_complaints(&stage).count, 0);
    pass(100 * MS);
    assert_true(shows_painting(card, 0));
}

TEST(save_is_on_the_disk_when_it_returns_and_so_is_a_clear_before_it)
{
    struct fake_card *card = start_painted();
    expect("save", 0, "");
    stage_crash();
    stage_start();
    assert_true(shows_painting(card, 0));
    expect("clear", 0, "");
    expect("save", 0, "");
    stage_crash();
    stage_start();
    assert_true(has_paper(card, 0, BLOT));
    assert_int_equal(unlink("sheet") || mkdir("sheet", 0700), 0);
    expect("save", 1, "cannot write");
}

static void assert_file_shows_screen(const char *path, const struct fake_card *card)
{
    const struct gbm_bo *screen = fake_picture(card, 0);
    png_image image = {.version = PNG_IMAGE_VERSION};
    static uint8_t rgba[480 * 320 * 4];
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_true((int)image.width == screen->width_px && (int)image.height == screen->height_px);
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, NULL, rgba, -screen->width_px * 4, NULL));
    for (int i = 0; i < 4 * screen->width_px * screen->height_px; i++)
        assert_true(i % 4 == 3 || abs(rgba[i] - screen->rgba[i]) <= 1);
}

TEST(save_writes_the_picture_that_is_shown)
{
    struct fake_card *card = fake_add_card(0);
    plug_screen(card, 0, 480, 320); /* more than one band */
    plug_device(PANEL, DEVICE_PANEL);
    pass(100 * MS);
    paint_blot(BLOT);
    expect("save '墨 a.PNG'", 0, "");
    assert_file_shows_screen("墨 a.PNG", card);
    expect("save - >b.png", 0, "");
    assert_int_equal(access("b.png", R_OK), 0);
    expect("save nowhere/a.png", 1, "cannot write nowhere/a.png");
    expect("save a.jpg", 2, "ends in .png");
}

TEST(a_picture_shows_a_clear_that_no_frame_has_shown_yet)
{
    struct fake_card *card = start_painted();
    expect("clear", 0, "");
    expect("save a.png", 0, "");
    pass_until_still();
    assert_file_shows_screen("a.png", card);
}

TEST(play_fits_the_score_to_the_sheet_beside_a_visitor)
{
    struct fake_card *card = start_blank();
    write_text("a.strokes", SCORE);
    touch(CONTACT_DOWN, BLOT);
    expect("play - <a.strokes", 0, "");
    pass(NS_PER_S);
    touch(CONTACT_MOVE, (struct vec2){0.5F, BLOT.y});
    pass(300 * MS);
    assert_true(has_ink(card, 0, (struct vec2){0.75F, 0.75F}) &&
                has_ink(card, 0, (struct vec2){0.4F, BLOT.y}));
    assert_true(has_paper(card, 0, (struct vec2){0.6F, 0.75F}));
    expect("status --json", 0, "\"playing\": false");
}

TEST(a_pause_in_a_score_costs_no_frames_and_stop_lifts_the_brush)
{
    struct fake_card *card = start_blank();
    write_text("a.strokes", SCORE "down 600 0 50 33\nup 9000 0\n");
    expect("play a.strokes", 0, "");
    pass(10 * NS_PER_S);
    uint64_t frames = status().frames_drawn;
    pass(80 * NS_PER_S);
    assert_int_equal(status().frames_drawn, frames);
    pass(11 * NS_PER_S);
    assert_true(has_ink(card, 0, BLOT));
    expect("status", 0, "playing a stroke file");
    expect("stop", 0, "");
    pass_until_still();
    assert_int_not_equal(access("sheet", F_OK), 0);
}

TEST(a_bad_score_is_refused_whole)
{
    struct fake_card *card = start_blank();
    write_text("a.strokes", SCORE "smudge\n");
    expect("play a.strokes", 1, "a.strokes:6");
    expect("play missing", 1, "cannot read missing: No such file");
    expect("play /dev/zero", 1, "larger than 16 MiB");
    pass(NS_PER_S);
    assert_true(has_paper(card, 0, (struct vec2){0.75F, 0.75F}));
}

TEST(the_display_is_switched_off_and_on)
{
    struct fake_card *card = start_painted();
    expect("display off", 0, "");
    assert_null(fake_picture(card, 0));
    expect("status", 0, "switched off");
    expect("display ON", 0, "");
    pass(100 * MS);
    assert_true(shows_painting(card, 0));
}

TEST(wrong_calls_are_explained)
{
    expect("", 2, "say what to do");
    expect("stauts", 2, "the nearest is status");
    expect("set paper.seed", 2, "set KEY VALUE");
    expect("clear now", 2, "the form is: clear");
    expect("display dim", 2, "on or off");
    control_close(control);
    control = NULL;
    expect("status", 1, "the daemon is not running");
}

static int connect_raw(void)
{
    struct sockaddr_un address;
    assert_true(message_address(&address, MESSAGE_SOCKET_NAME, &(struct problem){0}));
    int line = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0);
    assert_int_equal(connect(line, (struct sockaddr *)&address, sizeof address), 0);
    turn();
    return line;
}

static void expect_refusal(int line, const char *part)
{
    ssize_t size;
    while ((size = read(line, said, sizeof said - 1)) < 0)
        turn();
    said[size] = '\0';
    assert_contains(said, part);
    close(line);
}

/* The loop is this thread, so a daemon that waited for any of them would hang the test. */
TEST(silent_and_garbled_clients_hold_nothing_up)
{
    start_painted();
    int descriptors = count_descriptors();
    int silent[100];
    for (size_t i = 0; i < LENGTH(silent); i++)
        silent[i] = connect_raw();
    expect("status", 0, "showing on");
    for (size_t i = 0; i < LENGTH(silent); i++)
        close(silent[i]);
    static char endless[2 * MESSAGE_LIMIT_BYTES];
    memset(endless, '[', sizeof endless - 1);
    const char *const garbled[] = {"status",
                                   "[\"status\"] x",
                                   "{}",
                                   "null",
                                   "[1]",
                                   "[\"set\",null,\"\"]",
                                   "[\"clear\\u0000\"]",
                                   "[\"play\",\"a\"]",
                                   endless};
    for (size_t i = 0; i < LENGTH(garbled); i++) {
        int line = connect_raw();
        assert_true(write(line, garbled[i], strlen(garbled[i])) > 0);
        expect_refusal(line, "\"error\"");
    }
    for (int i = 0; i < 100; i++)
        turn();
    assert_int_equal(count_descriptors(), descriptors);
}

static int send_raw(const char *words, int file)
{
    int line = connect_raw();
    struct message request = {json_tokener_parse(words), file};
    assert_true(message_send(line, &request, &(struct problem){0}));
    json_object_put(request.body);
    return line;
}

TEST(clients_that_leave_early_or_send_a_pipe_leak_nothing)
{
    start_painted();
    write_text("a.strokes", SCORE);
    int descriptors = count_descriptors();
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    expect_refusal(send_raw("[\"play\",\"a\"]", ends[0]), "not a plain file");
    const char *const slow[] = {"[\"picture\"]", "[\"save\"]", "[\"play\",\"a\"]"};
    for (int i = 0; i < 60; i++) {
        int score = open("a.strokes", O_RDONLY);
        close(send_raw(slow[i % 3], score));
        close(score);
    }
    close(ends[0]);
    close(ends[1]);
    for (int i = 0; i < 20000 && (i < 100 || count_descriptors() != descriptors); i++)
        turn();
    assert_int_equal(count_descriptors(), descriptors);
    expect("save a.png", 0, "");
}

TEST(the_socket_is_for_the_group_and_for_one_daemon)
{
    struct stat node;
    assert_int_equal(stat(MESSAGE_SOCKET_NAME, &node), 0);
    assert_int_equal(node.st_mode & ACCESSPERMS, 0660);
    assert_null(control_open(&stage, loop));
    assert_contains(fake.log, "another daemon listens");
    expect("get paper.seed", 0, "1");
}

#define control_test(name) cmocka_unit_test_setup_teardown(name, enter, leave)

TEST(a_basin_gives_its_figures_and_is_printed)
{
    start_blank();
    expect("print", 1, "exhibit.mode");
    expect("set exhibit.mode basin", 0, "");
    touch(CONTACT_DOWN, BLOT);
    touch(CONTACT_UP, BLOT);
    pass(3 * NS_PER_S);
    for (int i = 0; i <= 10; i++) {
        touch(i == 0   ? CONTACT_DOWN
              : i < 10 ? CONTACT_MOVE
                       : CONTACT_UP,
              (struct vec2){0.4F + 0.04F * i, 0.6F});
        pass(50 * MS);
    }
    expect("status", 0, "residual");
    expect("status --json", 0, "divergence_per_s");
    assert_true(number_at("/basin/dense_ink") > 0);
    assert_true(number_at("/basin/energy_mm2_s2") > 0);
    assert_true(number_at("/sheet/dense_ink") == 0);
    expect("print", 0, "");
    pass(5 * NS_PER_S);
    expect("status --json", 0, "");
    assert_true(number_at("/sheet/dense_ink") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        control_test(a_basin_gives_its_figures_and_is_printed),
        control_test(status_fails_while_the_display_or_the_touch_is_lost),
        control_test(status_has_the_figures),
        control_test(settings_are_read_set_and_reloaded_with_the_painting_kept),
        control_test(save_is_on_the_disk_when_it_returns_and_so_is_a_clear_before_it),
        control_test(save_writes_the_picture_that_is_shown),
        control_test(a_picture_shows_a_clear_that_no_frame_has_shown_yet),
        control_test(play_fits_the_score_to_the_sheet_beside_a_visitor),
        control_test(a_pause_in_a_score_costs_no_frames_and_stop_lifts_the_brush),
        control_test(a_bad_score_is_refused_whole),
        control_test(the_display_is_switched_off_and_on),
        control_test(wrong_calls_are_explained),
        control_test(silent_and_garbled_clients_hold_nothing_up),
        control_test(clients_that_leave_early_or_send_a_pipe_leak_nothing),
        control_test(the_socket_is_for_the_group_and_for_one_daemon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
