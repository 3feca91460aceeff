#include "cli/framing.h"
#include "support.h"

TEST(the_sheet_keeps_its_shape)
{
    const struct {
        struct score score;
        struct extent asked;
        struct display_settings display;
        struct framing expected;
    } cases[] = {
        {.expected = {{1920, 1080}, {1920, 1080}}},
        {.asked = {333, 777}, .expected = {{333, 777}, {333, 777}}},
        {{.sheet_mm = {100, 200}}, .expected = {{960, 1920}, {960, 1920}}},
        {{.sheet_mm = {500, 281}}, .expected = {{1920, 1080}, {1920, 1080}}},
        {{.sheet_mm = {500, 281}}, {640, 360}, .expected = {{640, 360}, {640, 360}}},
        {{.sheet_mm = {200, 100}}, {400, 400}, .expected = {{400, 400}, {400, 200}}},
        {{.sheet_mm = {100, 200}}, {400, 400}, .expected = {{400, 400}, {200, 400}}},
        {{.sheet_mm = {500, 375}, 1024, 768}, .expected = {{1024, 768}, {1024, 768}}},
        {.asked = {360, 640}, {.rotation_deg = 90}, {{360, 640}, {640, 360}}},
        {.display = {.rotation_deg = 270}, {{1080, 1920}, {1920, 1080}}},
        {.asked = {640, 360}, {.picture_width = 1280}, {{640, 360}, {1280, 720}}},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const struct settings settings = {.display = cases[i].display};
        struct framing framing;
        struct problem problem;
        assert_true(framing_choose(&framing, cases[i].asked, &cases[i].score, &settings, &problem));
        assert_memory_equal(&framing, &cases[i].expected, sizeof framing);
    }
}

TEST(a_sliver_is_refused)
{
    const struct score score = {.sheet_mm = {2000, 1}};
    struct framing framing;
    struct problem problem;
    assert_false(
        framing_choose(&framing, (struct extent){640, 360}, &score, &(struct settings){0}, &problem));
    assert_contains(problem.text, "640x0 pixels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sheet_keeps_its_shape),
        cmocka_unit_test(a_sliver_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
