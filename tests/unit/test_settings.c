#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "settings/file.h"
#include "settings/value.h"
#include "support.h"

static bool read_config(const char *text, size_t size, struct settings *settings, struct problem *problem)
{
    write_bytes("my.conf", text, size);
    settings_init(settings);
    return settings_read_file(settings, "my.conf", problem);
}

static char *printed(const struct settings *settings, size_t *size)
{
    char *text;
    FILE *stream = open_memstream(&text, size);
    settings_print(settings, stream);
    fclose(stream);
    return text;
}

static void assert_reads_back(const struct settings *settings)
{
    size_t size;
    char *text = printed(settings, &size);
    struct settings read;
    struct problem problem;
    if (!read_config(text, size, &read, &problem))
        fail_msg("%s", problem.text);
    assert_memory_equal(&read, settings, sizeof read);
    free(text);
}

TEST(every_default_is_valid_and_every_key_distinct)
{
    struct settings settings;
    struct problem problem;
    settings_init(&settings);
    for (size_t i = 0; i < settings_count; i++) {
        const struct setting *setting = &settings_table[i];
        assert_true(setting_parse(setting, &settings, setting->initial, &problem));
        assert_string_equal(setting_format(setting, &settings).text, setting->initial);
        assert_ptr_equal(setting_find(setting->key, &problem), setting);
    }
}

TEST(values_reach_their_fields)
{
    const char text[] = "[paper]\nkind=bark\nseed=4294967295\nedges_y=periodic\n[ink]\ncolour=blue-black\n"
                        "[display]\nrotation=270\nmode=1280x720@59.94Hz\nconnector=HDMI-A-2\n";
    struct settings settings;
    struct problem problem;
    assert_true(read_config(text, strlen(text), &settings, &problem));
    assert_int_equal(settings.paper.kind, PAPER_BARK);
    assert_int_equal(settings.paper.seed, UINT32_MAX);
    assert_int_equal(settings.paper.edges_y, EDGE_PERIODIC);
    assert_int_equal(settings.ink.colour, INK_BLUE_BLACK);
    assert_int_equal(settings.display.rotation_deg, 270);
    assert_int_equal(settings.display.mode.height, 720);
    assert_true(settings.display.mode.refresh_hz == 59.94F);
    assert_string_equal(settings.display.connector, "HDMI-A-2");
}

TEST(files_read_alike_however_they_were_saved)
{
    const char *const files[] = {
        "[paper]\nkind = half-sized\nbleed = 2.5",
        "\xEF\xBB\xBF[paper]\r\nkind = half-sized\r\nbleed = 2.5\r\n",
        "[paper]\rkind = half-sized\rbleed = 2.5\r",
        "[ Paper ]\nKIND = Half Sized\n\tBleed\t=\t25e-1  \n",
        "[paper] ; 纸\n  kind = \"half_sized\" # why\n  bleed: '2.5' ; why\n;bleed = 1\n",
        "[paper]\nkind =\u00A0half-sized\n\u3000bleed = 2.5\u3000# 墨\n",
        "[paper]\nkind = “half-sized”\nbleed = ‘2.5’\n",
        "paper.kind = half-sized\n[ink]\npaper.bleed = 2.5\n",
        "[paper]\nbleed = 0\nkind = half-sized\n[paper]\nbleed = 2.5\n",
    };
    for (size_t i = 0; i < LENGTH(files); i++) {
        struct settings settings;
        struct problem problem;
        if (!read_config(files[i], strlen(files[i]), &settings, &problem))
            fail_msg("file %zu: %s", i, problem.text);
        assert_int_equal(settings.paper.kind, PAPER_HALF_SIZED);
        assert_true(settings.paper.bleed == 2.5F);
    }
}

TEST(two_quotations_are_not_taken_for_one)
{
    const char text[] = "[seal]\ntext = “墨” “韵”\n";
    struct settings settings;
    assert_true(read_config(text, strlen(text), &settings, &(struct problem){0}));
    assert_string_equal(settings.seal.text, "“墨” “韵”");
}

TEST(a_folder_that_no_path_may_hold_is_blamed)
{
    assert_int_equal(mkdir("Room #5", 0700), 0);
    write_text("Room #5/my.conf", "[attract]\nfolder = .\n");
    struct settings settings;
    struct problem problem;
    settings_init(&settings);
    assert_false(settings_read_file(&settings, "Room #5/my.conf", &problem));
    assert_contains(problem.text, "my.conf:2: a path from this file's folder");
}

