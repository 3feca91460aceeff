#include <glob.h>
#include <png.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/png_file.h"
#include "store/y4m.h"
#include "support.h"

enum { SIDE_LIMIT = 70 };

static size_t count_files(void)
{
    glob_t found = {0};
    glob("*", 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static struct image random_image(uint32_t seed, uint8_t rgba[SIDE_LIMIT * SIDE_LIMIT * 4])
{
    struct random random = random_seeded(seed, 0);
    for (int i = 0; i < SIDE_LIMIT * SIDE_LIMIT * 4; i++)
        rgba[i] = (uint8_t)random_next(&random);
    return (struct image){1 + random_below(&random, SIDE_LIMIT), 1 + random_below(&random, SIDE_LIMIT), rgba};
}

TEST(a_file_changes_only_when_committed)
{
    struct staged_file file;
    write_text("out", "old");
    assert_true(staged_file_open(&file, "out"));
    fputs("dropped", file.stream);
    staged_file_discard(&file);
    assert_int_equal(count_files(), 1);

    assert_true(staged_file_open(&file, "out"));
    fputs("new", file.stream);
    fflush(file.stream);
    assert_file_holds("out", "old");
    assert_true(staged_file_commit(&file));
    assert_file_holds("out", "new");
    assert_int_equal(count_files(), 1);
}

TEST(replacing_keeps_links_and_permissions)
{
    struct staged_file file;
    struct stat status;
    write_text("real", "old");
    assert_true(chmod("real", 0640) == 0 && symlink("real", "link") == 0);
    assert_true(staged_file_open(&file, "link"));
    fputs("new", file.stream);
    assert_true(staged_file_commit(&file));
    assert_file_holds("real", "new");
    assert_true(stat("real", &status) == 0 && (status.st_mode & ACCESSPERMS) == 0640);
}

TEST(a_full_disk_leaves_the_old_file)
{
    struct staged_file file;
    write_text("out", "old");
    assert_false(staged_file_open(&file, "absent/out"));
    assert_true(staged_file_open(&file, "out"));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    fputs("too much", file.stream);
    bool committed = staged_file_commit(&file);
    setrlimit(RLIMIT_FSIZE, &usual);
    clearerr(stderr);
    assert_false(committed);
    assert_file_holds("out", "old");
    assert_int_equal(count_files(), 1);
}

TEST(any_picture_reads_back_exactly)
{
    uint8_t rgba[SIDE_LIMIT * SIDE_LIMIT * 4], rgb[SIDE_LIMIT * SIDE_LIMIT * 3];
    for (uint32_t seed = 0; seed < 20; seed++) {
        struct image image = random_image(seed, rgba);
        struct staged_file file;
        assert_true(staged_file_open(&file, "out.png") && png_file_write(&file, &image) &&
                    staged_file_commit(&file));

        png_image read = {.version = PNG_IMAGE_VERSION};
        assert_true(png_image_begin_read_from_file(&read, "out.png"));
        assert_true((int)read.width == image.width_px && (int)read.height == image.height_px);
        assert_int_equal(read.format, PNG_FORMAT_RGB);
        assert_true(png_image_finish_read(&read, NULL, rgb, 0, NULL));
        for (int i = 0; i < image.width_px * image.height_px; i++)
            assert_memory_equal(&rgb[3 * i], &rgba[4 * i], 3);
    }
}

/* BT.601 from its definition, on the mean of a square of pixels. */
static void reference_ycbcr(const struct image *image, int left, int top, int side, double ycbcr[3])
{
    double rgb[3] = {0};
    for (int i = 0; i < side * side; i++) {
        int x = clampi(left + i % side, 0, image->width_px - 1);
        int y = clampi(top + i / side, 0, image->height_px - 1);
        for (int c = 0; c < 3; c++)
            rgb[c] += image->rgba[4 * (y * image->width_px + x) + c] / (255.0 * side * side);
    }
    double luma = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
    ycbcr[0] = 16 + 219 * luma;
    ycbcr[1] = 128 + 224 * (rgb[2] - luma) / 1.772;
    ycbcr[2] = 128 + 224 * (rgb[0] - luma) / 1.402;
}

static void assert_frame_follows(FILE *stream, const struct image *image)
{
    char line[8];
    assert_string_equal(fgets(line, sizeof line, stream), "FRAME\n");
    for (int plane = 0; plane < 3; plane++) {
        int side = plane ? 2 : 1;
        for (int y = 0; y < image->height_px; y += side) {
            for (int x = 0; x < image->width_px; x += side) {
                double expected[3];
                reference_ycbcr(image, x, y, side, expected);
                assert_true(fabs(getc(stream) - expected[plane]) < 0.51);
            }
        }
    }
}

TEST(video_of_any_size_is_bt601_in_limited_range)
{
    uint8_t rgba[SIDE_LIMIT * SIDE_LIMIT * 4];
    for (uint32_t seed = 0; seed < 40; seed++) {
        struct image image = random_image(seed, rgba);
        struct staged_file file;
        struct y4m video;
        assert_true(staged_file_open(&file, "out.y4m"));
        y4m_init(&video, &file, image.width_px, image.height_px, 25);
        assert_true(y4m_write_frame(&video, rgba) && staged_file_commit(&file));
        y4m_finish(&video);

        char header[128], start[64];
        FILE *stream = fopen("out.y4m", "r");
        assert_non_null(fgets(header, sizeof header, stream));
        snprintf(start, sizeof start, "YUV4MPEG2 W%d H%d F25:1 ", image.width_px, image.height_px);
        assert_contains(header, start);
        assert_contains(header, " XCOLORRANGE=LIMITED");
        assert_frame_follows(stream, &image);
        assert_int_equal(getc(stream), EOF);
        fclose(stream);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_file_changes_only_when_committed),
        scratch_test(replacing_keeps_links_and_permissions),
        scratch_test(a_full_disk_leaves_the_old_file),
        scratch_test(any_picture_reads_back_exactly),
        scratch_test(video_of_any_size_is_bt601_in_limited_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
