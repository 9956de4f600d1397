/* Settings come from the command line, else from pipehouse.conf, else from the `settings` files of
 * the pipelines; never from the environment. A value is only ever text. */
#pragma once

/* Notes the words NAME=VALUE and the lines of pipehouse.conf, and chooses the pipelines' folders,
 * which say what settings there are. */
void gather_settings(char **words);

void print_settings(void); /* a line for each: name, kind and default */

/* Checks them all, and puts them in the environment, with paths absolute and days as YYYY-MM-DD.
 * DAY, FROM and TO are always set; DAYS_GIVEN and RANGE_GIVEN are 1 if the user set them. */
void settle_settings(void);
