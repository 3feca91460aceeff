/* Usage: soak FRAMES [SEED]. Random touches, commands and faults on the fake machine, in its own time. */
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drmMode.h>

#include "ledger.h"
#include "stage.h"

enum { FINGERS = 10, CHECKS = 10, HEAP_SLACK_BYTES = 4 << 20 };

static struct {
    uint64_t frames;
    struct random random;
    struct fake_card *card;
    struct finger {
        bool is_down;
        struct vec2 place;
    } fingers[FINGERS];
    int faults;
} soak;

static int below(int limit)
{
    return random_below(&soak.random, limit);
}

static float between(float low, float high)
{
    return random_between(&soak.random, low, high);
}

static void report_finger(uint32_t id, enum contact_phase phase)
{
    soak.fingers[id].is_down = phase == CONTACT_DOWN || phase == CONTACT_MOVE;
    deliver((struct seat_event){SEAT_SAMPLE, .sample = {.serial = PANEL,
                                                        .kind = DEVICE_PANEL,
                                                        .id = id,
                                                        .phase = phase,
                                                        .time_ns = fake.now_ns,
                                                        .position = soak.fingers[id].place,
                                                        .pressure = between(0, 1),
                                                        .size_mm = between(0, 30)}});
}

static void move_fingers(int crowd)
{
    for (int id = 0; id < FINGERS; id++) {
        struct finger *finger = &soak.fingers[id];
        if (finger->is_down) {
            finger->place = vec2_along(finger->place, vec2_heading(between(0, 2 * PI)), between(0, 0.06F));
            report_finger(id, below(20) ? CONTACT_MOVE : below(5) ? CONTACT_UP : CONTACT_CANCEL);
        } else if (id < crowd && !below(20)) {
            finger->place = (struct vec2){between(-0.1F, 1.1F), between(-0.1F, 1.1F)};
            report_finger(id, CONTACT_DOWN);
        }
    }
}

static void replug_panel(void)
{
    deliver((struct seat_event){SEAT_DEVICE_REMOVED, .device.serial = PANEL});
    plug_device(PANEL, DEVICE_PANEL);
}

static void replace_card(void)
{
    fake_remove_card(0);
    pass(2 * NS_PER_S);
    soak.card = fake_add_card(0);
    plug_screen(soak.card, 0, 48, 32);
}

static void break_something(void)
{
    int screen = below(FAKE_SCREENS);
    int size = below(3);
    switch (below(10)) {
    case 0:
        plug_screen(soak.card, screen, 48 * size, 32 * size);
        break;
    case 1:
        soak.card->screens[screen].flips_to_lose = 1 + below(3);
        break;
    case 2:
        soak.card->screens[screen].flips_to_refuse = 1 + below(12);
        break;
    case 3:
        soak.card->screens[screen].connector[P_LINK_STATUS] = DRM_MODE_LINK_STATUS_BAD;
        break;
    case 4:
        fake.gpu_is_reset = true;
        break;
    case 5:
        replace_card();
        break;
    case 6:
        show_set_in_front(&stage.show, size);
        break;
    case 7:
        show_set_display_on(&stage.show, size);
        break;
    case 8:
        write_text("sheet", "rubbish");
        break;
    default:
        replug_panel();
    }
    soak.faults++;
}

static void play_something(void)
{
    struct score score = {0};
    struct contact contact = {.position_mm = {50, 30},
                              .brush = brush_spec_for_tone(between(1, 60), between(0, 1))};
    score_add_contact(&score, &contact);
    contact.phase = CONTACT_UP;
    contact.time_ns = below(5) * NS_PER_S;
    score_add_contact(&score, &contact);
    steward_play(&stage, &score, &(struct problem){0});
    score_finish(&score);
}

static void change_look(void)
{
    struct settings other = random_settings(&soak.random);
    stage.settings.paper = other.paper;
    stage.settings.paper.drying_s = between(1, 20);
    stage.settings.paper.width_mm = between(50, 300);
    stage.settings.ink = other.ink;
    stage.settings.wells = other.wells;
    stage.settings.exhibit = (struct exhibit_settings){below(6) ? MODE_PAPER : MODE_BASIN, between(0, 60)};
    stage.settings.attract.after_s = below(6) ? 0 : between(1, 20);
    stage.settings.air = other.air;
    stage.settings.air.moves = below(6) ? TOGGLE_OFF : TOGGLE_ON;
    stage.settings.brush = other.brush;
    stage.settings.sim = (struct sim_settings){16 + below(17), other.sim.tau};
    stage.settings.display.rotation_deg = other.display.rotation_deg;
    assert_true(show_apply_settings(&stage.show));
}

