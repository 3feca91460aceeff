#include <string.h>

#include "support.h"
#include "util/text.h"

TEST(numbers_are_decimal_finite_and_whole_words)
{
    long double number;
    assert_true(text_to_number("-1.5e2", &number) && number == -150);
    assert_true(text_to_number("+.5", &number) && number == 0.5);
    const char *const refused[] = {"", "-", "1,5", "1.2.3", "5mm", "0x10", "nan", "inf", "1e99999", "1 000"};
    for (size_t i = 0; i < LENGTH(refused); i++)
        assert_false(text_to_number(refused[i], &number));
}

TEST(a_range_includes_its_ends)
{
    long double number;
    struct problem problem;
    assert_true(text_to_number_in("load", "0.05", 0.05, 0.2, &number, &problem));
    assert_true(text_to_number_in("load", "0.2", 0.05, 0.2, &number, &problem));
    assert_false(text_to_number_in("load", "0.21", 0.05, 0.2, &number, &problem));
    assert_string_equal(problem.text, "load cannot be '0.21'; it takes a number from 0.05 to 0.2");
}

TEST(sizes_have_two_sides)
{
    int width, height;
    assert_true(text_to_size("640 X 360", &width, &height));
    assert_true(width == 640 && height == 360);
    const char *const refused[] = {"", "640", "640x", "x360", "-640x360", "6.5x3", "1x2x3", "4294967297x1"};
    for (size_t i = 0; i < LENGTH(refused); i++)
        assert_false(text_to_size(refused[i], &width, &height));
}

TEST(distance_counts_slips)
{
    assert_int_equal(text_distance("Half_Sized", "half-sized"), 0);
    assert_int_equal(text_distance("bled", "bleed"), 1);
    assert_int_equal(text_distance("kitten", "sitting"), 3);
    assert_int_equal(text_distance("", "tau"), 3);
}

TEST(any_float_is_written_so_that_it_reads_back)
{
    assert_string_equal(text_of_float(0.85F).text, "0.85");
    struct random random = random_seeded(1, 0);
    for (int i = 0; i < 20000; i++) {
        float value = ldexpf(random_between(&random, -1, 1), random_below(&random, 200) - 100);
        long double number;
        assert_true(text_to_number(text_of_float(value).text, &number));
        assert_true((float)number == value);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_decimal_finite_and_whole_words),
        cmocka_unit_test(a_range_includes_its_ends),
        cmocka_unit_test(sizes_have_two_sides),
        cmocka_unit_test(distance_counts_slips),
        cmocka_unit_test(any_float_is_written_so_that_it_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