/* The service and whoever checks its config stand in different folders. */
TEST(a_relative_path_starts_from_the_config_file)
{
    struct settings settings;
    struct problem problem;
    settings_init(&settings);
    assert_int_equal(mkdir("etc", 0700), 0);
    write_text("etc/my.conf", "[seal]\nimage = our seal.png\nfont = /a.ttf\ntext = ink\n"
                              "[attract]\nfolder = art\nfolder = auto\n");
    assert_true(settings_read_file(&settings, "etc/my.conf", &problem));
    write_text("etc/our seal.png", "found");
    assert_int_equal(chdir("/"), 0);
    assert_file_holds(settings.seal.image, "found");
    assert_string_equal(settings.seal.font, "/a.ttf");
    assert_string_equal(settings.seal.text, "ink");
    assert_string_equal(settings.attract.folder, "");
}

static void assert_refused(const char *text, size_t size, const char *message)
{
    struct settings settings, defaults;
    struct problem problem;
    settings_init(&defaults);
    assert_false(read_config(text, size, &settings, &problem));
    assert_contains(problem.text, message);
    assert_memory_equal(&settings, &defaults, sizeof settings);
}

TEST(a_fault_names_its_line_and_changes_nothing)
{
    const char *const cases[][2] = {
        {"[paper]\nseed=9\n\nbled=1\n",
         "my.conf:4: unknown setting 'paper.bled'; the nearest is paper.bleed"},
        {"[paper]\nwetness=1\n", "the nearest is brush.wetness"},
        {"[paper]\nwidth=300\n", "the nearest is paper.width_mm"},
        {"[ink]\ncolor=neutral\n", "the nearest is ink.colour"},
        {"[ink]\r\nedge=2\r\n", "my.conf:2: ink.edge cannot be '2'; it takes a number from 0 to 1"},
        {"[ink]\nedge=0,5\n", "decimal point"},
        {"[ink]\nedge=\n", "ink.edge cannot be ''"},
        {"[ink]\nedge=nan\n", "ink.edge cannot be 'nan'"},
        {"[paper]\nseed=1.5\n", "a whole number"},
        {"[paper]\nseed=4294967296\n", "a whole number"},
        {"[paper]\nkind=rice\n", "raw, half-sized, sized or bark"},
        {"[display]\nrotation=1\n", "0, 90, 180 or 270"},
        {"[display]\nmode=1920x0\n", "WIDTHxHEIGHT"},
        {"[seal]\ntext=\"Room #5\"\n", "a # or ; after a space starts a comment"},
        {"[seal]\ntext=\"“墨”\"\n", "seal.text cannot be"},
        {"[paper]\nkind raw\nseed=2\n", "my.conf:2: expected '[section]' or 'key = value'"},
        {"[paper]\nseed=2\n  bark", "my.conf:3: expected '[section]' or 'key = value'"},
        {"[paper] kind=bark\n", "my.conf:1: expected '[section]' on a line of its own"},
        {"[paper\nkind=bark\n", "my.conf:1: expected '[section]'"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_refused(cases[i][0], strlen(cases[i][0]), cases[i][1]);
}

TEST(what_is_not_a_config_is_refused)
{
    assert_refused("\xFF\xFE[\0p\0", 6, "save it as UTF-8");
    assert_refused("[paper]\nwidth_mm=50\0\0", 21, "my.conf:2: this is UTF-16, damaged");
    char line[5000];
    memset(line, 'a', sizeof line);
    assert_refused(line, 300, "my.conf:1: the line is longer than 199 bytes");
    assert_refused(line, sizeof line, "my.conf:1: the line is longer than");

    struct settings settings = {0};
    struct problem problem;
    assert_false(settings_read_file(&settings, "absent.conf", &problem));
    assert_contains(problem.text, "absent.conf: No such file");
    assert_false(settings_read_file(&settings, ".", &problem));
    assert_contains(problem.text, "Is a directory");
}

TEST(any_settings_read_back_exactly)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        struct random random = random_seeded(seed, 0);
        struct settings settings = random_settings(&random);
        assert_reads_back(&settings);
    }
}

TEST(a_damaged_file_is_refused_or_gives_valid_settings)
{
    for (uint32_t seed = 0; seed < 1000; seed++) {
        struct random random = random_seeded(seed, 1);
        struct settings settings = random_settings(&random);
        size_t size;
        char *text = printed(&settings, &size);
        damage(text, size, &random);
        struct problem problem;
        if (read_config(text, size, &settings, &problem))
            assert_reads_back(&settings);
        else
            assert_contains(problem.text, "my.conf:");
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_default_is_valid_and_every_key_distinct),
        scratch_test(values_reach_their_fields),
        scratch_test(files_read_alike_however_they_were_saved),
        scratch_test(two_quotations_are_not_taken_for_one),
        scratch_test(a_folder_that_no_path_may_hold_is_blamed),
        scratch_test(a_relative_path_starts_from_the_config_file),
        scratch_test(a_fault_names_its_line_and_changes_nothing),
        scratch_test(what_is_not_a_config_is_refused),
        scratch_test(any_settings_read_back_exactly),
        scratch_test(a_damaged_file_is_refused_or_gives_valid_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
