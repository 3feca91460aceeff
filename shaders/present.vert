/* A coarse mesh over the viewport. The breath varies slowly, so its vertices can work it out for the pixels. */
layout(std140, binding = BLOCK_PARAMS) uniform Params { present_params params; };
#ifdef WITH_AIR
layout(binding = SAMPLER_WIND) uniform mediump sampler2D wind;
#endif

out vec2 uv;
out float breath;

void main()
{
    int quad = gl_VertexID / 6, corner = gl_VertexID % 6;
    ivec2 vertex = ivec2(quad % PRESENT_MESH + (0x32 >> corner & 1), quad / PRESENT_MESH + (0x2c >> corner & 1));
    vec2 at = vec2(vertex) / float(PRESENT_MESH);
    uv = params.picture_origin + at.x * params.picture_across + at.y * params.picture_down;
    float swell = sin(params.breath_phase.x + 2.2 * uv.x + 0.9 * sin(3.1 * uv.y + params.breath_phase.y));
    float ripple = sin(5.0 * uv.y - 3.7 * uv.x - params.breath_phase.y);
    breath = params.breath_depth * (0.7 * swell + 0.3 * ripple);
#ifdef WITH_AIR
    const float DEPTH_IN_A_GALE = 2.6;
    breath *= mix(1.0, DEPTH_IN_A_GALE, textureLod(wind, uv, 0.0).z);
#endif
    gl_Position = vec4(2.0 * at.x - 1.0, params.y_sign * (2.0 * at.y - 1.0), 0.0, 1.0);
}
