#include "render/presenter.h"

#include "air/sources.h"
#include "gpu/program.h"
#include "shaders/layout.h"

bool presenter_init(struct presenter *presenter, float breathing)
{
    *presenter = (struct presenter){
        .breathing = breathing,
        .program = gpu_program_draw(&shader_present_vert, &shader_present_frag),
    };
    return presenter->program != 0;
}

void presenter_finish(struct presenter *presenter)
{
    gpu_block_finish(&presenter->params);
    glDeleteProgram(presenter->program);
}

bool presenter_feel_wind(struct presenter *presenter, const struct gpu_texture *wind)
{
    presenter->wind = wind;
    glDeleteProgram(presenter->program);
    presenter->program = gpu_program_draw(&shader_air_present_vert, &shader_present_frag);
    return presenter->program != 0;
}

/* Whole nanoseconds keep it as smooth after a year as after a minute. */
static float phase(int64_t time_ns, int64_t period_s)
{
    return 2 * PI * (float)seconds_of(time_ns % (period_s * NS_PER_S)) / (float)period_s;
}

static void fit_viewport(const struct gpu_texture *picture, const struct output *output)
{
    struct vec2 share = output_sheet_share(output, (struct vec2){picture->width, picture->height});
    int width = (int)lroundf(share.x * output->width_px);
    int height = (int)lroundf(share.y * output->height_px);
    glViewport((output->width_px - width) / 2, (output->height_px - height) / 2, width, height);
    /* Either call spares a tiling GPU from loading the old frame. */
    if (width < output->width_px || height < output->height_px) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    } else {
        glInvalidateFramebuffer(GL_FRAMEBUFFER, 1,
                                &(GLenum){output->framebuffer ? GL_COLOR_ATTACHMENT0 : GL_COLOR});
    }
}

void presenter_draw(struct presenter *presenter, const struct gpu_texture *picture,
                    const struct output *output, int64_t time_ns)
{
    struct affine turn = output_unturn(output->rotation_deg);
    struct present_params params = {
        .picture_across = {turn.xx, turn.yx},
        .picture_down = {turn.xy, turn.yy},
        .picture_origin = turn.offset,
        .breath_phase = {phase(time_ns, 9), phase(time_ns, 23)},
        .breath_depth = output->breathes ? 0.032F * presenter->breathing : 0,
        .y_sign = output->framebuffer ? 1 : -1,
    };
    glBindFramebuffer(GL_FRAMEBUFFER, output->framebuffer);
    fit_viewport(picture, output);
    glUseProgram(presenter->program);
    gpu_block_write(&presenter->params, BLOCK_PARAMS, &params, sizeof params);
    gpu_texture_sample(picture, SAMPLER_PICTURE);
    if (presenter->wind)
        gpu_texture_sample(presenter->wind, SAMPLER_WIND);
    glDrawArrays(GL_TRIANGLES, 0, 6 * PRESENT_MESH * PRESENT_MESH);
}
