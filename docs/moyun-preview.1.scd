moyun-preview(1)

# NAME

moyun-preview - try the Moyun exhibit in a window

# SYNOPSIS

*moyun-preview* [_STROKES_] [_OPTION_...]

# DESCRIPTION

Shows the sheet in a desktop window, with the engine and the settings of
*moyun*(1). Paint with a mouse, fingers or a pen. The right button paints clear
water. With _STROKES_, it starts by painting that file.

The config file is read again whenever it is saved, and the painting stays. An
error in it is shown across the top, and the last good settings stay in force.

# OPTIONS

*--size* _WxH_
	The kiosk's screen in pixels, before *display.rotation*. The default is
	*display.mode*, or 1920x1080.

*--config* _FILE_, *--set* _SECTION_._KEY_=_VALUE_, *--verbose*
	As in *moyun*(1). A *--set* outranks the file at every reading.

*-h*, *--help*, *--version*
	Show the help or the version.

# KEYS

*C*
	Clear the sheet.

*D*
	Clear it, and draw _STROKES_ or else the demo.

*S*
	Save the picture in the current folder, as moyun-001.png or the next free
	number.

*R*
	Take a fresh sheet and record to moyun-001.strokes, numbered likewise; or stop
	recording. Changing the look stops it too.

*P*, *V*
	Try the next kind of paper, or the next debug view, until the config file is
	next saved.

*F*
	Fill the screen, or go back.

*Q*, *Esc*
	Quit.

# EXIT STATUS

0 on success. 1 if there is no desktop with OpenGL ES 3.1, or a named file cannot
be read. 2 on a wrong call.

# EXAMPLES

Tune a copy of a preset:

	cp /usr/share/moyun/presets/table.conf look.conf++
moyun-preview --config look.conf

# SEE ALSO

*moyun*(1), *moyun.conf*(5), *moyun-import*(1)
