/* What happens before the first frame: the config, the choice of sizes and the GPU's test. */
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/fading.h"
#include "stage.h"

#define WRAP(function) __typeof__(function) __real_##function, __wrap_##function

WRAP(fit_measure);
WRAP(fading_init);
WRAP(glDispatchCompute);
WRAP(glDrawArrays);
WRAP(glLinkProgram);

static struct {
    struct pace pace;
    int measurements;
    int linked, broken; /* counts programs from 1 */
    GLuint broken_program;
} gpu;

bool __wrap_fit_measure(struct pace *pace, struct extent screen __attribute__((unused)))
{
    *pace = gpu.pace;
    gpu.measurements++;
    return true;
}

/* Fading takes minutes to show, so its programs are not tried at the start, and not counted here. */
bool __wrap_fading_init(struct fading *fading, const struct model *model)
{
    int linked = gpu.linked;
    gpu.linked = INT_MIN;
    bool is_ready = __real_fading_init(fading, model);
    gpu.linked = linked;
    return is_ready;
}

void __wrap_glLinkProgram(GLuint program)
{
    if (++gpu.linked == gpu.broken)
        gpu.broken_program = program;
    __real_glLinkProgram(program);
}

static bool is_skipped(void)
{
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return gpu.broken && (GLuint)program == gpu.broken_program;
}

void __wrap_glDispatchCompute(GLuint x, GLuint y, GLuint z)
{
    if (!is_skipped())
        __real_glDispatchCompute(x, y, z);
}

void __wrap_glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    if (!is_skipped())
        __real_glDrawArrays(mode, first, count);
}

TEST(any_shader_that_the_driver_skips_is_noticed)
{
    gpu.linked = 0;
    start_blank();
    int programs = gpu.linked;
    assert_true(programs >= 10);
    assert_string_equal(stage.show.easel.gpu_fault.text, "");
    for (gpu.broken = 1; gpu.broken <= programs; gpu.broken++) {
        stage_crash();
        gpu.linked = 0;
        gpu.broken_program = 0;
        stage_start();
        if (!strstr(stage.show.easel.gpu_fault.text, "fails the shader test"))
            fail_msg("program %d of %d", gpu.broken, programs);
    }
    gpu.broken = 0;
}

TEST(a_sound_gpu_passes_with_any_look_and_the_sheet_stays_blank)
{
    start_blank();
    struct random random = random_seeded(9, 0);
    for (int i = 0; i < 16; i++) {
        stage_crash();
        struct settings other = random_settings(&random);
        stage.settings.paper = other.paper;
        stage.settings.ink = other.ink;
        stage.settings.debug = i % 4 ? (struct debug_settings){VIEW_PICTURE} : other.debug;
        stage.settings.sim = (struct sim_settings){16 + random_below(&random, 100), other.sim.tau};
        stage_start();
        struct easel *easel = &stage.show.easel;
        assert_string_equal(easel->gpu_fault.text, "");
        tile_set_add_all(&engine_sheet(easel->engine)->uncopied.cells);
        tile_set_add_all(&engine_sheet(easel->engine)->uncopied.pixels);
        assert_true(copier_catch_up(&easel->copier, &easel->copy) && sheet_copy_is_blank(&easel->copy));
    }
}

static void restart_on(struct fake_card *card, int width_px, int height_px)
{
    stage_crash();
    plug_screen(card, 0, width_px, height_px);
    stage_start();
}

static int lattice_width(void)
{
    return engine_sheet(stage.show.easel.engine)->model.width;
}

TEST(sizes_follow_one_cached_measurement)
{
    struct fake_card *card = fake_add_card(0);
    set("paper.width_mm=500");
    set("sim.lattice_width=auto");
    gpu.pace = (struct pace){.touch_ms = 1, .shade_ms = 1, .step_ms = 600, .present_ms = 1};
    restart_on(card, 800, 200);
    assert_int_equal(lattice_width(), 266);
    gpu.pace.step_ms = 1;
    restart_on(card, 800, 200);
    set("ink.edge=1");
    assert_int_equal(lattice_width(), 266);
    assert_int_equal(gpu.measurements, 1);
    restart_on(card, 820, 200);
    assert_int_equal(lattice_width(), 410);
    write_text("pace", "rubbish");
    write_text("pace-in-software", "rubbish");
    restart_on(card, 820, 200);
    assert_int_equal(gpu.measurements, 3);
    set("sim.lattice_width=100");
    set("display.picture_width=300");
    restart_on(card, 840, 200);
    assert_int_equal(lattice_width(), 100);
    assert_int_equal(gpu.measurements, 3);
}

TEST(sizes_beyond_the_gpu_are_refused_and_at_the_start_given_up)
{
    struct fake_card *card = fake_add_card(0);
    restart_on(card, 16, 400);
    struct problem problem;
    assert_false(steward_set(&stage, "display.picture_width", "8192", &problem));
    assert_contains(problem.text, "cannot hold");
    assert_int_equal(stage.settings.display.picture_width, 0);
    stage.settings.display.picture_width = 8192;
    restart_on(card, 16, 400);
    assert_true(has_paper(card, 0, BLOT));
    assert_contains(steward_complaints(&stage).texts[0], "using auto");
}

TEST(a_service_boots_on_the_last_good_settings)
{
    struct stat first = {0};
    struct stat second = {0};
    write_text(STAGE_CONFIG, "[paper]\nseed = 7\n");
    assert_true(steward_load(&stage, stage.source, true) && stat("last-good.conf", &first) == 0);
    assert_true(steward_load(&stage, stage.source, true) && stat("last-good.conf", &second) == 0);
    assert_int_equal(first.st_ino, second.st_ino);
    write_text(STAGE_CONFIG, "[paper]\nseed = 8\nkind = silk\n");
    assert_false(steward_load(&stage, stage.source, false));
    assert_true(steward_load(&stage, stage.source, true));
    assert_int_equal(stage.settings.paper.seed, 7);
    assert_int_equal(stage.settings.sim.lattice_width, 32);
    assert_contains(steward_complaints(&stage).texts[0], "moyun.conf:3: paper.kind");
    write_text("last-good.conf", "rubbish");
    assert_true(steward_load(&stage, stage.source, true));
    assert_int_equal(stage.settings.paper.seed, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(any_shader_that_the_driver_skips_is_noticed),
        stage_test(a_sound_gpu_passes_with_any_look_and_the_sheet_stays_blank),
        stage_test(sizes_follow_one_cached_measurement),
        stage_test(sizes_beyond_the_gpu_are_refused_and_at_the_start_given_up),
        stage_test(a_service_boots_on_the_last_good_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
