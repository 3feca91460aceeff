moyun.conf(5)

; Made from src/settings/table.c by `ninja update-settings-docs`.

# NAME

moyun.conf - settings of the Moyun ink exhibit

# DESCRIPTION

Moyun reads */etc/moyun/moyun.conf*, or *PREFIX/etc/moyun/moyun.conf* if built for a prefix
other than */usr*. It need not exist. *--config FILE* names another.

The config file has *key = value* lines under *[section]* headings. Comments start with *#*
or *;*, at the start of a line or after a space. Letter case does not count, a value may be
quoted, and of two lines with one key the later counts. Numbers take a decimal point and no
unit. The file is UTF-8, and a line holds up to 199 bytes before its comment. A file with any
fault is refused whole, with the line and the cause. A relative *seal.font*, *seal.image* or
*attract.folder* starts from the file's own folder.

Each of these outranks the one before: the defaults, the config file, the header of a stroke
file, and *--set section.key=value*. A stroke file can carry only the look settings.
*moyun config* prints the settings in force, and *moyun config --check* checks them.

# SETTINGS

Each is shown with its default.

## [paper]

*kind* = raw
	Raw xuan bleeds freely, sized paper hardly at all, and bark paper along its long fibres.
	Takes raw, half-sized, sized or bark. A look setting.

*width\_mm* = 500
	The sheet's own width, whatever the screen's. A narrower sheet is shown more enlarged.
	Takes 50 to 2000 mm. A look setting.

*seed* = 1
	Each number gives a sheet with other fibres, and another demo picture.
	Takes a whole number from 0 to 4294967295. A look setting.

*bleed* = 1
	How fast and how far water spreads.
	Takes 0 to 3. A look setting.

*drying\_s* = 40
	How long soaked paper takes to dry.
	Takes 1 to 3600 seconds. A look setting.

*breathing* = 1
	How much the light on the paper slowly shifts. 0 keeps it still.
	Takes 0 to 3.

*tilt\_x\_deg* = 0
	Tilts the table. Above 0, water runs to the right.
	Takes -90 to 90 degrees. A look setting.

*tilt\_y\_deg* = 0
	Tilts the table. Above 0, water runs down.
	Takes -90 to 90 degrees. A look setting.

*edges\_x* = wall
	At the left and right edges water stops, runs off, or comes back on the other side.
	Takes wall, open or periodic. A look setting.

*edges\_y* = wall
	At the top and bottom edges water stops, runs off, or comes back on the other side.
	Takes wall, open or periodic. A look setting.

## [ink]

*colour* = neutral
	The hue of the ink, which shows most in pale washes.
	Takes neutral, pine-soot or blue-black. A look setting.

*edge* = 0.5
	How well defined the edge of a stroke is, from soft to crisp.
	Takes 0 to 1. A look setting.

## [brush]

*size\_mm* = 11
	The width of a slow stroke.
	Takes 1 to 100 mm. A look setting.

*wetness* = 1
	How much water the brush holds, from dry to dripping.
	Takes 0 to 3. A look setting.

*tone* = 0.92
	How dark the ink is, from clear water to scorched black.
	Takes 0 to 1. A look setting.

*variety* = 0.6
	How much one visitor's stroke differs from the next in tone, width and water.
	Takes 0 to 1.

## [exhibit]

*mode* = paper
	Visitors paint on paper, or float ink on a basin of water and print it.
	Takes paper or basin. A look setting.

*fade\_s* = 360
	How long dry ink lasts, unless the sheet fills or the painter wants it. 0 keeps it until a clear.
	Takes 0 to 14400 seconds.

## [wells]

*edges* = all
	The edges of the sheet that offer inks, water and the seal.
	Takes none, all, bottom, top-and-bottom, sides or bottom-and-sides.

*size\_mm* = 13
	The width of a well on the sheet. They shrink where they would not fit.
	Takes 4 to 80 mm.

## [seal]

*size\_mm* = 22
	The side of the seal. With 0 there is no seal.
	Takes 0 to 200 mm.

*text* = none
	Up to 16 characters to cut in the seal, in place of the built-in ones.
	Takes none, or text of up to 63 bytes.

*font* = auto
	The font file for seal.text. auto takes an installed one that has the characters.
	Takes auto, or text of up to 159 bytes.

*image* = none
	A PNG to use as the seal, in place of any text. What is dark or red in it prints.
	Takes none, or text of up to 159 bytes.

