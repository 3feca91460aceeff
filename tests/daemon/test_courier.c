/* The keep well, from a held finger to the file and the code on the screen. */
#include <glob.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "keep_well.h"

#define BASE "https://example.org/ink"

enum { WIDTH_PX = 384, HEIGHT_PX = 256, BOTTOM = 1, TOP = 2 };

static bool disk_is_full;

int __real_fstatvfs64(int file, struct statvfs *disk);
int __wrap_fstatvfs64(int file, struct statvfs *disk);

int __wrap_fstatvfs64(int file, struct statvfs *disk)
{
    int result = __real_fstatvfs64(file, disk);
    disk->f_frsize = 1000;
    disk->f_blocks = 32000000;
    disk->f_bavail = disk_is_full ? 499000 : 600000;
    return result;
}

static char shown[STATION_LIMIT][256];

void __real_board_show_code(struct board *board, int station, const char *url, int64_t time_ns);
void __wrap_board_show_code(struct board *board, int station, const char *url, int64_t time_ns);

void __wrap_board_show_code(struct board *board, int station, const char *url, int64_t time_ns)
{
    snprintf(shown[station], sizeof shown[station], "%s", url);
    __real_board_show_code(board, station, url, time_ns);
}

static struct fake_card *start(const char *base_url)
{
    memset(shown, 0, sizeof shown);
    disk_is_full = false;
    return start_with_wells(WIDTH_PX, HEIGHT_PX, base_url);
}

static size_t count_kept(void)
{
    glob_t found;
    size_t count = glob("kept/*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void keep(unsigned stations)
{
    hold_keep_wells(stations);
    pass_until_kept();
    pass_with_album(20 * MS);
}

static const char *complaint(void)
{
    struct complaints complaints = steward_complaints(&stage);
    return complaints.count ? complaints.texts[0] : "";
}

static bool well_is_pale(void)
{
    return !stage.show.easel.host.board.can_keep;
}

static struct path file_of(const char *url, const char *base)
{
    assert_memory_equal(url, base, strlen(base));
    const char *name = url + strlen(base);
    assert_int_equal(strspn(name, "0123456789abcdef"), 32);
    assert_string_equal(name + 32, ".png");
    struct path path;
    snprintf(path.text, sizeof path.text, "kept/%s", name);
    assert_int_equal(access(path.text, R_OK), 0);
    return path;
}

static int mode_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return (int)(status.st_mode & ACCESSPERMS);
}

TEST(the_picture_has_the_ink_and_no_wells_and_others_may_read_it)
{
    mode_t mask = umask(0027);
    struct fake_card *card = start(BASE);
    keep(BOTTOM);
    umask(mask);
    struct path path = file_of(shown[0], BASE "/");
    assert_string_equal(shown[1], "");
    assert_int_equal(mode_of("kept"), 0751);
    assert_int_equal(mode_of(path.text), 0644);
    assert_int_equal(mode_of("kept/" CATALOGUE_FILE), 0640);

    static uint8_t greys[HEIGHT_PX][WIDTH_PX];
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path.text));
    assert_true(image.width == WIDTH_PX && image.height == HEIGHT_PX);
    image.format = PNG_FORMAT_GRAY;
    assert_true(png_image_finish_read(&image, NULL, greys, 0, NULL));
    assert_true(greys[HEIGHT_PX * 4 / 10][WIDTH_PX / 10] < 160);
    assert_true(has_ink(card, 0, well_place(0, WELL_DENSE)));
    for (int y = HEIGHT_PX * 3 / 4; y < HEIGHT_PX; y++) {
        for (int x = 0; x < WIDTH_PX; x++)
            assert_true(greys[y][x] > 190);
    }
}

TEST(nothing_is_made_unless_there_is_a_base_url)
{
    start("none");
    pass_with_album(NS_PER_S);
    assert_int_equal(access("kept", F_OK), -1);
    assert_string_equal(complaint(), "");
}

TEST(visitors_at_once_share_a_picture_and_a_later_one_gets_its_own)
{
    start(BASE "/");
    keep(BOTTOM | TOP);
    assert_string_equal(file_of(shown[0], BASE "/").text, file_of(shown[1], BASE "/").text);
    assert_int_equal(count_kept(), 1);
    snapshot_begin(&stage.show.snapshot, &stage.show.easel); /* as for moyun ctl save */
    hold_keep_wells(BOTTOM);
    keep(TOP);
    assert_string_not_equal(file_of(shown[0], BASE "/").text, file_of(shown[1], BASE "/").text);
    assert_int_equal(count_kept(), 3);
    assert_int_equal(stage.show.snapshot.phase, SNAPSHOT_READY);
    snapshot_finish(&stage.show.snapshot);
}

