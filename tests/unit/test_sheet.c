/* The saved sheet's format, with no GPU. */
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "store/allowance.h"
#include "store/archive.h"
#include "store/sheet_file.h"
#include "support.h"
#include "util/maths.h"

static void init_small(struct sheet_copy *copy, int width, int height)
{
    sheet_copy_init(copy, (const struct grid_size[LAYER_COUNT]){{width / 2, height / 2}, {width, height}});
}

static void scribble(struct sheet_copy *copy, struct random *random, int largest)
{
    for (int layer = LAYER_CELLS; layer <= LAYER_STAIN; layer++) {
        const struct plane *plane = &copy->planes[layer];
        uint16_t values[COPY_PATCH_POINTS * COPY_CHANNEL_LIMIT] = {0};
        for (int i = 0; i < 40; i++)
            values[random_below(random, COPY_PATCH_POINTS * plane->channels)] =
                random_below(random, largest + 1);
        sheet_copy_put(copy, layer, random_below(random, plane->patch_count), values);
    }
}

static int largest_difference(const struct sheet_copy *a, const struct sheet_copy *b)
{
    int largest = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const struct plane *plane = &a->planes[layer];
        assert_int_equal(plane->patch_count, b->planes[layer].patch_count);
        for (int i = 0; i < plane->patch_count * COPY_PATCH_POINTS * plane->channels; i++) {
            int difference = abs(plane->values[i] - b->planes[layer].values[i]);
            largest = difference > largest ? difference : largest;
        }
    }
    return largest;
}

/* A whole sheet, and one set of changes. */
struct sample_file {
    char *bytes;
    size_t size, whole_size;
    struct sheet_copy older, newer;
};

static void make_sample(struct sample_file *sample, uint32_t seed)
{
    struct sheet_copy *copies[] = {&sample->older, &sample->newer};
    struct random random;
    for (size_t i = 0; i < LENGTH(copies); i++) {
        random = random_seeded(seed, 0);
        init_small(copies[i], 70 + random_below(&random, 30), 8 + random_below(&random, 60));
        scribble(copies[i], &random, UINT16_MAX);
        sheet_copy_note_saved(copies[i]);
    }
    scribble(&sample->newer, &random, COPY_UNIT);
    FILE *stream = open_memstream(&sample->bytes, &sample->size);
    assert_true(sheet_file_write_whole(stream, &sample->older, 0));
    sample->whole_size = ftell(stream);
    assert_true(sheet_file_write_changes(stream, &sample->newer, FIDELITY_ROUNDED, 0));
    fclose(stream);
}

static void finish_sample(struct sample_file *sample)
{
    free(sample->bytes);
    sheet_copy_finish(&sample->older);
    sheet_copy_finish(&sample->newer);
}

static enum sheet_reading read_bytes(char *bytes, size_t size, struct sheet_copy *copy)
{
    FILE *stream = fmemopen(bytes, size, "r");
    enum sheet_reading reading = sheet_file_read(stream, copy);
    fclose(stream);
    return reading;
}

TEST(a_whole_sheet_reads_back_exactly_and_changes_within_about_one_percent)
{
    for (uint32_t seed = 0; seed < 50; seed++) {
        struct sample_file sample;
        struct sheet_copy copy;
        make_sample(&sample, seed);
        assert_int_equal(read_bytes(sample.bytes, sample.whole_size, &copy), SHEET_SOUND);
        assert_int_equal(largest_difference(&copy, &sample.older), 0);
        sheet_copy_finish(&copy);
        assert_int_equal(read_bytes(sample.bytes, sample.size, &copy), SHEET_SOUND);
        assert_in_range(largest_difference(&copy, &sample.newer), 0, 91);
        sheet_copy_finish(&copy);
        finish_sample(&sample);
    }
}

TEST(a_cut_anywhere_in_the_changes_gives_the_older_sheet_and_one_before_them_is_damage)
{
    struct sample_file sample;
    make_sample(&sample, 1);
    for (size_t size = 1; size < sample.size; size++) {
        struct sheet_copy copy;
        bool is_whole = size >= sample.whole_size;
        assert_int_equal(read_bytes(sample.bytes, size, &copy), is_whole ? SHEET_SOUND : SHEET_DAMAGED);
        assert_true(is_whole ? largest_difference(&copy, &sample.older) == 0 : !sheet_copy_exists(&copy));
        sheet_copy_finish(&copy);
    }
    finish_sample(&sample);
}

