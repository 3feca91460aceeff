#include "seal/lettering.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wctype.h>
#include FT_FREETYPE_H
#include FT_BBOX_H
#include FT_OUTLINE_H

#define FIRST_IDEOGRAPH 0x2e80
#define SUBPIXELS 64.0F /* FreeType's unit */
#define FIXED_ONE 65536.0F

/* Characters dealt out to lines, which are columns or rows. */
struct inscription {
    FcChar32 characters[LETTERING_LIMIT];
    int lines[LETTERING_LIMIT];
    int line_lengths[LETTERING_LIMIT];
    int count, line_count;
    bool has_ideographs, in_columns;
};

/* Each word is a line. */
static bool read_text(struct inscription *words, const char *text, struct problem *problem)
{
    *words = (struct inscription){0};
    bool is_new_word = true;
    for (FcChar32 character; *text;) {
        int bytes = FcUtf8ToUcs4((const FcChar8 *)text, &character, (int)strlen(text));
        if (bytes <= 0)
            return problem_refuse(problem, "seal.text is not UTF-8");
        text += bytes;
        bool is_space = character == ' ' || character == 0x3000;
        if (!is_space && words->count == LETTERING_LIMIT)
            return problem_refuse(problem, "seal.text has more than %d characters", LETTERING_LIMIT);
        if (!is_space) {
            words->line_count += is_new_word;
            words->lines[words->count] = words->line_count - 1;
            words->characters[words->count++] = character;
        }
        is_new_word = is_space;
    }
    return words->count > 0 || problem_refuse(problem, "seal.text is blank");
}

/* Chinese goes in columns, with its punctuation. Anything with letters or digits goes in rows of capitals. */
static void choose_script(struct inscription *words)
{
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(unicode);
    bool has_letters = false;
    for (int i = 0; i < words->count; i++) {
        FcChar32 character = words->characters[i];
        words->has_ideographs |= character >= FIRST_IDEOGRAPH;
        has_letters |= character < FIRST_IDEOGRAPH && iswalnum(character);
        words->characters[i] = towupper(character);
    }
    words->in_columns = words->has_ideographs && !has_letters;
    uselocale(before);
    if (unicode)
        freelocale(unicode);
}

/* One run of Chinese is folded into a square. */
static void lay_out(struct inscription *words)
{
    bool folds = words->in_columns && words->line_count == 1;
    if (folds)
        words->line_count = (int)ceilf(sqrtf(words->count));
    for (int i = 0; i < words->count; i++) {
        if (folds)
            words->lines[i] = i * words->line_count / words->count;
        words->line_lengths[words->lines[i]]++;
    }
}

/* Without a language, fontconfig gives Noto's Japanese forms of the characters. */
static FcPattern *wish_for(const struct inscription *words)
{
    FcPattern *wish = FcNameParse((const FcChar8 *)"serif:bold:scalable=true");
    FcCharSet *needed = FcCharSetCreate();
    for (int i = 0; i < words->count; i++)
        FcCharSetAddChar(needed, words->characters[i]);
    FcPatternAddCharSet(wish, FC_CHARSET, needed);
    FcCharSetDestroy(needed);
    if (words->has_ideographs)
        FcPatternAddString(wish, FC_LANG, (const FcChar8 *)"zh-cn");
    return wish;
}

/* A file may hold several faces, and `index` tells which. */
static void find_font(const struct inscription *words, char path[PATH_MAX], int *index)
{
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wish = wish_for(words);
    FcConfigSubstitute(config, wish, FcMatchPattern);
    FcDefaultSubstitute(wish);
    FcPattern *match = FcFontMatch(config, wish, &(FcResult){0});
    FcChar8 *file = NULL;
    if (match) {
        FcPatternGetString(match, FC_FILE, 0, &file);
        FcPatternGetInteger(match, FC_INDEX, 0, index);
        snprintf(path, PATH_MAX, "%s", file ? (const char *)file : "");
        FcPatternDestroy(match);
    }
    FcPatternDestroy(wish);
    FcConfigDestroy(config);
}

