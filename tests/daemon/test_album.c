/* What expiry deletes, and what it must not. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "store/album.h"
#include "support.h"
#include "util/maths.h"

#define DAY_S INT64_C(86400)
#define TODAY_S (20000 * DAY_S)
#define STRANGER "./0123456789abcdef0123456789abcdef.png"

static struct album album;

static struct picture_name add(int64_t monotonic_s, int64_t date_s)
{
    static const uint8_t rgba[4 * 4 * 4];
    struct picture_name name;
    assert_true(album_add(&album, &(struct image){4, 4, rgba}, (struct album_time){monotonic_s, date_s},
                          &name, &(struct problem){0}));
    return name;
}

static void tend(int64_t monotonic_s, int64_t date_s)
{
    assert_true(album_tend(&album, 0, (struct album_time){monotonic_s, date_s}, &(struct problem){0}));
}

static int64_t size_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

static void boot(int64_t expire_s, int64_t limit_bytes)
{
    album_init(&album, ".", 0);
    album.expire_s = expire_s;
    album.limit_bytes = limit_bytes;
}

static void set_date(const char *path, time_t date_s)
{
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){{date_s, 0}, {date_s, 0}}, 0), 0);
}

TEST(with_no_limits_nothing_goes)
{
    boot(0, 0);
    struct picture_name name = add(0, TODAY_S);
    tend(9000 * DAY_S, TODAY_S + 9000 * DAY_S);
    assert_true(size_of(name.text));
}

TEST(with_a_doubtful_clock_only_running_time_counts)
{
    write_text(STRANGER, "the curator's");
    set_date(STRANGER, 0);
    boot(2 * DAY_S, 0);
    struct picture_name name = add(0, 0);
    set_date(name.text, 0);
    tend(DAY_S, TODAY_S);
    boot(2 * DAY_S, 0); /* after a power cut */
    tend(DAY_S - 1, TODAY_S + 99 * DAY_S);
    assert_true(size_of(name.text));
    tend(DAY_S, 0);
    assert_false(size_of(name.text));
    assert_true(size_of(STRANGER));
}

TEST(with_a_trusted_clock_the_calendar_counts)
{
    boot(2 * DAY_S, 0);
    const struct picture_name names[] = {add(0, 0), add(1, TODAY_S), add(2, 0), add(3, TODAY_S + DAY_S)};
    tend(4, TODAY_S + 2 * DAY_S - 1);
    assert_true(size_of(names[0].text));
    tend(5, TODAY_S + 2 * DAY_S);
    for (int i = 0; i < 4; i++)
        assert_int_equal(size_of(names[i].text) > 0, i >= 2);
}

TEST(the_clock_is_trusted_only_soon_after_it_was_checked)
{
    assert_false(album_time_now("witness").date_s);
    write_text("witness", "");
    const int ages_s[] = {60, 3700, -60};
    for (size_t i = 0; i < LENGTH(ages_s); i++) {
        set_date("witness", time(NULL) - ages_s[i]);
        assert_int_equal(album_time_now("witness").date_s != 0, i == 0);
    }
}

TEST(the_size_limit_takes_the_oldest_and_no_more_than_it_must)
{
    enum { COUNT = 60, FITTING = 5 };
    struct picture_name names[COUNT];
    bool is_there[COUNT];
    struct random random = {7};
    write_text(STRANGER, "the curator's");
    boot(0, 0);
    for (int i = 0; i < COUNT; i++) {
        names[i] = add(600 * i, 0);
        is_there[i] = true;
        album.limit_bytes = FITTING * size_of(names[i].text);
        int moved = i - 1 - (int)(random_next(&random) % 12);
        if (moved >= 0 && unlink(names[moved].text) == 0)
            is_there[moved] = false;
        tend(600 * i, 0);
        for (int j = i, count = 0; j >= 0; j--) {
            is_there[j] = is_there[j] && ++count <= FITTING;
            assert_int_equal(size_of(names[j].text) > 0, is_there[j]);
        }
    }
    album.limit_bytes = 1;
    tend(600 * COUNT, 0);
    assert_true(size_of(names[COUNT - 1].text) && !size_of(names[COUNT - 2].text) && size_of(STRANGER));
}

TEST(a_damaged_catalogue_deletes_nothing_else)
{
    boot(DAY_S, 0);
    add(0, 0);
    write_text("notes.txt", "the curator's");
    FILE *stream = fopen(CATALOGUE_FILE, "a");
    fwrite(&(struct catalogue_entry){{"notes.txt"}, 0, 0}, sizeof(struct catalogue_entry), 1, stream);
    fputs("a torn end", stream);
    fclose(stream);
    struct picture_name later = add(1, 0);
    tend(2 * DAY_S, 0);
    assert_false(size_of(later.text));
    assert_true(size_of("notes.txt"));
}

TEST(what_a_power_cut_left_half_written_is_removed)
{
    boot(0, 0);
    struct picture_name name = add(0, 0);
    char part[64];
    snprintf(part, sizeof part, "%s.1f.part", name.text);
    assert_int_equal(rename(name.text, part), 0);
    add(1, 0);
    assert_false(size_of(part));
}

TEST(an_idle_album_does_not_wake_whoever_syncs_it)
{
    boot(DAY_S, 1000000);
    add(0, 0);
    int watch = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watch, ".", IN_ALL_EVENTS & ~(IN_ACCESS | IN_OPEN | IN_CLOSE_NOWRITE)) >=
                0);
    char events[4096];
    tend(3599, 0);
    assert_int_equal(read(watch, events, sizeof events), -1);
    add(3599, 0);
    assert_true(read(watch, events, sizeof events) > 0);
    close(watch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(with_no_limits_nothing_goes),
        scratch_test(an_idle_album_does_not_wake_whoever_syncs_it),
        scratch_test(with_a_doubtful_clock_only_running_time_counts),
        scratch_test(with_a_trusted_clock_the_calendar_counts),
        scratch_test(the_clock_is_trusted_only_soon_after_it_was_checked),
        scratch_test(the_size_limit_takes_the_oldest_and_no_more_than_it_must),
        scratch_test(a_damaged_catalogue_deletes_nothing_else),
        scratch_test(what_a_power_cut_left_half_written_is_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