TEST(a_flipped_bit_never_gives_a_sheet_that_was_not_saved)
{
    struct sample_file sample;
    struct sheet_copy latest;
    make_sample(&sample, 2);
    read_bytes(sample.bytes, sample.size, &latest);
    uint8_t *bytes = (uint8_t *)sample.bytes;
    for (size_t at = 0; at < sample.size; at++) {
        struct sheet_copy copy;
        bytes[at] ^= 1 << at % 8;
        enum sheet_reading reading = read_bytes(sample.bytes, sample.size, &copy);
        bytes[at] ^= 1 << at % 8;
        if (sheet_copy_exists(&copy))
            assert_true(!largest_difference(&copy, &sample.older) || !largest_difference(&copy, &latest));
        else
            assert_true(reading != SHEET_SOUND && at < sample.whole_size);
        sheet_copy_finish(&copy);
    }
    sheet_copy_finish(&latest);
    finish_sample(&sample);
}

TEST(resampling_keeps_the_amount_of_ink_and_its_age)
{
    struct sheet_copy from;
    init_small(&from, 192, 192);
    uint16_t cells[COPY_PATCH_POINTS][CELL_CHANNELS] = {0};
    for (int i = 0; i < COPY_PATCH_POINTS; i++) {
        cells[i][CELL_FIXED_DENSE] = 4000;
        cells[i][CELL_WET_AT_S] = i % 2 ? UINT16_MAX : 1;
    }
    sheet_copy_put(&from, LAYER_CELLS, 4, cells[0]);
    const struct grid_size sizes[] = {{64, 64}, {150, 150}, {500, 500}, {400, 200}, {100, 300}};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        int width = sizes[i].width;
        int height = sizes[i].height;
        struct sheet_copy copy;
        init_small(&copy, width, height);
        sheet_copy_resample(&copy, &from);
        double covered = fmin(width, height) / fmax(width, height);
        assert_float_equal(sheet_copy_totals(&copy).dense_ink / covered, sheet_copy_totals(&from).dense_ink,
                           0.002);
        const uint16_t *middle = plane_point(&copy.planes[LAYER_CELLS], width / 4, height / 4);
        assert_int_equal(middle[CELL_FIXED_DENSE], 4000);
        assert_true(middle[CELL_WET_AT_S] == 1 || middle[CELL_WET_AT_S] == UINT16_MAX);
        sheet_copy_finish(&copy);
    }
    sheet_copy_finish(&from);
}

TEST(coarse_changes_are_smaller_and_keep_the_ink_and_its_time)
{
    struct sheet_copy copy;
    struct random random = random_seeded(3, 0);
    uint16_t cells[COPY_PATCH_POINTS][CELL_CHANNELS] = {0};
    for (int i = 0; i < COPY_PATCH_POINTS; i++) {
        cells[i][CELL_FIXED_DENSE] = 100 * (i % COPY_PATCH) + random_below(&random, 400);
        cells[i][CELL_WET_AT_S] = i % COPY_PATCH ? 60000 : 0;
    }
    long last_size = 1 << 20;
    for (enum fidelity fidelity = FIDELITY_ROUNDED; fidelity <= FIDELITY_EIGHTH; fidelity++) {
        FILE *stream = tmpfile();
        init_small(&copy, 64, 64);
        assert_true(sheet_file_write_whole(stream, &copy, 0));
        sheet_copy_put(&copy, LAYER_CELLS, 0, cells[0]);
        double ink = sheet_copy_totals(&copy).dense_ink;
        assert_true(sheet_file_write_changes(stream, &copy, fidelity, 0) && ftell(stream) < last_size);
        last_size = ftell(stream);
        sheet_copy_finish(&copy);
        rewind(stream);
        assert_int_equal(sheet_file_read(stream, &copy), SHEET_SOUND);
        assert_float_equal(sheet_copy_totals(&copy).dense_ink, ink, 0.02 * ink);
        const uint16_t *cell = plane_point(&copy.planes[LAYER_CELLS], 20, 5);
        assert_in_range(cell[CELL_FIXED_DENSE], 1950, 2450);
        assert_int_equal(plane_point(&copy.planes[LAYER_CELLS], 1, 5)[CELL_WET_AT_S], 60000);
        sheet_copy_finish(&copy);
        fclose(stream);
    }
}

