#pragma once

/* A shader with its includes resolved, less the #version line. */
struct shader_source {
    const char *name;
    const char *text;
};

extern const struct shader_source shader_blank_comp, shader_census_comp, shader_debug_comp, shader_pour_comp,
    shader_present_frag, shader_present_vert, shader_shade_comp, shader_stain_comp, shader_step_comp;
extern const struct shader_source shader_copy_in_comp, shader_copy_out_comp;
extern const struct shader_source shader_fade_comp, shader_seal_comp, shader_sprite_frag, shader_sprite_vert;
