/* Our own heap, without the driver's, at the largest sizes that the daemon chooses. */
#include "ledger.h"
#include "settings/value.h"
#include "stage.h"

#define HEAP_LIMIT_BYTES 32000000

static void press_seal(uint32_t id, struct vec2 at_mm)
{
    struct contact contact = {id, CONTACT_DOWN, .time_ns = fake.now_ns, .position_mm = at_mm,
                              .brush = {.tool = TOOL_SEAL, .width_mm = stage.settings.seal.size_mm}};
    easel_paint(&stage.show.easel, contact);
    contact.phase = CONTACT_UP;
    easel_paint(&stage.show.easel, contact);
}

static int64_t saved_seal_paste(void)
{
    struct easel *easel = &stage.show.easel;
    easel_flush(easel);
    assert_true(copier_catch_up(&easel->copier, &easel->copy));
    return easel->copy.planes[LAYER_SEALS].sums[SEAL_PASTE];
}

TEST(a_basin_over_a_sheet_with_seals_fits_at_1080p)
{
    const char *const settings[] = {"display.picture_width=1920", "sim.lattice_width=960",
                                    "paper.width_mm=500",         "wells.edges=all",
                                    "exhibit.mode=basin",         "air.moves=on"};
    for (size_t i = 0; i < LENGTH(settings); i++)
        assert_true(settings_assign(&stage.settings, settings[i], &(struct problem){0}));
    plug_screen(fake_add_card(0), 0, 160, 90);
    assert_true(show_find_screen(&stage.show, true));
    int64_t blank_bytes = ledger_read().heap_bytes;
    for (uint32_t i = 0; i < 12; i++)
        press_seal(i, (struct vec2){30 + 40 * i, 30 + 20 * i});
    assert_true(saved_seal_paste() > 0);
    struct ledger heap = ledger_read();
    print_message("%.1f MB when blank, %.1f MB with seals, %.1f MB at the peak\n", (double)blank_bytes / 1e6,
                  (double)heap.heap_bytes / 1e6, (double)heap.peak_heap_bytes / 1e6);
    assert_in_range(heap.peak_heap_bytes, 1, HEAP_LIMIT_BYTES);

    easel_clear(&stage.show.easel);
    assert_int_equal(saved_seal_paste(), 0);
    assert_int_equal(ledger_read().heap_bytes, blank_bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {stage_test(a_basin_over_a_sheet_with_seals_fits_at_1080p)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