TEST(a_greedy_station_waits_and_the_others_do_not)
{
    start(BASE "/?");
    for (int i = 0; i < 6; i++)
        keep(BOTTOM);
    assert_int_equal(count_kept(), 3);
    fake.now_ns += 15 * NS_PER_S;
    pass_with_album(NS_PER_S);
    assert_int_equal(count_kept(), 4);
    keep(TOP);
    file_of(shown[1], BASE "/?");
    assert_int_equal(count_kept(), 5);
}

TEST(a_disk_that_is_nearly_full_pales_the_well_until_there_is_room)
{
    struct fake_card *card = start(BASE);
    keep(TOP);
    disk_is_full = true;
    keep(BOTTOM);
    assert_true(well_is_pale());
    assert_string_equal(shown[0], "");
    assert_contains(complaint(), "kept is nearly full");
    assert_contains(fake.log, complaint());
    int lines = fake.log_lines;
    fake.now_ns += 60 * NS_PER_S;
    keep(BOTTOM);
    pass_with_album(200 * MS);
    assert_int_equal(fake.log_lines, lines);
    assert_int_equal(count_kept(), 1);

    uint32_t pale = picture_hash(card);
    disk_is_full = false;
    fake.now_ns += 20 * NS_PER_S;
    pass_with_album(200 * MS);
    assert_int_not_equal(picture_hash(card), pale);
    assert_string_equal(complaint(), "");
    keep(BOTTOM);
    assert_int_equal(count_kept(), 2);
}

TEST(bad_settings_are_reported_until_they_are_mended)
{
    const char *const cases[][2] = {
        {"keep.base_url=example.org/ink", "must be http"},
        {"keep.base_url=ftp://example.org/", "must be http"},
        {"keep.base_url=https:///ink", "must be http"},
        {"keep.base_url=http://a/b c", "no space"},
        {"keep.folder=pictures", "must begin with /"},
        {"keep.folder=/dev/null/kept", "Not a directory"},
    };
    start(BASE);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        set(cases[i][0]);
        pass_with_album(50 * MS);
        assert_contains(complaint(), cases[i][1]);
        assert_true(well_is_pale());
        set("keep.folder=auto");
        set("keep.base_url=HTTP://example.org");
        pass_with_album(50 * MS);
        assert_string_equal(complaint(), "");
        assert_false(well_is_pale());
    }
}

TEST(a_wish_outlives_the_engine_and_the_gpu)
{
    start(BASE);
    hold_keep_wells(BOTTOM);
    set("sim.lattice_width=48");
    pass_with_album(500 * MS);
    file_of(shown[0], BASE "/");

    for (touch(CONTACT_DOWN, well_place(1, WELL_KEEP));
         stage.show.courier.snapshot.phase != SNAPSHOT_FETCHING;) {
        assert_true(fake.now_ns < 1100 * NS_PER_S);
        pass(MS);
    }
    show_set_in_front(&stage.show, false);
    pass_with_album(100 * MS);
    show_set_in_front(&stage.show, true);
    pass_with_album(NS_PER_S);
    file_of(shown[1], BASE "/");
    assert_false(well_is_pale());
}

TEST(pictures_expire_even_after_the_well_is_gone)
{
    start(BASE);
    keep(BOTTOM);
    fake.now_ns += 1800 * NS_PER_S;
    stage_stop();
    stage_start();
    set("keep.base_url=none");
    set("keep.expire_days=0.04");
    pass_with_album(100 * MS);
    assert_int_equal(count_kept(), 1);
    fake.now_ns += 1800 * NS_PER_S;
    pass_with_album(100 * MS);
    assert_int_equal(count_kept(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(the_picture_has_the_ink_and_no_wells_and_others_may_read_it),
        stage_test(nothing_is_made_unless_there_is_a_base_url),
        stage_test(visitors_at_once_share_a_picture_and_a_later_one_gets_its_own),
        stage_test(a_greedy_station_waits_and_the_others_do_not),
        stage_test(a_disk_that_is_nearly_full_pales_the_well_until_there_is_room),
        stage_test(bad_settings_are_reported_until_they_are_mended),
        stage_test(a_wish_outlives_the_engine_and_the_gpu),
        stage_test(pictures_expire_even_after_the_well_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