static void stamp(struct sheet_copy *copy, uint16_t number)
{
    uint16_t cells[COPY_PATCH_POINTS][CELL_CHANNELS] = {{[CELL_WET_AT_S] = number}};
    for (int patch = 0; patch < copy->planes[LAYER_CELLS].patch_count; patch++)
        sheet_copy_put(copy, LAYER_CELLS, patch, cells[0]);
}

/* Tells of each save once it has ended. */
static void save_for_ever(int report)
{
    struct archive archive;
    struct sheet_copy copy;
    archive_open(&archive, &copy);
    sheet_copy_finish(&copy);
    init_small(&copy, 640, 360);
    for (uint16_t number = 1;; number++) {
        stamp(&copy, number);
        archive_save(&archive, &copy, 0, number % 3 ? FIDELITY_ROUNDED : FIDELITY_EXACT);
        archive_wait(&archive);
        if (*archive.failure.text || write(report, &number, sizeof number) < 0)
            _exit(EXIT_FAILURE);
    }
}

/* Gives the number of the last save that it told of. */
static uint16_t kill_saver_after(int delay_us)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t saver = fork();
    if (!saver)
        save_for_ever(ends[1]);
    close(ends[1]);
    uint16_t told;
    assert_int_equal(read(ends[0], &told, sizeof told), sizeof told);
    usleep(delay_us);
    kill(saver, SIGKILL);
    waitpid(saver, NULL, 0);
    while (read(ends[0], &told, sizeof told) > 0)
        continue;
    close(ends[0]);
    return told;
}

TEST(a_kill_in_the_midst_of_saving_leaves_one_whole_sheet)
{
    char folder[PATH_MAX];
    setenv("STATE_DIRECTORY", realpath(".", folder), true);
    struct random random = random_seeded(4, 0);
    for (int round = 0; round < 20; round++) {
        uint16_t told = kill_saver_after(random_below(&random, 40000));
        struct archive archive;
        struct sheet_copy copy;
        archive_open(&archive, &copy);
        archive_close(&archive);
        assert_string_equal(archive.finding.text, "");
        const struct plane *cells = &copy.planes[LAYER_CELLS];
        assert_in_range(cells->values[CELL_WET_AT_S], told, told + 1);
        assert_int_equal(cells->sums[CELL_WET_AT_S], cells->values[CELL_WET_AT_S] * cells->patch_count);
        sheet_copy_finish(&copy);
        assert_int_equal(glob("*.part", 0, NULL, &(glob_t){0}), GLOB_NOMATCH);
    }
}

/* The bytes are those of a 1080p sheet that is wet all over, with its share of rewriting. */
TEST(no_day_takes_a_gigabyte_and_a_quiet_night_restores_the_fidelity)
{
    const int64_t bytes[] = {[FIDELITY_ROUNDED] = 3000000, 900000, 300000, 100000};
    for (int visit_saves = 1; visit_saves <= 10000; visit_saves *= 10) {
        struct allowance allowance = {0};
        int64_t total = 0;
        int64_t now_s = 0;
        for (int save = 1; now_s < 86400; save++, now_s += 20) {
            int64_t spent = bytes[allowance_grant(&allowance, now_s * NS_PER_S, save % visit_saves == 0)];
            allowance_spend(&allowance, spent);
            total += spent;
        }
        assert_in_range(total, 500000000, 1000000000);
        assert_int_equal(allowance_grant(&allowance, (now_s + 54000) * NS_PER_S, false), FIDELITY_ROUNDED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_whole_sheet_reads_back_exactly_and_changes_within_about_one_percent),
        scratch_test(a_cut_anywhere_in_the_changes_gives_the_older_sheet_and_one_before_them_is_damage),
        scratch_test(a_flipped_bit_never_gives_a_sheet_that_was_not_saved),
        scratch_test(resampling_keeps_the_amount_of_ink_and_its_age),
        scratch_test(coarse_changes_are_smaller_and_keep_the_ink_and_its_time),
        scratch_test(a_kill_in_the_midst_of_saving_leaves_one_whole_sheet),
        scratch_test(no_day_takes_a_gigabyte_and_a_quiet_night_restores_the_fidelity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
