/* A virtual X server has no touch screen, so SDL's finger events are made here. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "preview/pointer.h"

static const struct pointer window = {.window_size = {400, 250}, .caption_share = 0.2F};

static struct sample touch(uint32_t type, SDL_TouchID panel, SDL_FingerID finger)
{
    struct pointer pointer = window;
    struct sample sample;
    SDL_Event event = {
        .tfinger = {.type = type, .touchId = panel, .fingerId = finger, .x = 0.25F, .y = 0.6F}};
    assert_true(pointer_sample(&pointer, &event, &sample));
    return sample;
}

static bool click(struct pointer *pointer, uint32_t type, uint8_t button, int y, struct sample *sample)
{
    return pointer_sample(pointer, &(SDL_Event){.button = {.type = type, .button = button, .x = 100, .y = y}},
                          sample);
}

static void test_finger_lands_on_the_sheet_under_the_caption(void **state)
{
    (void)state;
    struct sample down = touch(SDL_FINGERDOWN, 1, 7);
    assert_float_equal(down.position.x, 0.25F, 1e-6F);
    assert_float_equal(down.position.y, 0.5F, 1e-6F);
    assert_int_equal(down.phase, CONTACT_DOWN);
    assert_int_equal(touch(SDL_FINGERMOTION, 1, 7).phase, CONTACT_MOVE);
    assert_int_equal(touch(SDL_FINGERUP, 1, 7).phase, CONTACT_UP);
    assert_int_equal(touch(SDL_FINGERUP, 1, 7).id, down.id);
}

static void test_fingers_and_the_mouse_make_separate_strokes(void **state)
{
    (void)state;
    struct pointer pointer = window;
    struct sample mouse;
    assert_true(click(&pointer, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 150, &mouse));
    assert_int_not_equal(touch(SDL_FINGERDOWN, 0, 0).id, mouse.id);
    assert_int_not_equal(touch(SDL_FINGERDOWN, 1, 7).id, touch(SDL_FINGERDOWN, 1, 8).id);
    assert_int_not_equal(touch(SDL_FINGERDOWN, 1, 7).id, touch(SDL_FINGERDOWN, 2, 7).id);
}

static void test_one_button_holds_a_stroke_that_starts_on_the_sheet(void **state)
{
    (void)state;
    struct pointer pointer = window;
    struct sample sample;
    assert_false(click(&pointer, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 49, &sample));
    assert_false(click(&pointer, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, 150, &sample));
    assert_true(click(&pointer, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, 150, &sample));
    assert_true(sample.is_eraser);
    assert_false(click(&pointer, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 150, &sample));
    assert_false(click(&pointer, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, 150, &sample));
    assert_true(click(&pointer, SDL_MOUSEBUTTONUP, SDL_BUTTON_RIGHT, 150, &sample));
    assert_false(pointer_sample(&pointer, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION}}, &sample));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_finger_lands_on_the_sheet_under_the_caption),
        cmocka_unit_test(test_fingers_and_the_mouse_make_separate_strokes),
        cmocka_unit_test(test_one_button_holds_a_stroke_that_starts_on_the_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