/* A character's share of the field, from its bottom left corner upwards, as FreeType counts. */
struct cell {
    struct vec2 centre, size;
};

static struct cell cell_of(const struct inscription *words, int index, struct box field)
{
    int line = words->lines[index];
    int place = 0;
    for (int i = 0; i < index; i++)
        place += words->lines[i] == line;
    struct vec2 share = {1.0F / words->line_lengths[line], 1.0F / words->line_count};
    struct vec2 centre = {(place + 0.5F) * share.x, 1 - (line + 0.5F) * share.y};
    if (words->in_columns) {
        share = (struct vec2){share.y, share.x};
        centre = (struct vec2){centre.y, 1 - centre.x};
    }
    float side = field.right - field.left;
    const float gap = 4;
    return (struct cell){{field.left + side * centre.x, field.top + side * centre.y},
                         {side * share.x - gap, side * share.y - gap}};
}

/* It fills its cell, unless like 一 or I it is only a bar. */
static void fit_outline(FT_Outline *outline, struct cell cell, float em)
{
    const float thickening = 0.8F;
    FT_BBox bounds;
    FT_Outline_Get_BBox(outline, &bounds);
    FT_Outline_Translate(outline, -(bounds.xMin + bounds.xMax) / 2, -(bounds.yMin + bounds.yMax) / 2);
    struct vec2 scale = {(cell.size.x - thickening) / fmaxf(bounds.xMax - bounds.xMin, 0.62F * em),
                         (cell.size.y - thickening) / fmaxf(bounds.yMax - bounds.yMin, 0.62F * em)};
    scale = vec2_scale(scale, SUBPIXELS * FIXED_ONE);
    FT_Outline_Transform(outline, &(FT_Matrix){lroundf(scale.x), 0, 0, lroundf(scale.y)});
    FT_Outline_Embolden(outline, lroundf(thickening * SUBPIXELS));
    FT_Outline_Translate(outline, lroundf((cell.centre.x - thickening / 2) * SUBPIXELS),
                         lroundf((cell.centre.y - thickening / 2) * SUBPIXELS));
}

static bool cut_characters(struct seal_face *cuts, struct box field, const struct inscription *words,
                           FT_Face font)
{
    memset(cuts, 0, sizeof *cuts);
    FT_Bitmap bitmap = {.rows = SEAL_FACE_SIZE,
                        .width = SEAL_FACE_SIZE,
                        .pitch = SEAL_FACE_SIZE,
                        .buffer = cuts->relief[0],
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    for (int i = 0; i < words->count; i++) {
        FT_UInt glyph = FT_Get_Char_Index(font, words->characters[i]);
        if (!glyph || FT_Load_Glyph(font, glyph, FT_LOAD_NO_SCALE) ||
            font->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
            return false;
        fit_outline(&font->glyph->outline, cell_of(words, i, field), font->units_per_EM);
        if (FT_Outline_Get_Bitmap(font->glyph->library, &font->glyph->outline, &bitmap))
            return false;
    }
    return true;
}

bool lettering_cut(struct seal_face *cuts, struct box field, const char *text, const char *font_path,
                   struct problem *problem)
{
    struct inscription words;
    char found[PATH_MAX] = "";
    int index = 0;
    if (!read_text(&words, text, problem))
        return false;
    choose_script(&words);
    lay_out(&words);
    if (!*font_path)
        find_font(&words, found, &index);
    FT_Library library = NULL;
    FT_Face font = NULL;
    bool opens =
        !FT_Init_FreeType(&library) && !FT_New_Face(library, *font_path ? font_path : found, index, &font);
    bool is_cut = opens && cut_characters(cuts, field, &words, font);
    FT_Done_FreeType(library);
    if (is_cut)
        return true;
    if (!*font_path)
        return problem_refuse(problem, "seal.text: no installed font has all of '%s'; try fonts-noto-cjk",
                              text);
    return opens ? problem_refuse(problem, "seal.font: %s lacks some of '%s'", font_path, text)
                 : problem_refuse(problem, "seal.font: cannot read %s as a font", font_path);
}
