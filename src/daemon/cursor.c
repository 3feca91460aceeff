#include "daemon/cursor.h"

#include <GLES3/gl31.h>

#define SCREEN_PX_PER_LINE_PX 720

static void fill_cross(int x, int y, int reach_px, int half_width_px, float grey)
{
    glClearColor(grey, grey, grey, 1);
    glScissor(x - reach_px, y - half_width_px, 2 * reach_px, 2 * half_width_px);
    glClear(GL_COLOR_BUFFER_BIT);
    glScissor(x - half_width_px, y - reach_px, 2 * half_width_px, 2 * reach_px);
    glClear(GL_COLOR_BUFFER_BIT);
}

void cursor_draw(const struct placement *placement, const struct output *output)
{
    struct vec2 share = output_place_of(&placement->screen_to_sheet, placement->mouse_mm);
    int x = (int)lroundf(share.x * (float)output->width_px);
    int y = (int)lroundf((1 - share.y) * (float)output->height_px);
    int line_px = divide_up(output->height_px, SCREEN_PX_PER_LINE_PX);
    glBindFramebuffer(GL_FRAMEBUFFER, output->framebuffer);
    glEnable(GL_SCISSOR_TEST);
    fill_cross(x, y, 7 * line_px, 2 * line_px, 1); /* a white rim, to show on ink */
    fill_cross(x, y, 6 * line_px, line_px, 0);
    glDisable(GL_SCISSOR_TEST);
}
