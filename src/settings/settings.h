#pragma once

#include <stdint.h>

enum toggle { TOGGLE_OFF, TOGGLE_ON };
enum paper_kind { PAPER_RAW, PAPER_HALF_SIZED, PAPER_SIZED, PAPER_BARK };
enum edge_kind { EDGE_WALL, EDGE_OPEN, EDGE_PERIODIC };
enum ink_colour { INK_NEUTRAL, INK_PINE_SOOT, INK_BLUE_BLACK };
enum subject_kind {
    SUBJECT_ANY,
    SUBJECT_BAMBOO,
    SUBJECT_ORCHIDS,
    SUBJECT_MOUNTAINS,
    SUBJECT_DRAWINGS,
    SUBJECT_MARBLING, /* not a setting: it is all that a basin can show */
};
enum well_edges {
    WELLS_NONE,
    WELLS_ALL,
    WELLS_BOTTOM,
    WELLS_TOP_AND_BOTTOM,
    WELLS_SIDES,
    WELLS_BOTTOM_AND_SIDES
};
enum exhibit_mode { MODE_PAPER, MODE_BASIN };
enum view_kind { VIEW_PICTURE, VIEW_VELOCITY, VIEW_WATER, VIEW_DENSE, VIEW_LIGHT, VIEW_PAPER, VIEW_TILES };

struct settings {
    struct paper_settings {
        enum paper_kind kind;
        float width_mm;
        uint32_t seed;
        float bleed;
        float drying_s;
        float breathing;
        float tilt_x_deg, tilt_y_deg;
        enum edge_kind edges_x, edges_y;
    } paper;
    struct ink_settings {
        enum ink_colour colour;
        float edge;
    } ink;
    struct brush_settings {
        float size_mm;
        float wetness;
        float tone;
        float variety;
    } brush;
    struct basin_settings {
        float viscosity;
        float swirl;
        float gold;
        float clearing_s;
    } basin;
    struct exhibit_settings {
        enum exhibit_mode mode;
        float fade_s; /* 0 keeps everything */
    } exhibit;
    struct wells_settings {
        enum well_edges edges;
        float size_mm;
    } wells;
    struct seal_settings {
        float size_mm; /* 0 offers no seal */
        char text[64], font[160], image[160];
    } seal;
    struct keep_settings {
        char base_url[128]; /* empty keeps nothing */
        char folder[160];   /* empty chooses */
        float expire_days;  /* 0 never does */
        int limit_mb;       /* likewise */
    } keep;
    struct sim_settings {
        int lattice_width; /* 0 chooses */
        float tau;
    } sim;
    struct air_settings {
        enum toggle moves;
        float wind_mm_s;
        float wind_deg;
        enum edge_kind sides;
    } air;
    struct display_settings {
        char card[64];      /* empty chooses */
        char connector[32]; /* empty chooses */
        struct display_mode_setting {
            int width, height; /* 0 chooses */
            float refresh_hz;  /* 0 chooses */
        } mode;
        int rotation_deg;
        int picture_width; /* 0 chooses */
        char mirror[32];   /* a connector or "off"; empty chooses */
        struct display_mode_setting mirror_mode;
        int mirror_rotation_deg;
    } display;
    struct attract_settings {
        float after_s; /* 0 never paints */
        enum subject_kind subject;
        char folder[160];
    } attract;
    struct input_settings {
        int clear_key; /* which of the setting's choices; 0 is none */
    } input;
    struct osc_settings {
        int port;         /* 0 does not listen */
        char address[48]; /* to listen on */
        char send_to[96]; /* empty sends nothing */
    } osc;
    struct debug_settings {
        enum view_kind view;
    } debug;
};

void settings_init(struct settings *settings);