## [basin]

*viscosity* = 1
	How thick the basin's water is. Thin water swirls on for longer.
	Takes 0 to 10. A look setting.

*swirl* = 0
	Keeps small eddies turning, by vorticity confinement.
	Takes 0 to 3. A look setting.

*gold* = 0
	How much gold leaf drifts on the water.
	Takes 0 to 1. A look setting.

*clearing\_s* = 300
	How long floating ink takes to clear from the water.
	Takes 10 to 86400 seconds. A look setting.

## [keep]

*base\_url* = none
	What comes before a kept picture's name in its QR code. Setting it offers the keep well.
	Takes none, or text of up to 127 bytes.

*folder* = auto
	Where kept pictures go. auto takes *kept* in the state folder.
	Takes auto, or text of up to 159 bytes.

*expire\_days* = none
	Kept pictures are deleted at this age.
	Takes none, or 0.01 to 36500 days.

*limit\_mb* = none
	The oldest kept pictures are deleted when all together pass this size.
	Takes none, or a whole number from 10 to 10000000 MB.

## [sim]

*lattice\_width* = auto
	Cells across the sheet. More give finer bleeding, and cost much more GPU time.
	Takes auto, or a whole number from 16 to 4096 cells. A look setting.

*tau* = 1
	The lattice's relaxation time. Less makes water thinner and livelier.
	Takes 0.52 to 2. A look setting.

## [air]

*moves* = off
	Lets air move over the sheet. It dries the paper unevenly, and a gust blows standing ink.
	Takes off or on. A look setting.

*wind\_mm\_s* = 60
	The strength of the draught.
	Takes 0 to 1000 mm a second. A look setting.

*wind\_deg* = 20
	Where the draught blows to, clockwise from the right.
	Takes -360 to 360 degrees. A look setting.

*sides* = open
	At the sheet's edges air stops, passes, or comes back on the other side.
	Takes wall, open or periodic. A look setting.

## [display]

*card* = auto
	The DRM device, such as /dev/dri/card1. auto takes one with a connected screen.
	Takes auto, or one word of up to 63 characters.

*connector* = auto
	The socket of the screen, such as HDMI-A-1. auto takes the first that is connected.
	Takes auto, or one word of up to 31 characters.

*mode* = auto
	The screen's mode, such as 1920x1080@60. auto takes the one that the screen prefers.
	Takes auto, or WIDTHxHEIGHT with an optional @HZ.

*rotation* = 0
	Turns the sheet clockwise on the screen.
	Takes 0, 90, 180 or 270 degrees.

*picture\_width* = auto
	The resolution of the sheet's own picture, which is scaled to the screen.
	Takes auto, or a whole number from 64 to 8192 pixels.

*mirror* = auto
	The socket of a second screen that shows the sheet too. auto takes any, and off none.
	Takes auto, or one word of up to 31 characters.

*mirror\_mode* = auto
	The second screen's mode. auto takes the one that it prefers.
	Takes auto, or WIDTHxHEIGHT with an optional @HZ.

*mirror\_rotation* = 0
	Turns the sheet clockwise on the second screen.
	Takes 0, 90, 180 or 270 degrees.

## [attract]

*after\_s* = 90
	How long after the last touch it starts to paint by itself. With 0 it never does.
	Takes 0 to 86400 seconds.

*subject* = any
	What it paints by itself. Drawings are the stroke files in attract.folder.
	Takes any, bamboo, orchids, mountains or drawings.

*folder* = auto
	The folder of your own stroke files. auto takes *drawings* beside the default config file.
	Takes auto, or text of up to 159 bytes.

## [input]

*clear\_key* = none
	The key that clears the sheet, on any keyboard or USB button.
	Takes none, enter, space, esc, delete, f1, f5 or f12.

## [osc]

*port* = none
	The UDP port on which to take OSC and TUIO, usually 3333.
	Takes none, or a whole number from 1024 to 65535.

*address* = 127.0.0.1
	The address to listen on. 0.0.0.0 lets in anyone who can reach this machine.
	Takes one word of up to 47 characters.

*send\_to* = none
	Where to send touches and wetness as OSC, such as 127.0.0.1:9000.
	Takes none, or one word of up to 95 characters.

## [debug]

*view* = picture
	Shows one field of the simulation in place of the picture.
	Takes picture, velocity, water, dense, light, paper or tiles.

# SEE ALSO

*moyun*(1)