static void command_something(void)
{
    struct show *show = &stage.show;
    snapshot_finish(&show->snapshot);
    switch (below(6)) {
    case 0:
        steward_clear(&stage, &(struct problem){0});
        break;
    case 1:
        saver_save_now(&show->saver);
        break;
    case 2:
        play_something();
        break;
    case 3:
        change_look();
        break;
    case 4:
        show_start_calibration(show, &(struct problem){0});
        pass(100 * MS);
        show_stop_calibration(show);
        break;
    default:
        if (show->easel.engine)
            snapshot_begin(&show->snapshot, &show->easel);
    }
}

/* Most of the state is whole numbers, so the wash is where a NaN could live. */
static void check_fields(void)
{
    struct easel *easel = &stage.show.easel;
    if (!easel->engine)
        return;
    const struct plane *cells = &easel->copy.planes[LAYER_CELLS];
    for (int i = 0; i < cells->width * cells->height; i++) {
        const uint16_t *cell = plane_point(cells, i % cells->width, i / cells->width);
        assert_in_range(cell[CELL_SOAKED], 0, 3 * COPY_UNIT / 2);
        assert_in_range(cell[CELL_HEAD_START], 0, COPY_UNIT);
    }
    const struct gpu_texture *wash = &engine_sheet(easel->engine)->lattice.wash;
    static float texels[4 * 32 * 32];
    gpu_texture_read(wash, texels);
    for (int i = 0; i < 4 * wash->width * wash->height; i++)
        assert_true(texels[i] >= 0 && texels[i] < 100);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_string_equal(easel->gpu_fault.text, "");
}

static void run_episode(void)
{
    int crowd = below(FINGERS + 1);
    for (int i = below(400); i > 0; i--) {
        move_fingers(crowd);
        pass(17 * MS);
    }
    check_fields();
    if (below(3))
        command_something();
    else
        break_something();
    if (!below(8)) {
        show_set_in_front(&stage.show, true);
        show_set_display_on(&stage.show, true);
    }
}

/* The same state each time, so that the counts compare. Every sheet must dry. */
static void mend_everything(void)
{
    snapshot_finish(&stage.show.snapshot);
    show_set_in_front(&stage.show, true);
    show_set_display_on(&stage.show, true);
    settings_init(&stage.settings);
    stage.source.override(NULL, &stage.settings);
    stage.settings.attract.after_s = stage.settings.brush.variety = 0;
    stage.settings.wells.edges = WELLS_NONE;
    assert_true(show_apply_settings(&stage.show));
    replug_panel();
    replace_card();
    pass(3 * NS_PER_S);
    assert_true(steward_play(&stage, &(struct score){0}, &(struct problem){0}));
    pass_until_still();
    assert_true(steward_clear(&stage, &(struct problem){0}));
    paint_blot(BLOT);
    pass(60 * NS_PER_S);
    assert_true(shows_painting(soak.card, 0) && show_makes_progress(&stage.show));
}

struct holdings {
    struct ledger own;
    int64_t heap_bytes; /* the driver's too */
    int descriptors;
};

static struct holdings count_holdings(void)
{
    struct mallinfo2 heap = mallinfo2();
    struct holdings now = {ledger_read(), (int64_t)(heap.uordblks + heap.hblkhd), count_descriptors()};
    print_message("%8llu frames, %5.1f hours, %4d faults: own heap %lld B, whole heap %.1f MB, %d "
                  "descriptors, %d GL objects\n",
                  (unsigned long long)status().frames_drawn, seconds_of(fake.now_ns) / 3600, soak.faults,
                  (long long)now.own.heap_bytes, (double)now.heap_bytes / 1e6, now.descriptors,
                  now.own.gl_objects);
    return now;
}

TEST(nothing_piles_up)
{
    soak.card = fake_add_card(0);
    plug_screen(soak.card, 0, 48, 32);
    plug_device(PANEL, DEVICE_PANEL);
    pass(NS_PER_S);
    struct holdings first = {0};
    for (uint64_t check = 1; check <= CHECKS; check++) {
        while (status().frames_drawn < soak.frames * check / CHECKS)
            run_episode();
        mend_everything();
        struct holdings now = count_holdings();
        first = check == 1 ? now : first;
        assert_int_equal(now.own.gl_objects, first.own.gl_objects);
        assert_int_equal(now.descriptors, first.descriptors);
        assert_true(now.own.heap_bytes <= first.own.heap_bytes + 4096); /* the allocator rounds unevenly */
        assert_true(now.heap_bytes <= first.heap_bytes + HEAP_SLACK_BYTES);
    }
}

int main(int argc, char **argv)
{
    soak.frames = argc > 1 ? strtoull(argv[1], NULL, 10) : 1000000;
    soak.random = random_seeded(argc > 2 ? strtoul(argv[2], NULL, 10) : 1, 0);
    const struct CMUnitTest tests[] = {stage_test(nothing_piles_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
