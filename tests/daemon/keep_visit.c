/* Usage: keep_visit WIDTHxHEIGHT SCREEN.pgm [KEY=VALUE]...  Keeps a picture, and says how long frames waited.
 */
#include <stdio.h>
#include <time.h>

#include "keep_well.h"
#include "util/text.h"

static char **arguments;

static double read_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

/* One turn of the courier's, apart from the frames. */
static struct {
    double longest_ms, total_ms;
    int count;
} turns;

bool __real_courier_act(struct courier *courier, struct easel *easel, int64_t now_ns);
bool __wrap_courier_act(struct courier *courier, struct easel *easel, int64_t now_ns);

bool __wrap_courier_act(struct courier *courier, struct easel *easel, int64_t now_ns)
{
    double start_ms = read_ms(CLOCK_BOOTTIME);
    bool looks_different = __real_courier_act(courier, easel, now_ns);
    double took_ms = read_ms(CLOCK_BOOTTIME) - start_ms;
    turns.longest_ms = fmax(turns.longest_ms, took_ms);
    turns.total_ms += took_ms;
    turns.count++;
    return looks_different;
}

TEST(a_visitor_keeps_a_picture)
{
    int width_px;
    int height_px;
    assert_true(text_to_size(arguments[1], &width_px, &height_px));
    struct fake_card *card = start_with_wells(width_px, height_px, "none");
    for (char **assignment = arguments + 3; *assignment; assignment++)
        set(*assignment);
    pass_with_album(100 * MS);
    turns.longest_ms = turns.total_ms = turns.count = 0;
    hold_keep_wells(1);
    pass_until_kept();
    pass(200 * MS);
    photograph(card, arguments[2]);
    printf("%d turns took %.2f ms, the longest %.2f ms\n", turns.count, turns.total_ms, turns.longest_ms);
}

int main(int count, char **words)
{
    arguments = words;
    const struct CMUnitTest tests[] = {stage_test(a_visitor_keeps_a_picture)};
    return count < 3 ? 2 : cmocka_run_group_tests(tests, NULL, NULL);
}
