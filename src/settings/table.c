/* Every setting. After a change here, `ninja update-settings-docs` rewrites the config file and manual. */
#include "settings/table.h"

#include "util/maths.h"

#define FIELD(name, member) \
    .key = (name), .offset = offsetof(struct settings, member), .size = sizeof(((struct settings *)0)->member)
#define KEY(member) FIELD(#member, member)
#define REAL(from, to) .type = SETTING_REAL, .low = (from), .high = (to)
#define WHOLE(from, to) .type = SETTING_WHOLE, .low = (from), .high = (to)
#define CHOICE(...) .type = SETTING_CHOICE, .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define PHRASE .type = SETTING_TEXT, .is_phrase = true
#define PATH PHRASE, .is_path = true
#define LOOK .is_look = true

const struct setting settings_table[] = {
    {KEY(paper.kind), CHOICE("raw", "half-sized", "sized", "bark"), .initial = "raw", LOOK,
     .help = "Raw xuan bleeds freely, sized paper hardly at all, and bark paper along its long fibres."},
    {KEY(paper.width_mm), REAL(50, 2000), .unit = "mm", .initial = "500", LOOK,
     .help = "The sheet's own width, whatever the screen's. A narrower sheet is shown more enlarged."},
    {KEY(paper.seed), WHOLE(0, UINT32_MAX), .initial = "1", LOOK,
     .help = "Each number gives a sheet with other fibres, and another demo picture."},
    {KEY(paper.bleed), REAL(0, 3), .initial = "1", LOOK, .help = "How fast and how far water spreads."},
    {KEY(paper.drying_s), REAL(1, 3600), .unit = "seconds", .initial = "40", LOOK,
     .help = "How long soaked paper takes to dry."},
    {KEY(paper.breathing), REAL(0, 3), .initial = "1",
     .help = "How much the light on the paper slowly shifts. 0 keeps it still."},
    {KEY(paper.tilt_x_deg), REAL(-90, 90), .unit = "degrees", .initial = "0", LOOK,
     .help = "Tilts the table. Above 0, water runs to the right."},
    {KEY(paper.tilt_y_deg), REAL(-90, 90), .unit = "degrees", .initial = "0", LOOK,
     .help = "Tilts the table. Above 0, water runs down."},
    {KEY(paper.edges_x), CHOICE("wall", "open", "periodic"), .initial = "wall", LOOK,
     .help = "At the left and right edges water stops, runs off, or comes back on the other side."},
    {KEY(paper.edges_y), CHOICE("wall", "open", "periodic"), .initial = "wall", LOOK,
     .help = "At the top and bottom edges water stops, runs off, or comes back on the other side."},

    {KEY(ink.colour), CHOICE("neutral", "pine-soot", "blue-black"), .initial = "neutral", LOOK,
     .help = "The hue of the ink, which shows most in pale washes."},
    {KEY(ink.edge), REAL(0, 1), .initial = "0.5", LOOK,
     .help = "How well defined the edge of a stroke is, from soft to crisp."},

    {KEY(brush.size_mm), REAL(1, 100), .unit = "mm", .initial = "11", LOOK,
     .help = "The width of a slow stroke."},
    {KEY(brush.wetness), REAL(0, 3), .initial = "1", LOOK,
     .help = "How much water the brush holds, from dry to dripping."},
    {KEY(brush.tone), REAL(0, 1), .initial = "0.92", LOOK,
     .help = "How dark the ink is, from clear water to scorched black."},
    {KEY(brush.variety), REAL(0, 1), .initial = "0.6",
     .help = "How much one visitor's stroke differs from the next in tone, width and water."},

    {KEY(exhibit.mode), CHOICE("paper", "basin"), .initial = "paper", LOOK,
     .help = "Visitors paint on paper, or float ink on a basin of water and print it."},
    {KEY(exhibit.fade_s), REAL(0, 14400), .unit = "seconds", .initial = "360",
     .help =
         "How long dry ink lasts, unless the sheet fills or the painter wants it. 0 keeps it until a clear."},

    {KEY(wells.edges), CHOICE("none", "all", "bottom", "top-and-bottom", "sides", "bottom-and-sides"),
     .initial = "all", .help = "The edges of the sheet that offer inks, water and the seal."},
    {KEY(wells.size_mm), REAL(4, 80), .unit = "mm", .initial = "13",
     .help = "The width of a well on the sheet. They shrink where they would not fit."},

    {KEY(seal.size_mm), REAL(0, 200), .unit = "mm", .initial = "22",
     .help = "The side of the seal. With 0 there is no seal."},
    {KEY(seal.text), PHRASE, .initial = "none",
     .help = "Up to 16 characters to cut in the seal, in place of the built-in ones."},
    {KEY(seal.font), PATH, .initial = "auto",
     .help = "The font file for seal.text. auto takes an installed one that has the characters."},
    {KEY(seal.image), PATH, .initial = "none",
     .help = "A PNG to use as the seal, in place of any text. What is dark or red in it prints."},

    {KEY(basin.viscosity), REAL(0, 10), .initial = "1", LOOK,
     .help = "How thick the basin's water is. Thin water swirls on for longer."},
    {KEY(basin.swirl), REAL(0, 3), .initial = "0", LOOK,
     .help = "Keeps small eddies turning, by vorticity confinement."},
    {KEY(basin.gold), REAL(0, 1), .initial = "0", LOOK, .help = "How much gold leaf drifts on the water."},
    {KEY(basin.clearing_s), REAL(10, 86400), .unit = "seconds", .initial = "300", LOOK,
     .help = "How long floating ink takes to clear from the water."},
    {KEY(keep.base_url), PHRASE, .initial = "none",
     .help = "What comes before a kept picture's name in its QR code. Setting it offers the keep well."},
    {KEY(keep.folder), PHRASE, .initial = "auto",
     .help = "Where kept pictures go. auto takes `kept` in the state folder."},
    {KEY(keep.expire_days), REAL(0.01, 36500), .unit = "days", .initial = "none",
     .help = "Kept pictures are deleted at this age."},
    {KEY(keep.limit_mb), WHOLE(10, 10000000), .unit = "MB", .initial = "none",
     .help = "The oldest kept pictures are deleted when all together pass this size."},

    {KEY(sim.lattice_width), WHOLE(16, 4096), .unit = "cells", .initial = "auto", LOOK,
     .help = "Cells across the sheet. More give finer bleeding, and cost much more GPU time."},
    {KEY(sim.tau), REAL(0.52, 2), .initial = "1", LOOK,
     .help = "The lattice's relaxation time. Less makes water thinner and livelier."},

    {KEY(air.moves), CHOICE("off", "on"), .initial = "off", LOOK,
     .help = "Lets air move over the sheet. It dries the paper unevenly, and a gust blows standing ink."},
    {KEY(air.wind_mm_s), REAL(0, 1000), .unit = "mm a second", .initial = "60", LOOK,
     .help = "The strength of the draught."},
    {KEY(air.wind_deg), REAL(-360, 360), .unit = "degrees", .initial = "20", LOOK,
     .help = "Where the draught blows to, clockwise from the right."},
    {KEY(air.sides), CHOICE("wall", "open", "periodic"), .initial = "open", LOOK,
     .help = "At the sheet's edges air stops, passes, or comes back on the other side."},

    {KEY(display.card), .type = SETTING_TEXT, .initial = "auto",
     .help = "The DRM device, such as /dev/dri/card1. auto takes one with a connected screen."},
    {KEY(display.connector), .type = SETTING_TEXT, .initial = "auto",
     .help = "The socket of the screen, such as HDMI-A-1. auto takes the first that is connected."},
    {KEY(display.mode), .type = SETTING_MODE, .initial = "auto",
     .help = "The screen's mode, such as 1920x1080@60. auto takes the one that the screen prefers."},
    {FIELD("display.rotation", display.rotation_deg), CHOICE("0", "90", "180", "270"), .unit = "degrees",
     .initial = "0", .help = "Turns the sheet clockwise on the screen."},
    {KEY(display.picture_width), WHOLE(64, 8192), .unit = "pixels", .initial = "auto",
     .help = "The resolution of the sheet's own picture, which is scaled to the screen."},
    {KEY(display.mirror), .type = SETTING_TEXT, .initial = "auto",
     .help = "The socket of a second screen that shows the sheet too. auto takes any, and off none."},
    {KEY(display.mirror_mode), .type = SETTING_MODE, .initial = "auto",
     .help = "The second screen's mode. auto takes the one that it prefers."},
    {FIELD("display.mirror_rotation", display.mirror_rotation_deg), CHOICE("0", "90", "180", "270"),
     .unit = "degrees", .initial = "0", .help = "Turns the sheet clockwise on the second screen."},

    {KEY(attract.after_s), REAL(0, 86400), .unit = "seconds", .initial = "90",
     .help = "How long after the last touch it starts to paint by itself. With 0 it never does."},
    {KEY(attract.subject), CHOICE("any", "bamboo", "orchids", "mountains", "drawings"), .initial = "any",
     .help = "What it paints by itself. Drawings are the stroke files in attract.folder."},
    {KEY(attract.folder), PATH, .initial = "auto",
     .help = "The folder of your own stroke files. auto takes `drawings` beside the default config file."},

    {KEY(input.clear_key), CHOICE("none", "enter", "space", "esc", "delete", "f1", "f5", "f12"),
     .initial = "none", .help = "The key that clears the sheet, on any keyboard or USB button."},

    {KEY(osc.port), WHOLE(1024, 65535), .initial = "none",
     .help = "The UDP port on which to take OSC and TUIO, usually 3333."},
    {KEY(osc.address), .type = SETTING_TEXT, .initial = "127.0.0.1",
     .help = "The address to listen on. 0.0.0.0 lets in anyone who can reach this machine."},
    {KEY(osc.send_to), .type = SETTING_TEXT, .initial = "none",
     .help = "Where to send touches and wetness as OSC, such as 127.0.0.1:9000."},

    {KEY(debug.view), CHOICE("picture", "velocity", "water", "dense", "light", "paper", "tiles"),
     .initial = "picture", .help = "Shows one field of the simulation in place of the picture."},
};

const size_t settings_count = LENGTH(settings_table);
