#pragma once

#include "shaders/sources.h"

extern const struct shader_source shader_air_present_vert, shader_air_run_comp, shader_air_steer_comp,
    shader_air_wind_comp;
