moyun-import(1)

# NAME

moyun-import - turn an SVG drawing into brush strokes

# SYNOPSIS

*moyun-import* _DRAWING_ *-o* _STROKES_ [_OPTION_...]

# DESCRIPTION

Fits the page of an SVG or SVGZ file to the sheet, and writes a stroke file for
*moyun*(1) to paint. Lines become brush strokes and filled shapes become washes,
in document order. A line's width is the brush's width, and darkness is tone.

Text, images, filters and animation are left out, each with a warning. No other
file or URL that the drawing names is read.

# OPTIONS

*-o*, *--output* _STROKES_
	The file to write, or *-* for standard output. A file that is already there
	is replaced only when the new one is complete.

*--size* _WxH_
	The shape of the sheet, such as the screen's size in pixels. The default is
	1920x1080. Its width in millimetres is the setting *paper.width_mm*.

*--weight* _FACTOR_
	Multiply the width of every line, by 0.1 to 10. The default is 1, and about 2
	for a KanjiVG file.

*--flourish* _AMOUNT_
	From 0, for even lines, to 1, for calligraphy. The default is 0.4, and 1 for
	a KanjiVG file.

*--config* _FILE_, *--set* _SECTION_._KEY_=_VALUE_
	As in *moyun*(1). With either, the settings of the paper and ink are written
	into the stroke file.

*-h*, *--help*, *--version*
	Show the help or the version.

# EXIT STATUS

0 on success. 1 if the drawing cannot be read, is over a limit or has nothing to
paint, or if the output cannot be written. 2 on a wrong call.

# EXAMPLES

Write a character of your own on an upright sheet:

	moyun-import poem.svg -o poem.strokes --size 1080x1920 --flourish 1++
moyun render poem.strokes -o poem.png

# SEE ALSO

*moyun*(1), *moyun.conf*(5), and _/usr/share/doc/moyun/docs/drawings.md_ for
advice on drawing and for the limits.
