moyun(1)

# NAME

moyun - turn a touch screen into a sheet of xuan paper

# SYNOPSIS

*moyun run* [*--record* _FILE_] [*--probe*]

*moyun ctl* _COMMAND_ [_ARGUMENT_...]

*moyun render* [_STROKES_] *-o* _OUT_ [*--size* _WxH_] [*--at* _SECONDS_] [*--fps* _N_]

*moyun config* [*--check*]

*moyun bench* [_SCENE_...] [*--size* _WxH_] [*--lattice* _WxH_] [*--json*]

*moyun doctor*

*moyun calibrate*

# DESCRIPTION

Moyun lays ink where a finger, pen or mouse goes, and lets it bleed and dry on
simulated paper. It needs OpenGL ES 3.1, and no desktop. It opens no network
socket unless *[osc]* asks for one.

# COMMON OPTIONS

They follow the command.

*--config* _FILE_
	Read the settings from _FILE_. See *moyun.conf*(5).

*--set* _SECTION_._KEY_=_VALUE_
	Change one setting. It outranks the config file and a stroke file, and may
	be given up to 256 times.

*--verbose*
	Say more about what is happening.

*-h*, *--help*, *--version*
	Show the command's help, or the version.

# RUN

The daemon. It takes a free screen, or waits for one, and paints with every touch device, pen and
mouse. Started from a terminal, Esc or Ctrl-C ends it. The painting is saved, and returns at the
next start. By default old ink fades, and after a while with no touch it paints by itself.

*--record* _FILE_
	Write all that is painted to a stroke file, which *moyun render* replays. A
	file that is already there is kept as _FILE_.old.

*--probe*
	Only say whether a free screen is connected, and exit with 1 if none is.

# CTL

Talks to the running daemon. The service answers only root and the group _moyun_.

*status* [*--json*]
	The display, GPU, touch devices, frame times and ink. It exits with 1 if the
	display or the touch panel is lost, or the GPU failed its test.

*get* [_KEY_]
	Print a setting in force, or all of them.

*set* _KEY_ _VALUE_
	Change one until the next reload or restart. The painting stays.

*reload*
	Read the config file again. A bad one is refused, and the old settings stay.

*print*
	Lay the basin's floating ink on a fresh sheet.

*clear*
	Give a fresh sheet.

*save* [_FILE_.png]
	Save the sheet now or, with a name or *-*, write its picture.

*play* _STROKES_, *stop*
	Start painting a stroke file of up to 16 MiB in real time, or end that early.

*display* *on*|*off*
	Wake the screens, or put them to sleep.

# RENDER

Paints a stroke file with no screen. _STROKES_ may be *-* for standard input.
Without it, the built-in painter composes a picture from *paper.seed*: bamboo,
unless *attract.subject* or *exhibit.mode* says otherwise.

*-o*, *--output* _OUT_
	A _.png_ picture, a _.y4m_ video, or *-* for video on standard output. A
	file appears only when it is complete, so a failure or Ctrl-C leaves an
	earlier one as it was. Video is 4:2:0, BT.601, limited range.

*--size* _WxH_
	The size in pixels, each side from 16 to 8192. The default is the stroke
	file's *picture* line; failing that, the shape of its *sheet* line at 1920
	pixels on the longer side; failing that, 1920x1080. A sheet of another
	shape is shown whole and centred.

*--at* _SECONDS_
	Stop at this time, which for video is up to 3600. Without it, rendering
	goes on until the sheet is dry, and a video cuts each pause on a dry sheet
	to 2 seconds.

*--fps* _N_
	Frames a second in a video, from 1 to 240. The default is 30.

The light on the paper shifts and old ink fades in a video, but not in a picture.
The *[display]* section of the config file is about the screen, and is ignored
here; *--set* can still give *display.rotation* and *display.picture_width*.

A stroke file may hold up to 5,000,000 events, and up to 24 hours with a contact
down. Time in which the sheet is dry and untouched costs nothing.

# CONFIG

Prints the settings in force, as a config file.

*--check*
	Only say whether they are valid. It also tries the seal, *attract.folder*
	and the *[osc]* addresses.

# BENCH

Times this machine with no screen, in under a minute, and names the picture and
lattice that suit it. The scenes are *dry* (a finished painting), *solo* (one
finger), *crowd* (ten fingers), *flood* (every cell wet and moving) and *basin*.
Without any, all are run. Stop the service first, or it shares the GPU.

*--size* _WxH_
	Of the screen and the picture. The default is 1920x1080.

*--lattice* _WxH_
	In cells, and of the same shape. The default is what the settings give.

*--json*
	Print a list with one object for each scene, which holds *scene*,
	*wet_share*, *step_ms*, *frame_ms* and the rest of the table.

# DOCTOR

Lists the cards, screens, GPU and touch devices, and says how to mend each thing
that is wrong. It changes nothing, and exits with 1 if it found a problem. Run it
with *sudo* to let it ask the service.

# CALIBRATE

Has the running daemon show five targets to touch, and then live touches for 30
seconds. The result is stored for that model of panel or pen. Ctrl-C ends it at
any point.

# FILES

_/var/lib/moyun_
	The service's painting, calibrations, last good settings and visitors' kept
	pictures. A daemon that is started by hand uses _~/.local/state/moyun_.

_/etc/moyun/drawings_
	Stroke files of your own, for it to paint by itself.

_/run/moyun/control_
	The service's control socket.

# EXIT STATUS

0 on success, 1 on failure, and 2 on a wrong call.

# EXAMPLES

Another bamboo, on paper that bleeds less:

	moyun render -o bamboo.png --set paper.seed=7 --set paper.kind=half-sized

Record a visit, then make a film of it:

	moyun run --record visit.strokes++
moyun render visit.strokes -o - | ffmpeg -i - visit.mp4

# SEE ALSO

*moyun.conf*(5), *moyun-preview*(1), *moyun-import*(1), and the manual in
_/usr/share/doc/moyun/docs_, where strokes.md gives the format of stroke files.
